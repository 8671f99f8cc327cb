extends AnyDimensionCase
## Handlers that call back in, and bosses that leave, return and are freed.


func add_full_boss() -> Node:
	return add_boss({}, [hitbox(), art(), clips(), marker()])


## Moves a fresh fight into `level`, and returns its players.
func add_reloading_fight(level: Node) -> Array:
	var players := [add_player(60), add_player(65)]
	for node in [add_full_boss()] + players:
		node.reparent(level)
	return players


func test_every_handler_may_do_anything():
	var player := add_player()
	var deeds := [
		func(boss): boss.take_damage(20),
		func(boss): boss.kill(),
		func(boss): boss.reset(),
		func(boss): boss.interrupt(),
		func(boss): boss.request_attack("swipe"),
		func(boss): boss.queue_free(),
		func(boss): remove_child(boss),
		func(boss): boss.get_node("Hitbox").free(),
		func(boss): boss.get_node("AnimationPlayer").free(),
		func(boss): boss.phases = [phase()],
		func(boss): boss.get_problems(),
	]
	for deed in deeds:
		var bosses := []
		var tallies := []
		for source in GAMEPLAY:
			var boss := add_full_boss()
			var done := []
			tallies.append([record(boss.attack_started), record(boss.attack_finished), done])
			boss.connect(
				source, func(..._arguments): done.append(deed.call(boss)), CONNECT_ONE_SHOT
			)
			bosses.append(boss)
		for damage in [20, 99, 99]:
			await seconds(2.5)
			for boss in bosses.filter(func(it): return is_instance_valid(it)):
				boss.take_damage(damage)
		for boss in bosses.filter(func(it): return is_instance_valid(it)):
			boss.free()
		for tally in tallies:
			check_eq([tally[0].size(), tally[2].size()], [tally[1].size(), 1])
	check(not player.hits.is_empty())


func test_reflected_damage_shifts_cleanly_and_spares_the_next_victim():
	var boss := add_full_boss()
	var players := [add_player(60), add_player(70)]
	for player in players:
		player.on_hit = func(): boss.take_damage(20)
	await until(boss, &"phase_shift")
	await until(boss, &"idle")
	check_eq([players[0].hits + players[1].hits, boss.get_phase_index()], [[1.0], 1])


func test_a_victim_may_free_itself_or_the_next():
	var boss := add_full_boss()
	var players := [add_player(60), add_player(70)]
	var landed := record(boss.hit_landed)
	for index in 2:
		players[index].on_hit = func():
			players[index].queue_free()
			players[1 - index].free()
	await until(boss, &"recover")
	check_eq([landed.size(), boss.target], [1, null])


func test_a_victim_may_reload_the_scene():
	var runner := get_tree().current_scene
	get_tree().current_scene = null
	Engine.set_meta("build_level", add_reloading_fight)
	get_tree().change_scene_to_file("res://tests/fixtures/reloading_level.tscn")
	await seconds(3)
	check_eq(Engine.get_meta("reloads"), 1)
	get_tree().current_scene.free()
	get_tree().current_scene = runner
	Engine.remove_meta("build_level")


func test_being_freed_in_any_state_is_quiet():
	add_player()
	for state in [&"idle", &"windup", &"active", &"recover"]:
		var boss := add_full_boss()
		var finished := record(boss.attack_finished)
		await until(boss, state)
		boss.free()
		check_eq(finished.size(), 0 if state == &"idle" else 1)


func test_leaving_the_tree_cancels_the_swing():
	var boss := add_full_boss()
	var player := add_player(500)
	boss.request_attack("swipe")
	await until(boss, &"active")
	remove_child(boss)
	player.position = vec(60)
	await seconds(1)
	add_child(boss)
	await ticks(1)
	check_eq([boss.get_state_name(), is_open(boss.get_node("Hitbox"))], [&"idle", false])
	check_eq([await until(boss, &"active"), player.hits], [86, [1.0]])


func test_a_shift_completes_across_a_reparenting():
	var boss := add_full_boss()
	boss.take_damage(20)
	await ticks(10)
	boss.reparent(ground)
	check_eq([await until(boss, &"idle"), boss.get_phase_index()], [20, 1])
	check_eq(boss.get_node("AnimationPlayer").current_animation, &"idle")


func test_reset_gives_a_fresh_boss_from_any_state():
	var boss := add_full_boss()
	var player := add_player()
	for damage in [0, 20, 40]:
		await until(boss, &"active")
		boss.take_damage(damage)
		var entered := record(boss.phase_changed)
		player.hits.clear()
		boss.reset()
		check_eq([boss.health, boss.is_invulnerable(), layers_in_world(boss)], [40.0, false, 4])
		check_eq(boss.get_node("AnimationPlayer").current_animation, &"idle")
		check_eq([await until(boss, &"active"), entered, player.hits], [87, [0], [1.0]])


func test_it_can_be_used_before_it_enters_the_tree():
	var boss := make("Boss")
	var angry := phase({"enter_at_health_ratio": 0.6, "attacks": [attack({"id": "slam"})]})
	with(boss, {"name": "Boss", "phases": [phase(), angry]})
	boss.max_health = 100
	check_eq([boss.take_damage(45), boss.health], [BosskitHit.LANDED, 55.0])
	check(boss.request_attack("slam"))
	check(not boss.save_state().is_empty())
	expect_log("Boss.step: the fighter is not in the scene tree, or is leaving it.")
	boss.step(0.1)
	add_child(boss)
	await until(boss, &"windup")
	check_eq(boss.get_phase_index(), 1)


func test_a_step_inside_a_handler_is_refused():
	var boss := add_boss()
	boss.phase_changed.connect(func(_index): boss.step(0.1))
	expect_log("Boss.step: it cannot run inside this fighter's own signals or hooks")
	await ticks(2)


func test_handlers_that_never_stop_are_cut_off():
	var boss := add_boss()
	var seesaw := func(health, _max): boss.health = 30 if health > 35 else 40
	boss.health_changed.connect(seesaw)
	expect_log("its handlers keep setting each other off")
	boss.take_damage(1)
	boss.health_changed.disconnect(seesaw)
	add_player()
	await until(boss, &"active")


# Godot would leave a child that is added now in the tree without its parent, and crash on it later.
func test_a_boss_on_its_way_out_gets_no_new_nodes():
	var table := BosskitTable.from_file("res://data/boss_arenas.json")
	add_player()
	for source in ["tree_exiting", "attack_finished", "child_exiting_tree"]:
		var boss := add_boss()
		await until(boss, &"windup")
		var saved: String = boss.save_state()
		var errors := []
		var meddle := func(..._arguments):
			errors.append_array([boss.load_state(saved), table.configure(boss, "cistern_dowager")])
		(self if source.begins_with("child") else boss).connect(source, meddle, CONNECT_ONE_SHOT)
		expect_log("load_state: the fighter is not in the scene tree, or is leaving it")
		expect_log("configure: the boss is leaving the scene tree")
		remove_child(boss)
		check_eq(errors, [ERR_UNCONFIGURED, ERR_BUSY])
		check(not boss.get_children().any(func(it): return it.is_inside_tree()))
		var again := func(): errors.append(table.configure(boss, "cistern_dowager"))
		boss.tree_entered.connect(again)
		add_child(boss)
		await ticks(2)
		check_eq(errors.back(), OK)
		boss.free()
