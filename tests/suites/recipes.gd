extends ManualCase
## Runs the recipes, as they stand in the manual.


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
