extends EitherCase
## Ledges, slopes, and bodies that meet. Everything is on Godot's default layer where that matters.

const SOLID := {"collision_layer": WORLD_LAYER}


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
		slope.rotation = Vector3(along.angle(), 0, 0) if is_deep else along.angle()
		var boss := add_boss({"position": vec(0, -18), "speed_multiplier": 2})
		await ticks(10)
		var player := add_player()
		player.position = vec(along.x * 500, along.y * 500 - 9)
		var aloft := 0
		for _tick in 420:
			await ticks(1)
			aloft += int(not boss.is_on_floor())
		check_eq([aloft, player.hits.size() > 0], [0, true])


func test_it_slides_off_the_players_head_on_the_side_that_has_room():
	add_wall(Rect2(28, -300, 20, 300))
	var player: Node = with(add_player(0), SOLID)
	var boss := add_boss({"position": vec(2, -60)})
	await seconds(3)
	check(place_of(boss).x < 8 and place_of(boss).y > -1, "it is at %s" % place_of(boss))
	check(player.hits.size() > 0)


func test_it_lands_when_the_player_that_it_stands_on_is_freed():
	var player: Node = with(add_player(0), SOLID)
	var boss := add_boss({"position": vec(0, -41)})
	while not boss.is_on_floor():
		await ticks(1)
	player.free()
	await seconds(1)
	check_near(place_of(boss).y, 0, 1)


func test_it_walks_on_a_platform_that_is_a_character_body():
	clear()
	var platform := make("CharacterBody")
	platform.add_child(box(Rect2(-100, 0, 300, 20), 200))
	add_child(platform)
	add_player(500)
	var boss := add_boss()
	await seconds(4)
	check_near(place_of(boss).x, 179, 2)


func test_every_attack_that_hurts_reaches_a_player_on_its_head():
	var kinds := [
		AttackDef.KIND_MELEE,
		AttackDef.KIND_GRAB,
		AttackDef.KIND_AOE_BURST,
		AttackDef.KIND_LOB,
		AttackDef.KIND_PROJECTILE
	]
	for kind in kinds:
		var player: Node = with(add_player(), {"position": vec(5, -80.1), "collision_mask": 4})
		var swing := attack({"kind": kind, "min_range": 30, "reach": 60, "blast_radius": 20})
		var boss := add_boss({"phases": [phase({"attacks": [swing], "move_speed": 0})]}, [hitbox()])
		await seconds(2)
		check(player.hits.size() > 0, "kind %d missed" % kind)
		player.free()
		boss.free()


func test_fighters_that_are_spawned_on_one_spot_only_step_apart():
	var pack := range(6).map(func(_index): return add_boss(SOLID))
	await seconds(1)
	for boss in pack:
		check_near(place_of(boss).y, 0, 1)
		check(boss.position.length() < units(100), "it is at %s" % boss.position)
	pack[0].free()
	await ticks(2)


func test_a_second_boss_gets_to_hit_without_standing_in_the_first():
	add_player(0)
	var pair := [200, 300].map(func(x): return add_boss(SOLID.merged({"position": vec(x)})))
	var landed := pair.map(func(boss): return record(boss.hit_landed))
	await seconds(12)
	check(landed.all(func(hits): return hits.size() > 0), str(landed))
	check(pair[0].position.distance_to(pair[1].position) > units(36))


func test_a_blast_is_centred_on_the_body_wherever_its_origin_is():
	add_player(80)
	for kind in [AttackDef.KIND_AOE_BURST, AttackDef.KIND_LEAP, AttackDef.KIND_FLY_PASS]:
		var hitting := attack({"kind": kind, "hit_radius": 64})
		var boss := add_boss({"phases": [phase({"attacks": [hitting]})]})
		var marks := record(boss.mark_added)
		boss.request_attack("swipe")
		await until(boss, &"recover")
		var impacts := marks.filter(func(it): return it.kind != BosskitMark.SHADOW)
		# In 3D a telegraph lies on the floor.
		check_near(
			pixels(impacts[-1].position).y, -40 if not is_deep or impacts.size() > 1 else 0, 1
		)
		boss.free()


func test_a_tilted_up_direction_is_named():
	await check_problem(add_boss({"up_direction": vec(0, 1).normalized()}), "`up_direction`")
