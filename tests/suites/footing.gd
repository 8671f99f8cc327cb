extends AnyDimensionCase
## Ledges and slopes.


## A floor from -100 to 100, and another beyond a pit from 200 to 400, `drop` pixels lower.
func make_island(drop := 0.0) -> void:
	clear()
	add_wall(Rect2(-100, 0, 200, 40))
	add_wall(Rect2(200, drop, 200, 40))


func clear() -> void:
	for child in get_children():
		child.free()


func place_of(node: Node) -> Vector2:
	return pixels(node.position)


func test_it_waits_at_a_ledge_unless_it_may_walk_off():
	for walks_off in [false, true]:
		make_island()
		add_player(350)
		var boss := add_boss({"walks_off_ledges": walks_off})
		await seconds(3)
		check_eq(place_of(boss).y > 100, walks_off)
		if not walks_off:
			check_near(place_of(boss).x, 79, 2)
			var changes := record(boss.state_changed)
			await seconds(2)
			check_eq([boss.get_state_name(), changes], [&"idle", []])


func test_it_goes_on_when_a_bridge_appears():
	make_island()
	var player := add_player(350)
	add_boss()
	await seconds(2)
	add_wall(Rect2(100, 0, 100, 40))
	await seconds(4)
	check(player.hits.size() > 0)


func test_no_charge_evade_retreat_or_disengage_takes_it_over_a_ledge():
	var phases := [
		[300, {"attacks": [attack({"kind": AttackDef.KIND_CHARGE, "reach": 400})]}],
		[40, {"attacks": [attack({"kind": AttackDef.KIND_EVADE, "reach": 400})]}],
		[40, {"attacks": [attack({"min_range": 300, "reach": 400})]}],
		[40, {"disengage_time_min": 3, "move_speed": 300}],
	]
	for row in phases:
		make_island()
		add_player(row[0])
		var boss := add_boss({"phases": [phase(row[1])], "random_seed": 1})
		await seconds(4.9)
		check_near(place_of(boss).y, 0, 1)
		check(absf(place_of(boss).x) > 70, "it is at %s" % place_of(boss))


func test_it_steps_down_to_its_targets_floor_but_not_into_a_deeper_pit():
	for row in [[60, 60], [160, 0]]:
		make_island(60)
		add_wall(Rect2(100, row[0], 100, 40))
		add_player(350).position = vec(350, 60)
		var boss := add_boss()
		await seconds(4)
		check_near(place_of(boss).y, row[1], 1)


func test_it_crosses_a_crack_and_can_be_knocked_off():
	# Under Godot Physics, a 3D box snags on an edge that is exactly as high as its floor.
	make_island(1)
	add_wall(Rect2(106, 1, 94, 40))
	add_player(390)
	var boss := add_boss()
	await seconds(4)
	check(place_of(boss).x > 250, "it is at %s" % place_of(boss))
	boss.apply_knockback(vec(200))
	await seconds(1)
	check(place_of(boss).y > 100)


func test_it_keeps_its_feet_down_a_slope_and_hits_a_target_up_one():
	for degrees in [40, -40]:
		clear()
		var along := Vector2.RIGHT.rotated(deg_to_rad(degrees))
		var slope := add_wall(Rect2(-1000, 0, 2000, 40))
		slope.rotation = Vector3(along.angle(), 0, 0) if is_3d else along.angle()
		var boss := add_boss({"position": vec(0, -18), "speed_multiplier": 2})
		await ticks(10)
		var player := add_player()
		player.position = vec(along.x * 500, along.y * 500 - 9)
		var aloft := 0
		for _tick in 420:
			await ticks(1)
			aloft += int(not boss.is_on_floor())
		check_eq([aloft, player.hits.size() > 0], [0, true])


func test_it_walks_on_a_platform_that_is_a_character_body():
	clear()
	var platform := make("CharacterBody")
	platform.add_child(box(Rect2(-100, 0, 300, 20), 200))
	add_child(platform)
	add_player(500)
	var boss := add_boss()
	await seconds(4)
	check_near(place_of(boss).x, 179, 2)


func test_a_tilted_up_direction_is_named():
	await check_problem(add_boss({"up_direction": vec(0, 1).normalized()}), "`up_direction`")


func test_a_charge_keeps_its_feet_over_a_crest():
	for speed in [120, 200, 300]:
		clear()
		add_wall(Rect2(-100, 0, 130, 40))
		var slope := add_wall(Rect2(0, 0, 150, 40))
		slope.position = vec(30)
		slope.rotation = Vector3(deg_to_rad(42), 0, 0) if is_3d else deg_to_rad(42)
		add_player(400).position = vec(400, 100)
		var charge := attack({"kind": AttackDef.KIND_CHARGE, "reach": 400, "vertical_reach": 200})
		var boss := add_boss({"phases": [phase({"attacks": [charge], "move_speed": speed})]})
		await seconds(3)
		check(boss.is_on_floor() and place_of(boss).x > 80, "it is at %s" % place_of(boss))


func test_it_gets_down_to_a_player_at_the_foot_of_its_cliff():
	add_wall(Rect2(-150, -100, 300, 100))
	var player := add_player(161)
	add_boss({"position": vec(0, -100)})
	await seconds(10)
	check(player.hits.size() > 0)


func test_no_burst_is_wasted_on_a_round_player_down_a_slope():
	clear()
	var slope := add_wall(Rect2(-1000, 0, 2000, 40))
	slope.rotation = Vector3(PI / 6, 0, 0) if is_3d else PI / 6
	var player: Node = with(add_player(), {"position": vec(220, 135)})
	player.get_child(0).shape = SphereShape3D.new() if is_3d else CircleShape2D.new()
	player.get_child(0).shape.radius = units(10)
	var burst := phase({"attacks": [attack({"kind": AttackDef.KIND_AOE_BURST, "reach": 80})]})
	var boss := add_boss({"position": vec(0, -14), "phases": [burst]})
	await until(boss, &"recover")
	check_eq(player.hits.size(), 1)
