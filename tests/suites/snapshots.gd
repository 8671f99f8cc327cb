extends SnapshotCase
## save_state and load_state.

const ARENA := preload("res://demo/room/table_arena.tscn")
const FIGHT := preload("res://demo/fight.tscn")


## Frees the fight and sets it up again, as loading a game would.
func reload(build: Callable) -> void:
	var text := boss.save_state()
	await ticks(1)
	build.call()
	check_eq(boss.load_state(text), OK)


## Runs `build` twice. The second time, the fighter that it returns is reset and loaded before every
## tick, and has to save the same texts as the first, which runs undisturbed.
func check_in_sync(build: Callable, count: int) -> void:
	var texts := []
	for is_reloaded in [false, true]:
		for child in get_children():
			child.free()
		var fighter: Node = build.call()
		fighter.random_seed = 7
		for tick in count:
			await ticks(1)
			if tick % 30 == 29:
				fighter.take_damage(fighter.max_health * 36 / count)
			# The dead fall asleep, which stops their clock, and a load wakes them.
			if fighter.health == 0:
				break
			var text: String = fighter.save_state()
			if not is_reloaded:
				texts.append(text)
			elif text != texts[tick]:
				check(false, "tick %d is\n%s\nand not\n%s" % [tick, text, texts[tick]])
				return
			else:
				fighter.reset()
				fighter.position += Vector2(50, -50)
				fighter.load_state(text)
		check(texts.any(func(it): return "Active" in it))


func in_arena(table: BosskitTable, id: String) -> Boss:
	var arena: DemoTableArena = ARENA.instantiate()
	add_child(arena)
	arena.start(table, id)
	arena.hunter.is_immortal = true
	return arena.boss


func test_each_boss_of_the_room_stays_in_sync():
	var table := BosskitTable.from_file(DemoTableFile.OWN_TABLE)
	for id in table.get_boss_ids():
		await check_in_sync(in_arena.bind(table, id), 1500)


func test_the_side_view_boss_stays_in_sync():
	var build := func():
		var fight := FIGHT.instantiate()
		add_child(fight)
		fight.get_node("Player").health = 1000
		return fight.get_node("Warden")
	await check_in_sync(build, 1800)


func test_the_stored_snapshots_of_format_1_continue_as_they_did():
	var stored: Array = JSON.parse_string(FileAccess.get_file_as_string(FOLDER + "snapshots.json"))
	check(stored.size() > 20)
	for entry in stored:
		stage_from_table(entry.boss, entry.view)
		# The courses were recorded with this timer.
		for each: BossPhase in boss.phases:
			each.relocate_timer_pauses = true
		check_eq(boss.load_state(entry.snapshot), OK)
		check_eq([entry.moment, await course()], [entry.moment, entry.course])


func test_a_victim_is_not_hit_twice_and_nothing_is_replayed():
	for view in VIEWS:
		perform(view, AttackDef.KIND_MELEE, {}, 60)
		await boss.hit_landed
		await ticks(1)
		var text := boss.save_state()
		perform(view, AttackDef.KIND_MELEE, {}, 60)
		boss.reset()
		hero.name = "Renamed"
		var heard := listen(boss)
		var loads := record(boss.state_loaded)
		check_eq([boss.load_state(text), heard, loads.size()], [OK, [], 1])
		check_eq([boss.get_state_name(), boss.get_current_attack().id], [&"active", &"swipe"])
		await seconds(1.2)
		check_eq([hero.hits, heard], [[], ["state_changed", "attack_finished", "state_changed"]])


func test_a_grab_holds_on_and_deals_the_rest():
	var build := perform.bind(VIEWS[1], AttackDef.KIND_GRAB, {"damage": 4}, 60)
	build.call()
	await seconds(1.2)
	await reload(build)
	await seconds(2)
	check_eq(hero.hits.map(func(hit): return hit.damage), [1.0, 1.0])


func test_the_rig_and_the_hitbox_match_and_no_method_key_is_called_again():
	var build := func():
		for child in get_children():
			child.free()
		add_wall(Rect2(-500, 0, 1000, 100))
		add_player(-60)
		var player := animation_player()
		var clip := player.get_animation("swipe_active")
		clip.track_set_path(clip.add_track(Animation.TYPE_METHOD), "Marker")
		clip.track_insert_key(1, 0.1, {"method": &"hide", "args": []})
		boss = add_boss_with({"active_time": 1}, [marker(), player, hitbox()])
	var looks := func():
		var place: float = snappedf(boss.get_node("Marker").position.x, 0.01)
		return [
			place,
			boss.get_node("AnimationPlayer").assigned_animation,
			boss.get_facing(),
			boss.is_on_floor()
		]
	for state in [&"idle", &"windup", &"active", &"dead"]:
		build.call()
		await ticks(1)
		if state == &"dead":
			boss.kill()
		await until(boss, state)
		await seconds(0.3)
		var before: Array = looks.call()
		await reload(build)
		check_eq(looks.call(), before)
		await ticks(2)
		check_eq(
			[boss.get_node("Marker").visible, is_open(boss.get_node("Hitbox"))],
			[true, state == &"active"]
		)


