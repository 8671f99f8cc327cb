extends EnemyCase
## What a large crowd shares: its targets' places, its room, and the turns to read an edit.


func add_chasers(count: int, values := {}, gap := 100.0) -> Array:
	return range(count).map(
		func(index: int) -> BosskitEnemy:
			var place := Vector2(index % 6, index / 6) * gap
			return add_enemy(values.merged({"position": place, "aggro_radius": 0}))
	)


func test_a_dense_horde_keeps_its_spacing_as_it_does_when_each_decides_on_every_tick():
	var ends := []
	for coasts in [false, true]:
		var hero: Node = add_hero(Vector2(-700, 80))
		# One that hurts on contact never coasts.
		var horde := add_chasers(36, {"contact_damage": 0.0 if coasts else 1.0}, 24)
		await ticks(150)
		var gaps := horde.map(
			func(one: Node2D) -> float:
				var others := horde.filter(func(it): return it != one)
				return others.map(func(it): return it.position.distance_to(one.position)).min()
		)
		var middle: Vector2 = horde.reduce(
			func(sum, it): return sum + it.position / 36, Vector2.ZERO
		)
		ends.append([gaps.min(), middle])
		(horde + [hero]).map(func(it): it.free())
	check(ends[0][0] > 24 and ends[0][1].x < -150, "%s" % [ends])
	check_near(ends[1][0], ends[0][0], 2)
	check_near(ends[1][1].distance_to(ends[0][1]), 0, 3)


func test_each_goes_for_the_nearest_of_a_large_group_that_it_can_see():
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var heroes := range(30).map(
		func(_index): return add_hero(Vector2(random.randf(), random.randf()) * 600)
	)
	add_wall(Rect2(250, -100, 4, 900))
	heroes[0].position = Vector2(INF, 0)
	for sees in [false, true]:
		var values := {"move_speed": 0, "spacing": 0, "auto_attack": false, "line_of_sight": sees}
		var enemies := add_chasers(24, values.merged({"aggro_radius": 2000}))
		await ticks(2)
		for enemy: BosskitEnemy in enemies:
			var is_beside := func(it): return (it.position.x < 250) == (enemy.position.x < 250)
			var choices := heroes.filter(is_beside) if sees else heroes
			var gaps := choices.map(func(it): return it.position.distance_to(enemy.position))
			check_eq(enemy.target, choices[gaps.find(gaps.min())])
		enemies.map(func(it): it.free())


func test_an_edit_to_a_shared_resource_reaches_sixteen_in_a_frame_and_starves_none():
	add_hero(Vector2(-9000, 0))
	var walk: BosskitGait = effect("Gait", {})
	var enemies := add_chasers(40, {"gait": walk})
	var count_slow := func(): return enemies.filter(func(it): return it.velocity.x > -100).size()
	await ticks(10)
	var counts := []
	for tick in 3:
		walk.speed_scale = 0.5 - tick * 0.01
		await ticks(1)
		counts.append(count_slow.call())
	check_eq(counts, [16, 32, 40])


func test_shapes_are_measured_again_while_a_script_keeps_writing_a_multiplier():
	add_hero(Vector2(9000, 0))
	for index in 16:
		add_enemy({"position": Vector2(index * 100, 90000)})
	var pair := add_chasers(2, {"move_speed": 1, "spacing": 1}, 120)
	var nearest := INF
	for tick in 80:
		if tick == 10:
			pair[0].get_child(0).shape.radius = 40
		pair[0].speed_multiplier = 100 + tick
		await ticks(1)
		nearest = minf(nearest, pair[0].position.distance_to(pair[1].position))
	check(nearest > 45 and nearest < 60, "it came within %s px" % nearest)


func test_a_shape_that_moves_in_the_open_meets_the_wall_that_it_would_have_missed():
	add_hero(Vector2(9000, 0))
	for index in 16:
		add_enemy({"position": Vector2(index * 100, 90000)})
	add_wall(Rect2(100, -100, 4, 80))
	var enemy: BosskitEnemy = add_chasers(1)[0]
	await ticks(30)
	enemy.get_child(0).position.y = -50
	await ticks(40)
	check_near(enemy.position.x, 90, 0.5)
