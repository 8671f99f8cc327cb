extends DemoCase
## The boss room, with real clicks and keys.

const SCRATCH := "user://room_table.json"

var room: Node2D
var arena: DemoTableArena
var table_file: DemoTableFile


func start(boss := 0) -> void:
	room = await enter(load(ProjectSettings.get_setting("application/run/main_scene")))
	arena = room.get_node("Arena")
	table_file = room.get_node("TableFile")
	for _boss in boss:
		await hold(key(KEY_E), 2)


func after_test() -> void:
	DirAccess.remove_absolute(SCRATCH)


func open(text: String) -> void:
	FileAccess.open(SCRATCH, FileAccess.WRITE).store_string(text)
	get_window().files_dropped.emit([SCRATCH])
	await ticks(3)


func mouse(at: Vector2, pressed: bool, index := MOUSE_BUTTON_LEFT) -> void:
	var motion := InputEventMouseMotion.new()
	var click := InputEventMouseButton.new()
	motion.position = at
	click.position = at
	click.pressed = pressed
	click.button_index = index
	for event in [motion, click]:
		get_viewport().push_input(event, true)
	await ticks(1)


func press(label: String) -> void:
	var buttons := room.get_node("Hud").find_children("*", "Button", true, false)
	var found: Button = buttons.filter(func(it): return it.text == label)[0]
	check(found.is_visible_in_tree())
	for pressed in [true, false]:
		await mouse(found.get_global_rect().get_center(), pressed)


func drag(from: Vector2, to: Vector2, index := MOUSE_BUTTON_LEFT) -> void:
	await mouse(arena.get_global_transform_with_canvas() * from, true, index)
	await mouse(arena.get_global_transform_with_canvas() * to, false, index)


func text_of(label: String) -> String:
	return room.get_node(label).text


func test_the_hunter_can_win_lose_and_try_again():
	await start()
	while arena.boss.is_invulnerable():
		await ticks(1)
	arena.boss.health = 1
	arena.hunter.position = arena.boss.position - Vector2(80, 0)
	await hold(key(KEY_J), 10)
	check_eq(text_of("Hud/Banner"), "Victory")
	await hold(key(KEY_R), 2)
	check_eq([text_of("Hud/Banner"), arena.boss.health], ["", 420.0])
	await arena.hunter.died
	check_eq(text_of("Hud/Banner"), "Defeat")


func test_each_attack_has_a_button_whatever_its_form():
	await start(4)
	await press("Passive boss")
	for entry in JSON.parse_string(table_file.table.to_json()).bosses.triptych.attacks:
		await press(entry.id)
		while not arena.boss.get_current_attack():
			await ticks(1)
		await ticks(2)
		check_eq([text_of("%Attack"), text_of("%State")], [entry.id, "windup"])
		check(arena.boss.get_node("triptych_" + entry.phases[0]).visible)


func test_phase_and_form_buttons_go_both_ways():
	await start(4)
	for turn in [
		["Bow", "The Bow", 160], ["The Bell", "The Bell", 320], ["Blade", "The Blade", 480]
	]:
		await press(turn[0])
		await seconds(1.5)
		check_eq([text_of("%Phase"), roundi(arena.boss.health)], turn.slice(1))


func test_it_pauses_and_steps_one_tick_at_a_time():
	await start()
	await press("snap")
	await arena.boss.attack_started
	await press("Pause (P)")
	var before := arena.boss.get_attack_time()
	await ticks(10)
	await press("Step (.)")
	await ticks(5)
	await hold(key(KEY_PERIOD), 5)
	check_near(arena.boss.get_attack_time() - before, 2.0 / 60.0)
	await hold(key(KEY_P), 10)
	check(arena.boss.get_attack_time() > before + 0.15)


func test_clicks_place_anchors_and_the_spawn_and_the_export_has_them():
	await start(1)
	await press("Place anchors")
	await drag(Vector2(-150, -214), Vector2(-150, -214))
	await drag(Vector2(96, 64), Vector2(96, 64))
	await drag(Vector2(288, 0), Vector2(320, -32))
	await drag(Vector2(-160, 224), Vector2(-160, 224), MOUSE_BUTTON_RIGHT)
	await press("Place spawn")
	await drag(Vector2(-64, 128), Vector2(-64, 128))
	check_eq(
		[arena.boss.position, arena.boss.anchors[&"anchor_1"]], [Vector2(-64, 128), Vector2(96, 64)]
	)
	check_eq(text_of("%File"), "boss_arenas.json (edited)")
	await press("Export table…")
	check(table_file.get_node("ExportDialog").visible)
	table_file.get_node("ExportDialog").file_selected.emit(SCRATCH)
	var expected = JSON.parse_string(FileAccess.get_file_as_string(DemoTableFile.OWN_TABLE))
	var dowager = expected.bosses.cistern_dowager
	dowager.spawn_pos = [-2.0, 0.0, 4.0]
	dowager.anchors[0].pos = [10.0, 0.0, -1.0]
	dowager.anchors[2] = {"name": "anchor_1", "pos": [3.0, 0.0, 2.0]}
	check(JSON.parse_string(FileAccess.get_file_as_string(SCRATCH)) == expected)
	check_eq(text_of("%File"), SCRATCH.get_file())


func test_it_asks_before_edits_are_lost():
	await start()
	await press("Place spawn")
	await drag(Vector2.ZERO, Vector2.ZERO)
	var dialog: ConfirmationDialog = table_file.get_node("DiscardDialog")
	for leave in [
		hold.bind(key(KEY_TAB), 2),
		open.bind("{}"),
		table_file.notification.bind(NOTIFICATION_WM_CLOSE_REQUEST)
	]:
		await leave.call()
		check(dialog.visible and table_file.is_edited())
		dialog.hide()
		await ticks(2)
	await hold(key(KEY_TAB), 2)
	dialog.get_ok_button().pressed.emit()
	await ticks(5)
	check_eq([get_tree().current_scene.name, get_tree().paused], [&"Fight", false])


func test_any_table_opens_with_stand_ins_and_a_bad_boss_shows_its_errors():
	await start()
	var odd := {
		"note": ["not", "text"],
		"arena": "a",
		"forms":
		[{"model_id": "../room/table_arena"}, {"model_id": "stand.in"}, {"model_id": "stand.in"}],
		"anchors": [{"name": "far", "pos": [40, 0, 0]}],
		"attacks": [{"id": "[b]%s", "clip": "x", "max_range": 2}]
	}
	var bosses := {"bad": {"stats": {"hp": "lots"}}, "odd": odd}
	await open(JSON.stringify({"schema_version": 2, "arenas": {"a": 1}, "bosses": bosses}))
	check(arena.boss == null and "bosses.bad.stats.hp" in text_of("Hud/Errors"))
	await hold(key(KEY_E), 2)
	check(arena.bounds.has_point(Vector2(1280, 0)))
	await press("[b]%s")
	await arena.boss.attack_started
	await press("stand.in")
	await seconds(2)
	var children := arena.boss.get_children()
	check_eq(children.filter(func(it): return it.has_node("Body") and it.visible).size(), 1)
	await open("{")
	check(arena.boss == null and "line 1" in text_of("Hud/Errors"))


func test_a_phase_can_be_retried_again_and_again():
	await start(4)
	await press("The Bell")
	await seconds(2)
	for _try in 2:
		arena.boss.take_damage(50)
		await press("Retry from this phase (T)")
		await ticks(2)
		check_eq([text_of("%Phase"), roundi(arena.boss.health)], ["The Bell", 320])
		check(arena.boss.get_node("triptych_bell").visible)
