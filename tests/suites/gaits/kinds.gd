extends LevelCase
## Each kind of gait, on floors and in the air.

const LEDGE := ["#         ", "#   E     ", "########  "]
const HALL := [
	"#                  #", "#                  #", "#                  #", "#                  #"
]
const FLOOR := ["#  P      E        #", "####################"]


func _turns_in(points: Array[Vector2]) -> int:
	var turns := 0
	var way := 0.0
	for index in range(1, points.size()):
		var step := points[index].x - points[index - 1].x
		if absf(step) > 0.1:
			turns += int(way * step < 0)
			way = step
	return turns


func _in_the_hall(values: Dictionary, has_target := true) -> Node:
	add_level(HALL + FLOOR)
	if has_target:
		add_target(places.P)
	var enemy := add_enemy(places.E, values.merged({"auto_attack": false}))
	if is_3d:
		enemy.rotation.y = 0
	return enemy


func test_a_patrol_turns_at_walls_and_ledges_and_is_idle() -> void:
	add_level(LEDGE)
	var enemy := add_enemy(places.E, {"idle_gait": gait("patrol"), "aggro_radius": 100})
	var states := record(enemy.state_changed)
	var points := await track(enemy, 8)
	var bounds := bounds_of(points)
	check_near(bounds.position.x, 22, 1)
	check_near(bounds.end.x, 122, 3)
	check(bounds.size.y < 1)
	check(_turns_in(points) in [4, 5], "it turned %d times" % _turns_in(points))
	check_eq(states, [])


func test_a_patrol_keeps_within_its_distance_and_looks_where_it_goes() -> void:
	var enemy := _in_the_hall({"gait": gait("patrol", {"distance": 80, "pause_time": 0})})
	var before := pixels(enemy.position).x
	for tick in 120:
		await ticks(1)
		var step := pixels(enemy.position).x - before
		before += step
		check(step * pixels(enemy.get_facing()).x >= 0)
		check_near(before, 168, 21.5)


func test_an_enemy_that_loses_its_target_goes_back_to_its_patrol() -> void:
	add_level(["   E              ", " #####      P     ", "##################"])
	var values := {"idle_gait": gait("patrol"), "aggro_radius": 700, "jump_height": 160}
	var enemy := add_enemy(places.E, values)
	var player := add_target(places.P)
	await check_reaches(enemy, player, 6)
	player.position = vec(5000, 0)
	await seconds(5)
	check_eq(enemy.target, null)
	var bounds := bounds_of(await track(enemy, 5))
	check(bounds.size.x > 60 and bounds.size.y < 1 and bounds.end.y < 17, str(bounds))


func test_a_guard_goes_back_to_its_post_and_sleeps() -> void:
	var enemy := _in_the_hall({"idle_gait": gait("stand"), "aggro_radius": 600})
	await seconds(2)
	check(pixels(enemy.position).x < 100)
	get_tree().get_first_node_in_group("player").position = vec(5000, 0)
	await seconds(4)
	check_near(pixels(enemy.position).x, 168, 1)


func test_a_patrol_visits_its_anchors_in_turn() -> void:
	var anchors := {&"a": vec(-400, 0), &"b": vec(200, 0), &"c": vec(-100, 0)}
	var rounds := gait("patrol", {"anchors": ["a", "b", "c"], "pause_time": 0.2})
	var points := await track(_in_the_hall({"gait": rounds, "anchors": anchors}), 7)
	var stops := []
	for index in range(3, points.size()):
		var x := roundi(points[index].x)
		if points[index].is_equal_approx(points[index - 3]) and stops.slice(-1) != [x]:
			stops.append(x)
	check_eq(stops.slice(0, 4), [143, 68, 218, 143])


func test_a_flyer_follows_a_path_that_it_carries() -> void:
	add_level(HALL + FLOOR)
	var path: Node = with(make("Path"), {"name": "Route"})
	path.curve = Curve3D.new() if is_3d else Curve2D.new()
	for point: Vector2 in [Vector2(0, -10), Vector2(60, -10), Vector2(60, -50)]:
		path.curve.add_point(vec(point.x, point.y))
	var rounds := gait("fly", {"route_path": "Route"})
	var points := await track(add_enemy(places.E, {"idle_gait": rounds}, [path]), 6)
	var bounds := bounds_of(points.slice(30))
	check(bounds.position.distance_to(Vector2(168, 30)) < 1, str(bounds))
	check(bounds.size.distance_to(Vector2(60, 40)) < 1, str(bounds))
	check(_turns_in(points) >= 2)


func test_a_route_that_leads_nowhere_is_a_problem() -> void:
	var enemy := _in_the_hall({"gait": gait("patrol", {"route_path": "Rout"})})
	await check_problem(enemy, 'in `gait`, a BosskitGait, `route_path` is "Rout"')


func test_a_bad_number_is_a_problem() -> void:
	var enemy := _in_the_hall({"idle_gait": gait("hop", {"height": -3})})
	await check_problem(enemy, "in `idle_gait`, a BosskitGait, `height` is -3")


func test_a_wanderer_keeps_moving_near_home() -> void:
	var roaming := gait("wander", {"distance": 200, "pause_time": 0.2})
	var points := await track(_in_the_hall({"idle_gait": roaming}, false), 15)
	var bounds := bounds_of(points)
	check(bounds.position.x > 117 and bounds.end.x < 219 and bounds.size.x > 30, str(bounds))
	check(bounds.size.y < 1 and _turns_in(points) >= 3)


