extends ManualCase
## Runs the recipes, and the examples of rules and encounters, as they stand in the manual.


func test_the_leaf_of_a_behaviour_tree():
	var boss := add_boss({"auto_attack": false})
	var player := add_player()
	var leaf: RefCounted = example("recipes", 0).new()
	for outcome in [leaf.Status.SUCCESS, leaf.Status.SUCCESS, leaf.Status.FAILURE]:
		await ticks(2)
		check_eq(leaf.tick(boss), leaf.Status.RUNNING)
		if outcome == leaf.Status.FAILURE:
			boss.take_damage(20)
		await seconds(2)
		check_eq(leaf.tick(boss), outcome)
	check_eq(player.hits, [1.0, 1.0])


func test_the_leaf_fails_on_a_wrong_id_and_starts_afresh_after_it_was_abandoned():
	var boss := add_boss({"auto_attack": false})
	var leaf: RefCounted = with(example("recipes", 0).new(), {"id": &"swope"})
	expect_log("swope")
	check_eq(leaf.tick(boss), leaf.Status.FAILURE)
	leaf.id = &"swipe"
	for _again in 2:
		check_eq([leaf.tick(boss), boss.get_state_name()], [leaf.Status.RUNNING, &"windup"])
		leaf.abort(boss)
		await ticks(2)


func test_the_save_file():
	var boss := add_boss()
	var player := add_player()
	var game := add(example("recipes", 1), {"boss": boss, "player": player})
	await until(boss, &"windup")
	check_eq(game.save_game(), OK)
	boss.kill()
	player.position.x = 900
	check_eq([game.load_game(), boss.get_state_name(), player.position.x], [OK, &"windup", 60.0])


func test_the_pair_that_attacks_together():
	var moves := ["west_dash", "east_dash", "plunge", "west_blade", "east_blade"]
	var phases := [phase({"attacks": moves.map(func(id): return attack({"id": id}))})]
	var room: BosskitEncounter = example("recipes", 3).new()
	var pair := [-30, 30].map(func(x): return add_boss({"phases": phases, "position": vec(x)}))
	var starts := [[], []]
	for index in 2:
		pair[index].reparent(room)
		var note := func(_it): starts[index].append(Engine.get_physics_frames())
		pair[index].attack_started.connect(note)
	add_player(0)
	add_child(room)
	await seconds(5)
	check(starts[0].size() > 3 and starts[0] == starts[1], str(starts))
	pair[0].kill()
	starts[1].clear()
	await seconds(5)
	check(starts[1].size() >= 2)


func test_the_floor_that_reverses():
	var turn := [
		effect("Adjust", {"meter": "belt", "amount": -8}), effect("Cue", {"cue": "reverse"})
	]
	var when := "belt >= 8 or (belt >= 5 and random < 0.01)"
	var meters := [effect("Meter", {"id": "belt", "per_second": 1})]
	var boss := add_boss(
		{"meters": meters, "rules": [effect("Rule", {"only_if": when, "effects": turn})]}
	)
	var flash := Sprite2D.new()
	add_child(flash)
	var belt := add(example("recipes", 4), {"boss": boss, "flash": flash})
	for speed in [-90.0, 90.0, -90.0]:
		var from := Engine.get_physics_frames()
		await boss.cued
		check_near((Engine.get_physics_frames() - from) / 60.0, 6.5, 1.55)
		check_eq(belt.constant_linear_velocity.x, speed)


func test_the_throw():
	var thug := effect("Summon", {"scene": packed(with(BosskitEnemy.new(), {"move_speed": 0}))})
	var flinch := effect("Rule", {"on": BosskitRule.ON_DAMAGED, "punish_time": 0.3})
	var boss := add_boss({"max_health": 100, "rules": [flinch]})
	var hands := area(Rect2(-40, -40, 30, 30), {"boss": boss}, example("recipes", 5))
	add_child(with(hands, {"collision_mask": BOSS_LAYER}))
	boss.run_effect(thug)
	await ticks(3)
	boss.take_damage(1)
	await seconds(1.5)
	check_eq([boss.get_state_name(), boss.get_summons().size()], [&"punish", 1])
	hands.throw(Vector2.RIGHT)
	await seconds(0.5)
	check_eq([boss.health, Array(boss.get_summons())], [59.0, []])
	check_near(boss.position.x, 200, 2)


func test_the_pool():
	var pool := add(example("recipes", 2), {"scene": packed(BosskitEnemy.new())})
	var first: BosskitEnemy = pool.spawn(vec(10, -50))
	for _life in 2:
		first.kill()
		first.reset()
		first.kill()
		await ticks(2)
		check(not first.is_inside_tree())
		check_eq([pool.spawn(vec(70, -50)), first.health, first.position.x], [first, 3.0, 70.0])
	first.kill()
	await ticks(2)


func test_the_punished_heal():
	var boss := make("Boss", example("rules", 0))
	add_child(with(boss, {"knives": attack({"id": "knives"}), "phases": [phase()], "gravity": 0}))
	add_player(400)
	await ticks(2)
	boss.on_player_healing(true)
	await ticks(1)
	check_eq(boss.get_current_attack().id, &"knives")


func test_the_gate():
	var gate := box(Rect2(0, 0, 9, 9))
	add_wall(Rect2(900, -9, 9, 9)).add_child(gate)
	var room: BosskitEncounter = with(example("encounters", 0).new(), {"gate": gate})
	var boss := add_boss()
	boss.reparent(room)
	add_child(room)
	for _try in 2:
		await ticks(2)
		check(not gate.disabled)
		boss.kill()
		await ticks(2)
		check(gate.disabled)
		room.on_player_died()
