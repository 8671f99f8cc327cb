extends EditorCase
## The timeline and the fight panel's charts.


func test_a_drag_snaps_to_ticks_is_one_step_of_the_history_and_is_saved():
	var swipe := (await create("Dragged")).phases[0].attacks[0]
	var timeline := await timeline_of(swipe)
	for field in ["windup_time", "active_time", "recover_time"]:
		var before: float = swipe.get(field)
		await drag(timeline, field, 13)
		var after: float = swipe.get(field)
		check(after > before)
		check_near(after * 60, roundf(after * 60), 1e-9)
		await undo()
		check_eq(swipe.get(field), before)
		await redo()
		check_eq(swipe.get(field), after)
	await save()
	check_eq(on_disk(swipe.resource_path).windup_time, swipe.windup_time)


func test_a_click_or_a_cancelled_drag_changes_nothing():
	var swipe := (await create("Cancelled")).phases[0].attacks[0]
	swipe.windup_time = 0.555
	var timeline := await timeline_of(swipe)
	await drag(timeline, "windup_time", 0)
	check_eq(swipe.windup_time, 0.555)
	await drag(timeline, "windup_time", 30, false)
	check(swipe.windup_time > 0.6)
	await key(KEY_ESCAPE)
	await mouse(timeline, Vector2.ZERO, false)
	check_eq(swipe.windup_time, 0.555)


func test_the_timeline_shows_each_phases_times_and_follows_edits():
	var boss := await create("Scaled")
	var timeline := await timeline_of(boss.phases[0].attacks[0])
	check(spot(timeline, "Windup: 0.6 s, 36 ticks").is_finite())
	check_near(spot(timeline, "Windup: 0.48 s, 28.8 ticks").y, spot(timeline, "In Angry").y)
	boss.phases[1].windup_scale = 0.5
	await frames()
	check(spot(timeline, "Windup: 0.3 s, 18 ticks").is_finite())


func test_the_timeline_needs_no_fighter_and_a_chain_has_its_window_to_drag():
	var attack := AttackDef.new()
	var timeline := await timeline_of(attack)
	await drag(timeline, "active_time", -200)
	check_near(attack.active_time, 1 / 60.0, 1e-9)
	attack.chain = ["claw"]
	attack.timing = AttackDef.TIMING_CHAIN
	await frames()
	var before := attack.window_start
	await drag(await timeline_of(attack), "window_start", -20)
	check(attack.window_start < before)


func test_a_threshold_stays_between_its_neighbours():
	var boss := await create("Thresholds")
	await press("Phase")
	check_eq(boss.get_phase_thresholds(), PackedFloat64Array([0.5, 0.25]))
	var health: Control = part("Health", panel())
	var at := spot(health, "Phase 3")
	while not health.get_tooltip(at).begins_with("Drag"):
		at.x += 1
	await mouse(health, at, true)
	await mouse(health, at + Vector2(2000, 0))
	await mouse(health, at, false)
	check_eq(boss.phases[2].enter_at_health_ratio, 0.49)
	await undo()
	check_eq(boss.phases[2].enter_at_health_ratio, 0.25)
	await undo()
	check_eq(boss.phases.size(), 2)


func test_a_band_is_dragged_in_whole_pixels_and_a_gap_shows():
	var boss := await create("Banded")
	var bands: Control = part("Bands", panel())
	await click(bands, "Angry")
	check_eq(EditorInterface.get_inspector().get_edited_object(), boss.phases[1])
	check(not spot(bands, "No attack").is_finite())
	boss.phases[1].attacks[2].min_range = 200
	await frames()
	check(spot(bands, "No attack from 130 to 200 px").is_finite())
	var swipe := boss.phases[1].attacks[0]
	await drag(bands, "reach", 101)
	check(swipe.reach > 130 and swipe.reach == roundf(swipe.reach))
	check(spot(bands, "No attack from %d to 200 px" % swipe.reach).is_finite())
	await undo()
	check_eq(swipe.reach, 104.0)