func test_a_hopper_moves_only_in_hops_of_its_size() -> void:
	var enemy := _in_the_hall({"gait": gait("hop", {"distance": 120, "height": 80})})
	await seconds(0.1)
	var points := await track(enemy, 1.9)
	for index in range(1, points.size()):
		var is_standing := points[index].y > 79.8 and points[index - 1].y > 79.8
		check(not is_standing or absf(points[index].x - points[index - 1].x) < 1.3)
	check_near(bounds_of(points).position.y, 60, 0.3)
	await seconds(0.4)
	check_near(pixels(enemy.position).x, 168 - 3 * 30, 0.5)


func test_a_hopper_crosses_a_pit_to_its_target_and_with_none_turns_at_it() -> void:
	add_level([" E         P ", "#####  ######"])
	var hops := gait("hop", {"distance": 200, "height": 100, "pause_time": 0.1})
	await check_reaches(add_enemy(places.E, {"gait": hops}), add_target(places.P), 8)
	clear()
	add_level(["     E     ", "  #######  "])
	var points := await track(add_enemy(places.E, {"idle_gait": hops}), 8)
	check(bounds_of(points).end.y < 17 and _turns_in(points) >= 2, str(bounds_of(points)))


func test_a_bouncer_slides_from_wall_to_wall_whatever_its_target_does() -> void:
	if is_3d:
		return check(true, "in 3D it goes at an angle, as it does top-down")
	var points := await track(_in_the_hall({"gait": gait("bounce")}), 9)
	check_near(bounds_of(points).position.x, 22, 1)
	check_near(bounds_of(points).end.x, 298, 1)
	check_eq(_turns_in(points), 3)


func test_a_flyer_goes_round_walls_and_falls_when_it_dies() -> void:
	add_level(
		["              ", "      #       ", "      #       ", " E    #     P ", "##############"]
	)
	var enemy := add_enemy(places.E, {"gait": gait("fly")})
	var player := add_target(places.P)
	await check_reaches(enemy, player, 8)
	player.position = vec(200, -40)
	await check_reaches(enemy, player, 4)
	check(pixels(enemy.position).y < -20)
	enemy.kill()
	await seconds(1)
	check_near(pixels(enemy.position).y, 64, 0.5)


func test_a_flyer_keeps_its_height_until_it_closes_in() -> void:
	var flight := gait("fly", {"height": 160, "distance": 120, "closes_in": true})
	var enemy := _in_the_hall({"gait": flight})
	await seconds(3)
	check(pixels(enemy.position).distance_to(Vector2(86, 40)) < 1, str(enemy.position))
	enemy.auto_attack = true
	await check_reaches(enemy, get_tree().get_first_node_in_group("player"), 3)


func test_a_coward_keeps_its_distance_and_stands_when_cornered() -> void:
	var enemy := _in_the_hall({"gait": gait("flee", {"distance": 600})})
	await seconds(2)
	check_near(pixels(enemy.position).x, 56 + 150, 3)
	var player := get_tree().get_first_node_in_group("player")
	enemy.position = vec(280, 80)
	player.position = vec(260, 80)
	await seconds(3)
	var states := record(enemy.state_changed)
	await seconds(2)
	check(pixels(enemy.position).x > 280 and pixels(enemy.position).y < 81)
	check_eq(states, [])


func test_a_fighter_that_stands_turns_and_attacks() -> void:
	var enemy := _in_the_hall({"gait": gait("stand"), "auto_attack": true, "attack_range": 500})
	await check_reaches(enemy, get_tree().get_first_node_in_group("player"), 2)
	check_near(pixels(enemy.position).x, 168, 0.1)
	check(pixels(enemy.get_facing()).x < 0)


func test_a_patroller_rides_a_moving_platform() -> void:
	add_ferry(vec(0, 0), vec(150, -30), 3, 64)
	var enemy := add_enemy(vec(0, -1), {"idle_gait": gait("patrol", {"pause_time": 0})})
	check(bounds_of(await track(enemy, 12)).end.y < 2)


func test_an_edit_to_the_gait_takes_effect() -> void:
	var edited := gait("stand")
	var enemy := _in_the_hall({"gait": edited})
	await seconds(0.5)
	edited.kind = BosskitGait.KIND_CHASE
	await seconds(2)
	check(pixels(enemy.position).x < 80)


func test_each_phase_has_its_own_gait_and_an_overlay_keeps_it() -> void:
	ground = add_wall(Rect2(-5000, 0, 10000, 100))
	var phases := [
		phase({"gait": gait("stand")}),
		phase({"gait": gait("flee", {"distance": 900}), "enter_at_health_ratio": 0.5}),
		phase({"overlay": true, "speed_multiplier": 2, "enter_at_health_ratio": 0.25})
	]
	var boss := add_boss({"phases": phases})
	add_player(300)
	await seconds(1)
	check_near(pixels(boss.position).x, 0, 0.1)
	for step: Array in [[20, -90], [10, -180]]:
		boss.take_damage(step[0])
		await seconds(1.2)
		var before := pixels(boss.position).x
		await seconds(1)
		check_near(pixels(boss.position).x - before, step[1], 6)