func test_a_shift_ends_after_a_load_and_is_not_played_again():
	var build := stage.bind(VIEWS[0], phase())
	build.call()
	await ticks(1)
	boss.take_damage(25)
	await seconds(0.5)
	await reload(build)
	check_eq([boss.health, boss.is_invulnerable(), await until(boss, &"idle")], [15.0, true, 30])
	boss.take_damage(1)
	check_eq([boss.get_phase_index(), boss.get_state_name()], [1, &"idle"])


func test_it_comes_back_from_the_dead_and_from_the_air():
	stage(VIEWS[0], phase(), 300, {"position": Vector2(0, -300)})
	await seconds(0.3)
	var falling := [boss.position, boss.velocity, false, BOSS_LAYER]
	var text := boss.save_state()
	await seconds(1)
	boss.kill()
	boss.load_state(text)
	check_eq([boss.position, boss.velocity, boss.is_on_floor(), layers_in_world(boss)], falling)


func test_marks_and_decoys_are_those_of_the_snapshot():
	perform(VIEWS[1], AttackDef.KIND_CLONE, {"split": 3})
	var decoys := watch(BosskitMark.DECOY)
	var before := boss.save_state()
	await seconds(1)
	var during := boss.save_state()
	for turn in [[during, 3], [before, 0], [during, 3]]:
		boss.load_state(turn[0])
		await ticks(1)
		check_eq(
			[decoys.size(), boss.find_children("*", "BosskitDecoy", true, false).size()],
			[turn[1], turn[1]]
		)


func test_a_handler_may_save_and_load():
	stage_from_table("brute", VIEWS[1])
	for called in GAMEPLAY:
		boss.connect(called, func(..._arguments): check_eq(boss.load_state(boss.save_state()), OK))
	await seconds(15)
	boss.take_damage(boss.max_health * 0.6)
	await seconds(5)
	check(hero.hits.size() > 3 and boss.get_phase_index() == 1)
	# Nothing may be loaded into a boss as it leaves the tree.
	boss.set_block_signals(true)


func test_an_enemy_keeps_its_token_and_its_assigned_target():
	var build := func():
		stage(VIEWS[1], phase(), 40)
		boss.free()
		return [BosskitEnemy.new(), BosskitEnemy.new()].map(
			func(enemy):
				add_child(with(enemy, {"max_attackers": 1, "spacing": 0, "aggro_radius": 1}), true)
				return enemy
		)
	var pair: Array = build.call()
	pair[1].target = hero
	await until(pair[1], &"windup")
	var text: String = pair[1].save_state()
	pair = build.call()
	pair[0].target = hero
	pair[1].load_state(text)
	await ticks(3)
	check_eq(
		[pair[0].get_state_name(), pair[1].get_state_name(), pair[1].target],
		[&"idle", &"windup", hero]
	)


func test_a_refusal_says_why_and_changes_nothing():
	stage_from_table("caster", VIEWS[1])
	var foreign := boss.save_state()
	stage_from_table("brute", VIEWS[1])
	await seconds(3)
	var text := boss.save_state()
	var enemy := BosskitEnemy.new()
	var heard := listen(boss)
	for case in [
		[text.left(-9), ERR_FILE_CORRUPT, "cut short"],
		[text.replace('"started":true', '"started":false'), ERR_FILE_CORRUPT, "has changed"],
		['{"health": 3}', ERR_FILE_UNRECOGNIZED, "not a Bosskit snapshot"],
		[text.replace('"version":2', '"version":9'), ERR_FILE_UNRECOGNIZED, "of version 9"],
		[foreign, ERR_INVALID_DATA, "another fighter"],
		[enemy.save_state(), ERR_INVALID_DATA, "another class"],
	]:
		expect_log(case[2])
		check_eq([boss.load_state(case[0]), boss.save_state() == text, heard], [case[1], true, []])
	expect_log("not in the scene tree")
	check_eq(enemy.load_state(enemy.save_state()), ERR_UNCONFIGURED)
	enemy.free()


func test_stepped_by_hand_it_honours_the_delta():
	var build := stage.bind(VIEWS[1], phase(), 2000, {"auto_step": false})
	build.call()
	await reload(build)
	for _step in 10:
		await get_tree().physics_frame
		boss.step(0.1)
	check_near(boss.position.x, 90, 0.01)


func test_one_saved_aloft_still_lands_clear_of_a_player_that_only_it_stops():
	var landings := []
	var text := ""
	for _run in 2:
		stage(VIEWS[1], phase({"relocation": BossPhase.RELOCATION_FLIGHT}), 150)
		hero.collision_mask = layers_in_world(boss)
		boss.collision_mask = 0
		await ticks(3)
		if text:
			boss.load_state(text)
		else:
			boss.request_relocation()
			await ticks(30)
			text = boss.save_state()
		while boss.get_state() == Boss.STATE_RELOCATE:
			await ticks(1)
		landings.append(boss.position)
	check_eq(landings[1], landings[0])
	check(landings[0].distance_to(hero.position) > 30)