func test_an_attack_is_added_to_the_open_phase_alone():
	var boss := await create("Added")
	var menu: PopupMenu = button("Attack").get_popup()
	check_eq(range(menu.item_count).map(menu.get_item_text), ["New Attack", "throw"])
	for item in [1, 0]:
		menu.id_pressed.emit(menu.get_item_id(item))
		await frames()
	var ids := func(phase): return phase.attacks.map(func(it): return it.id)
	check_eq(ids.call(boss.phases[0]), [&"swipe", &"slam", &"throw", &"attack_1"])
	check_eq(boss.phases[1].attacks.size(), 3)
	await save()
	check_eq(ids.call(on_disk(boss.phases[0].resource_path)), ids.call(boss.phases[0]))
	await undo()
	await undo()
	check_eq(ids.call(boss.phases[0]), [&"swipe", &"slam"])


func test_what_the_editor_shares_is_shared_on_disk_too():
	var boss := await create("Shared")
	boss.phases[1].attacks.append(AttackDef.new())
	button("Attack").get_popup().id_pressed.emit(0x7FFFFFFF)
	await frames()
	await click(part("Bands", panel()), "Angry")
	var menu: PopupMenu = button("Attack").get_popup()
	menu.id_pressed.emit(menu.get_item_id(1))
	await frames()
	await press("Phase")
	await save()
	var windups := func(it):
		return it.phases.map(
			func(phase): return phase.attacks.map(func(attack): return attack.windup_time)
		)
	boss.phases[0].attacks[2].set("windup_time", 2.0)
	boss.phases[1].attacks[3].set("windup_time", 3.0)
	boss.phases[1].set("move_speed", 1.0)
	check_eq(boss.phases[2].attacks[4].windup_time, 2.0)
	await save()
	var stored: Boss = on_disk(boss.scene_file_path).instantiate()
	check_eq(windups.call(stored), windups.call(boss))
	stored.free()


func test_a_boss_with_no_phase_is_offered_one():
	var boss := await create("Blank")
	boss.phases.clear()
	await frames()
	check(not part("Bands", panel()).is_visible_in_tree() and button("Audit").disabled)
	await press("Phase")
	check(boss.phases.size() == 1 and part("Bands", panel()).is_visible_in_tree())


func test_a_3d_boss_is_shown_in_metres():
	await press("Create", await fill("Create...", "Create Boss", {"Name": "Deep", "View": "3D"}))
	await frames(12)
	var boss: Boss3D = EditorInterface.get_edited_scene_root()
	check_eq(
		[boss.get_problems(), BosskitLab.audit_with(boss, {"fights": 0}).findings],
		[PackedStringArray(), []]
	)
	await click(part("Bands", panel()), "swipe: 0 to 3.25 m")
	var metres: Label = part("reach in metres", EditorInterface.get_inspector())
	check_eq([metres.visible, metres.text], [true, "3.25 m"])
	var gravity: Dictionary = boss.get_property_list().filter(func(it): return it.name == "gravity")[0]
	check(gravity.hint_string.ends_with("suffix:m/s²"))


func test_an_enemys_own_swing_is_dragged_by_its_attack_range():
	var enemy := await open("res://demo/pack/cinder.tscn")
	enemy.attacks.clear()
	await frames()
	var before: float = enemy.attack_range
	await drag(part("Bands", panel()), "attack_range", 40)
	check(enemy.attack_range > before)
	check(button("Phase").disabled and not button("Audit").disabled)


func test_what_another_scene_holds_cannot_be_dragged():
	var level := Node2D.new()
	level.name = "Level"
	var scene := PackedScene.new()
	var starter: PackedScene = load("res://addons/bosskit/starter/boss.tscn")
	level.add_child(starter.instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE))
	level.get_child(0).owner = level
	scene.pack(level)
	level.free()
	ResourceSaver.save(scene, "res://level.tscn")
	await open("res://level.tscn", "Boss")
	var bands: Control = part("Bands", panel())
	check(not spot(bands, "Drag").is_finite())
	check(spot(bands, "Open res://addons/bosskit/starter/boss.tscn to set reach").is_finite())
	check(button("Attack").disabled and button("Phase").disabled)


func test_the_fighter_may_be_deleted_and_brought_back():
	var boss := await open("res://tests/fixtures/edited_level.tscn", "Boss")
	var level := boss.get_parent()
	await click(part("Scrubber", panel()), "Active")
	level.remove_child(boss)
	await frames()
	check(not part("Bands", panel()).is_visible_in_tree())
	level.add_child(boss)
	boss.owner = level
	EditorInterface.edit_node(boss)
	await frames()
	check(part("Bands", panel()).is_visible_in_tree())
	boss.free()
	await frames()
	check(not part("Bands", panel()).is_visible_in_tree())
