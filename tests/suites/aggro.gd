extends EnemyCase
## Noticing the target, losing it, and finding the way to it.


## A wall at x = 100, from y = -100 to 100 unless told otherwise, with a mesh around it.
func add_maze(radius := 14, wall := Rect2(95, -100, 10, 200)) -> Array:
	var region: NavigationRegion2D = with(
		NavigationRegion2D.new(), {"navigation_polygon": bake(radius, [wall])}
	)
	var parts := [add_wall(wall), region]
	add_child(region)
	# The map is built on a thread, in real time.
	var map := region.get_navigation_map()
	while (
		NavigationServer2D.map_get_iteration_id(map) == 0
		or NavigationServer2D.map_get_closest_point_owner(map, Vector2.ZERO) != region.get_rid()
	):
		await ticks(1)
	return parts


func bake(radius: float, walls: Array) -> NavigationPolygon:
	var mesh: NavigationPolygon = with(NavigationPolygon.new(), {"agent_radius": radius})
	var geometry := NavigationMeshSourceGeometryData2D.new()
	geometry.add_traversable_outline(corners(Rect2(-300, -300, 700, 600)))
	for wall in walls:
		geometry.add_obstruction_outline(corners(wall))
	NavigationServer2D.bake_from_source_geometry_data(mesh, geometry)
	return mesh


func corners(rect: Rect2) -> PackedVector2Array:
	return [
		rect.position,
		Vector2(rect.end.x, rect.position.y),
		rect.end,
		Vector2(rect.position.x, rect.end.y)
	]


func test_it_chases_at_240_and_stops_at_260_without_a_jump():
	var hero: Dummy = add_hero(Vector2(230, 0))
	var enemy := add_enemy()
	var targets := record(enemy.target_changed)
	for pair in [[230, &"idle"], [215, &"chase"], [240, &"chase"], [260, &"idle"], [240, &"idle"]]:
		for _tick in 12:
			var before := enemy.position
			hero.position.x = before.x + pair[0]
			await ticks(1)
			check(enemy.position.distance_to(before) <= 2.001)
		check_eq(enemy.get_state_name(), pair[1])
	check_eq([targets, enemy.target], [[hero, null], null])


func test_a_boss_can_have_aggro_too():
	var hero: Dummy = add_hero(Vector2(400, 0))
	var boss := add_boss({"aggro_radius": 300, "motion_mode": CharacterBody2D.MOTION_MODE_FLOATING})
	await seconds(2)
	check_eq([boss.position, boss.target], [Vector2.ZERO, null])
	hero.position.x = 290
	check(await until(boss, &"chase") <= 12)


func test_it_wakes_for_a_player_that_spawns_late_or_again():
	var enemy := add_enemy()
	for _life in 2:
		await seconds(1)
		check_eq(enemy.get_state_name(), &"idle")
		var hero: Dummy = add_hero()
		check(await until(enemy, &"windup") <= 12)
		hero.free()


func test_it_goes_for_the_nearest_player_that_it_can_see():
	var heroes := [add_hero(Vector2(200, 0)), add_hero(Vector2(-120, 0)), add_hero(Vector2(0, 80))]
	add_wall(Rect2(-20, 40, 40, 10))
	var enemies := [add_enemy({"spacing": 0}), add_enemy({"line_of_sight": true, "spacing": 0})]
	await ticks(3)
	check_eq([enemies[0].target, enemies[1].target], [heroes[2], heroes[1]])


func test_it_goes_to_where_it_last_saw_the_player():
	add_wall(Rect2(-50, 30, 300, 10))
	var hero: Dummy = add_hero(Vector2(150, 0))
	var enemy := add_enemy({"line_of_sight": true})
	await until(enemy, &"chase")
	hero.position = Vector2(100, 60)
	await until(enemy, &"idle")
	check_near(enemy.position.distance_to(Vector2(150, 0)), 0, 4)
	check_eq([enemy.target, hero.hits], [null, []])


func test_an_assigned_target_is_hunted_at_any_distance():
	var hero: Dummy = add_hero(Vector2(900, 0))
	var enemy := add_enemy()
	await seconds(1)
	enemy.target = hero
	await seconds(1)
	check_near(enemy.position.x, 120, 2)
	enemy.target = null
	await ticks(2)
	check_eq(enemy.get_state_name(), &"idle")


