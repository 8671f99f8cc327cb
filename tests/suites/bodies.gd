extends AnyDimensionCase
## Bodies that meet. Everything is on Godot's default layer where that matters.

const SOLID := {"collision_layer": WORLD_LAYER}


func place_of(node: Node) -> Vector2:
	return pixels(node.position)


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
		check_near(pixels(impacts[-1].position).y, -40 if not is_3d or impacts.size() > 1 else 0, 1)
		boss.free()


func test_a_wide_boss_hits_the_player_that_it_leaps_at():
	var player: Node = with(add_player(250), SOLID)
	var leap := {"kind": AttackDef.KIND_LEAP, "reach": 400}
	var boss := add_boss_with(leap, [box(Rect2(-56, -128, 112, 128))])
	await until(boss, &"recover")
	check_eq(player.hits.size(), 1)
