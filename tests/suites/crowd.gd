extends EnemyCase
## Attack tokens and spacing.


func closest_pair(enemies: Array) -> float:
	var closest := INF
	for index in enemies.size():
		for other in enemies.slice(0, index):
			closest = minf(closest, other.position.distance_to(enemies[index].position))
	return closest


func test_eight_that_arrive_together_take_turns():
	add_hero(Vector2.ZERO)
	for limit in [2, 3, 0]:
		var enemies := add_ring(8, {"max_attackers": limit})
		var attacks := enemies.map(func(enemy): return record(enemy.attack_started))
		var most := 0
		for _tick in 200:
			await ticks(1)
			most = maxi(most, swinging(enemies).size())
		check_eq(most, limit if limit else 8)
		check(not [] in attacks, "one never had its turn")
		enemies.map(func(enemy): enemy.free())


func test_a_token_comes_back_however_its_holder_goes():
	add_hero(Vector2.ZERO)
	var exits := [
		func(it): it.kill(),
		func(it): it.free(),
		func(it): it.take_damage(1),
		remove_child,
		func(it): it.process_mode = Node.PROCESS_MODE_DISABLED,
		func(it): it.auto_step = false,
	]
	for exit in exits:
		var pair := add_ring(2, {"max_attackers": 1, "attacks": [attack({"windup_time": 9})]})
		await ticks(5)
		check_eq(swinging(pair), [pair[0]])
		exit.call(pair[0])
		check(await until(pair[1], &"windup") <= (32 if exit == exits[-1] else 2))
		for enemy in pair:
			if is_instance_valid(enemy):
				enemy.free()


func test_a_pause_or_a_hit_stop_does_not_lose_a_token():
	add_hero(Vector2.ZERO)
	var pair := add_ring(2, {"max_attackers": 1})
	pair[1].process_physics_priority = -1
	await ticks(2)
	var holder: BosskitEnemy = swinging(pair)[0]
	holder.hit_stop(2)
	await seconds(1)
	get_tree().paused = true
	await seconds(1)
	get_tree().paused = false
	await ticks(5)
	check_eq(swinging(pair), [holder])


func test_each_target_has_its_own_tokens():
	var enemies := []
	for x in [0, 1000]:
		add_hero(Vector2(x, 40))
		enemies.append(add_enemy({"position": Vector2(x, 0), "max_attackers": 1}))
	await ticks(3)
	check_eq(swinging(enemies), enemies)


func test_a_pack_from_one_spot_does_not_stack_even_in_side_view():
	add_wall(Rect2(-2000, 1010, 4000, 50))
	for values in [{"position": Vector2.ZERO}, TO_SIDE_VIEW.merged({"position": Vector2(0, 1000)})]:
		var hero: Dummy = add_hero(values.position + Vector2(200, 0))
		var enemies := range(6).map(
			func(_index): return add_enemy(values.merged({"aggro_radius": 0}))
		)
		await seconds(5)
		check(
			closest_pair(enemies) > 24,
			"they stand at %s" % [enemies.map(func(it): return it.position)]
		)
		check(hero.hits.size() > 2)
		(enemies + [hero]).map(func(node): node.free())


func test_a_newcomer_steps_off_a_sleeper_but_not_off_a_corpse():
	var first := add_enemy()
	await seconds(1)
	var second := add_enemy()
	await seconds(2)
	check(closest_pair([first, second]) > 24)
	first.kill()
	await ticks(2)
	var third := add_enemy({"position": first.position})
	await seconds(1)
	check_eq(third.position, first.position)


func test_neither_a_sleeper_nor_a_pooled_enemy_bars_the_way():
	add_wall(Rect2(-500, 10, 1000, 50))
	var hero: Dummy = add_hero(Vector2(200, 0))
	add_enemy(TO_SIDE_VIEW.merged({"position": Vector2(50, 0), "aggro_radius": 1}))
	var pooled := add_enemy(TO_SIDE_VIEW.merged({"position": Vector2(100, 0)}))
	await ticks(5)
	with(pooled, {"process_mode": Node.PROCESS_MODE_DISABLED, "position": Vector2(-9000, 0)})
	await until(add_enemy(TO_SIDE_VIEW), &"recover")
	check_eq(hero.hits, [1.0])


func test_guards_on_a_ledge_stay_where_they_were_placed():
	add_wall(Rect2(-25, 10, 50, 50))
	var guards := [-20, 0, 20].map(
		func(x): return add_enemy(TO_SIDE_VIEW.merged({"position": Vector2(x, 0)}))
	)
	await seconds(2)
	check_eq(guards.map(func(it): return it.position.x), [-20.0, 0.0, 20.0])


func test_a_mistake_in_a_shared_resource_is_logged_once():
	var faulty := attack({"damage": -1})
	faulty.take_over_path("res://faulty.tres")
	add_ring(8, {"attacks": [faulty]})
	expect_log("res://faulty.tres: `damage` is -1")
	await ticks(3)