func test_both_nodes_path_around_a_wall_and_do_not_swing_through_it():
	await add_maze()
	var hero: Dummy = add_hero(Vector2(120, 0))
	var top_down := {
		"motion_mode": CharacterBody2D.MOTION_MODE_FLOATING, "position": Vector2(80, 0)
	}
	for make in [
		func(): return add_enemy(top_down, [NavigationAgent2D.new()]),
		func():
			return add_enemy(
				top_down.merged({"aggro_radius": 0, "line_of_sight": true}),
				[NavigationAgent2D.new()]
			),
		func():
			var boss: Boss = with(Boss.new(), top_down.merged({"phases": [phase()]}))
			for part in [disc(), NavigationAgent2D.new()]:
				boss.add_child(part)
			add_child(boss)
			return boss,
	]:
		var fighter: CharacterBody2D = make.call()
		hero.hits.clear()
		await until(fighter, &"recover")
		check(fighter.position.x > 100, "it swung from %s" % fighter.position)
		check_eq(hero.hits, [1.0])
		fighter.free()


func test_it_goes_round_a_wall_whatever_its_agents_desired_distance():
	await add_maze()
	var hero: Dummy = add_hero(Vector2(120, 0))
	for distance in [10.0, 48.0, 300.0]:
		var agent: NavigationAgent2D = with(
			NavigationAgent2D.new(), {"target_desired_distance": distance}
		)
		var enemy := add_enemy({"position": Vector2(80, 0)}, [agent])
		await until(enemy, &"recover")
		check(enemy.position.x > 100, "it swung from %s" % enemy.position)
		check_eq(agent.target_desired_distance, distance)
		enemy.free()
	check_eq(hero.hits.size(), 3)


func test_a_hit_from_afar_wakes_it_unless_that_is_turned_off():
	var hero: Dummy = add_hero(Vector2(600, 0))
	var pair := [add_enemy(), add_enemy({"aggro_on_hit": false, "position": Vector2(0, 100)})]
	await seconds(1)
	for enemy: BosskitEnemy in pair:
		enemy.take_damage(1)
	await seconds(6)
	check_eq([pair[0].target, pair[1].target, pair[1].position.x], [hero, null, 0.0])
	check(hero.hits.size() > 0)


func test_it_stops_where_the_mesh_ends():
	await add_maze()
	add_hero(Vector2(-450, 0))
	var enemy := add_enemy({"position": Vector2(-250, 0)}, [NavigationAgent2D.new()])
	await seconds(2)
	check(enemy.position.x >= -287 and enemy.position.x < -260, "it is at %s" % enemy.position)
	check_eq(enemy.get_state_name(), &"idle")


func test_an_agent_with_no_mesh_walks_straight():
	var hero: Dummy = add_hero(Vector2(150, 0))
	await until(add_enemy({}, [NavigationAgent2D.new()]), &"recover")
	check_eq(hero.hits, [1.0])


func test_a_handler_of_the_agent_can_remove_it():
	await add_maze()
	add_hero(Vector2(120, 0))
	var agent := NavigationAgent2D.new()
	var enemy := add_enemy({}, [agent])
	agent.path_changed.connect(enemy.queue_free)
	await ticks(5)
	check(not is_instance_valid(enemy))


func test_a_box_does_not_snag_on_corners():
	await add_maze(10)
	add_hero(Vector2(130, 0))
	for y in [-60, 0, 30]:
		var enemy := add_enemy(
			{"position": Vector2(20, y)}, [box(Rect2(-10, -10, 20, 20)), NavigationAgent2D.new()]
		)
		check(await until(enemy, &"windup") < 240)
		enemy.free()


func test_it_waits_behind_a_shut_door_and_comes_when_that_opens():
	var parts := await add_maze(14, Rect2(96, -400, 8, 800))
	var hero: Dummy = add_hero(Vector2(116, 0))
	var enemy := add_enemy({"aggro_radius": 0}, [NavigationAgent2D.new()])
	await seconds(2)
	check_eq(hero.hits, [])
	hero.position.x = 300
	await seconds(1)
	parts[0].free()
	parts[1].navigation_polygon = bake(14, [])
	await NavigationServer2D.map_changed
	await until(enemy, &"recover")
	check_eq(hero.hits, [1.0])
