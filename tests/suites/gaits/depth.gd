extends ViewCase
## Gaits, lanes and crowds where there is room to go round: top-down and in 3D.

const VIEWS := [View.TOP_DOWN, View.SPACE]


## Pixels along x and along the depth, which is y top-down and z in 3D.
func at(x: float, depth: float) -> Variant:
	return Vector3(x, 0, depth) / 32.0 if is_3d else Vector2(x, depth)


func flat(vector: Variant) -> Vector2:
	return Vector2(vector.x, vector.z) * 32.0 if is_3d else vector


func add_mover(kind: int, gait_values := {}, values := {}, attack_values := {}) -> Node:
	var gait := effect("Gait", gait_values.merged({"kind": kind}))
	var only := phase({"gait": gait, "move_speed": 150, "attacks": [attack(attack_values)]})
	return add_fighter([only], values.merged({"auto_attack": false}))


func add_room(half: float) -> void:
	for side: Vector2 in [Vector2.LEFT, Vector2.RIGHT, Vector2.UP, Vector2.DOWN]:
		var size := Vector2(40, 4 * half) if side.x else Vector2(4 * half, 40)
		var wall := add_wall(Rect2(-size / 2, size))
		wall.position = at(side.x * (half + 20), side.y * (half + 20))
		if is_3d:
			wall.get_child(0).shape.size = Vector3(size.x, 400, size.y) / 32.0


func test_a_circler_goes_round_at_its_distance_and_faces_its_target() -> void:
	for each: View in VIEWS:
		await begin(each)
		var player := add_target(at(300, 0))
		var boss := add_mover(BosskitGait.KIND_CIRCLE, {"distance": 200})
		await seconds(2)
		var turned := 0.0
		for tick in 300:
			var before := flat(boss.position - player.position)
			await ticks(1)
			var offset := flat(boss.position - player.position)
			turned += before.angle_to(offset)
			check_near(offset.length(), 200, 3)
			check(flat(boss.get_facing()).normalized().dot(-offset.normalized()) > 0.99)
		check_near(absf(turned), 150.0 * 5 / 200, 0.1)


func test_a_circler_attacks_from_its_own_range_or_closes_in() -> void:
	for each: View in VIEWS:
		for values: Dictionary in [{}, {"distance": 250, "closes_in": true}]:
			await begin(each)
			var player := add_target(at(300, 0))
			add_mover(BosskitGait.KIND_CIRCLE, values, {"auto_attack": true})
			await seconds(8)
			check(player.hits.size() >= 2)


func test_a_bouncer_reflects_off_the_walls_at_its_speed() -> void:
	for each: View in VIEWS:
		await begin(each)
		add_room(150)
		var boss := add_mover(BosskitGait.KIND_BOUNCE)
		boss.position = at(60, 0)
		var gone := 0.0
		var quarters := {}
		for tick in 600:
			var before := flat(boss.position)
			await ticks(1)
			var step := flat(boss.position) - before
			gone += step.length()
			quarters[step.sign()] = true
			check(flat(boss.position).abs()[0] < 135)
		check_near(gone, 1500, 40)
		check(quarters.size() >= 4)


func test_a_coward_runs_along_a_wall() -> void:
	for each: View in VIEWS:
		await begin(each)
		add_room(300)
		var player := add_target(at(200, 10))
		var boss := add_mover(BosskitGait.KIND_FLEE, {"distance": 220})
		boss.position = at(270, 0)
		await seconds(4)
		check(flat(boss.position - player.position).length() > 190, str(boss.position))
		check_eq(boss.get_state_name(), &"idle")


func test_a_top_down_hop_lifts_the_art_over_a_shadow() -> void:
	await begin(View.TOP_DOWN)
	add_target(at(600, 0))
	var boss := add_mover(BosskitGait.KIND_HOP, {"distance": 120, "height": 54})
	var marks := record(boss.mark_added)
	await ticks(18)
	check_near(boss.get_node("Art").position.y, -54, 1)
	await ticks(20)
	check_eq([boss.get_node("Art").position.y, boss.position.round()], [0.0, Vector2(120, 0)])
	check_eq(marks.map(func(it): return it.kind), [BosskitMark.SHADOW])


func test_in_lanes_it_lines_up_beside_its_target_and_then_hits() -> void:
	for each: View in VIEWS:
		await begin(each)
		var player := add_target(at(-60, 200))
		var values := {"lane_depth": units(12), "auto_attack": true}
		var boss := add_mover(BosskitGait.KIND_CHASE, {"distance": 80}, values)
		await until(boss, &"windup")
		check_near(flat(boss.position).y, 200, 12)
		await seconds(4)
		check(flat(boss.position).distance_to(Vector2(20, 200)) < 2, str(boss.position))
		check(flat(boss.get_facing()).normalized().is_equal_approx(Vector2.LEFT))
		check(player.hits.size() >= 2)


func test_hits_count_either_way_only_within_the_lane() -> void:
	for each: View in VIEWS:
		for depth: float in [11, 13]:
			await begin(each)
			var player := add_target(at(60, depth))
			var values := {"lane_depth": units(12), "contact_damage": 5}
			var boss := add_mover(BosskitGait.KIND_STAND, {}, values)
			boss.request_attack("swipe")
			await seconds(1)
			player.position = at(10, depth)
			await ticks(5)
			check_eq(player.hits, [1.0, 5.0] if depth < 12 else [])
			var outcome: int = boss.apply_hit(1, player.position)
			check_eq(outcome, BosskitHit.LANDED if depth < 12 else BosskitHit.IGNORED)


func test_a_pack_takes_turns_and_keeps_its_spacing() -> void:
	for each: View in VIEWS:
		await begin(each)
		var player := add_target(at(0, 0))
		var pack := range(6).map(
			func(index):
				return add_fighter([], {"position": at(100 + 45 * (index % 3), 50 * (index % 2))})
		)
		var attackers := {}
		for tick in 600:
			await ticks(1)
			var busy := pack.filter(func(it): return it.get_current_attack())
			check(busy.size() <= 2)
			for enemy: Node in busy:
				attackers[enemy] = true
		check(attackers.size() >= 3 and player.hits.size() > 10)
		for enemy: Node in pack:
			var gaps := pack.map(func(it): return flat(it.position - enemy.position).length())
			gaps.sort()
			check(gaps[1] > 20)


func test_an_idle_enemy_sleeps_and_wakes_for_its_target_and_when_its_floor_goes() -> void:
	await begin(View.SPACE)
	var player := add_target(at(2000, 0))
	var enemy := add_fighter([])
	var other := add_fighter([], {"position": at(-900, 0)})
	await seconds(1)
	check(not enemy.get_child(0, true).is_physics_processing_internal())
	check(not enemy.get_child(0, true).is_physics_processing())
	player.position = at(150, 0)
	await seconds(2)
	check(not player.hits.is_empty())
	ground.free()
	await seconds(0.5)
	check(other.position.y < -1)


func test_a_3d_enemy_has_its_own_distances_in_metres() -> void:
	var enemy := BosskitEnemy3D.new()
	check_eq([enemy.move_speed, enemy.attack_range, enemy.aggro_radius], [3.75, 1.5, 6.875])
	enemy.free()


func test_a_circler_comes_to_its_ring_though_its_attacks_reach_farther() -> void:
	await begin(View.TOP_DOWN)
	var player := add_target(at(350, 0))
	var boss := add_mover(BosskitGait.KIND_CIRCLE, {"distance": 100}, {}, {"reach": 400})
	await seconds(4)
	check_near(boss.position.distance_to(player.position), 100, 8)


func test_a_bouncer_with_hops_shorter_than_its_body_leaves_a_wall() -> void:
	await begin(View.TOP_DOWN)
	add_room(60)
	var hops := {"distance": 16, "height": 10, "pause_time": 0}
	var boss := add_mover(BosskitGait.KIND_BOUNCE, hops)
	await seconds(2)
	var way := Rect2(boss.position, Vector2.ZERO)
	for tick in 400:
		await ticks(1)
		way = way.expand(boss.position)
	check(way.size.x > 50, str(way))


func test_only_as_many_close_in_as_may_attack() -> void:
	await begin(View.TOP_DOWN)
	var player := add_target(at(0, 0))
	var prowl := effect("Gait", {"kind": BosskitGait.KIND_STAND, "closes_in": true})
	var values := {"gait": prowl, "max_attackers": 1, "aggro_radius": 0}
	var wolves := [0, 2, 4].map(
		func(it): return add_fighter([], values.merged({"position": Vector2.from_angle(it) * 300}))
	)
	await seconds(1.5)
	check_eq(wolves.filter(func(it): return it.position.length() < 290).size(), 1)
	await seconds(12)
	check(wolves.all(func(it): return it.position.length() < 100) and not player.hits.is_empty())


func test_a_toucher_lines_up_from_any_side_and_does_not_shove_a_solid_target() -> void:
	for depth: float in [0, 3, 12]:
		await begin(View.TOP_DOWN)
		var player := add_target(at(0, -200))
		with(player, {"collision_mask": BOSS_LAYER, "motion_mode": 1})
		var values := {"contact_damage": 1, "lane_depth": depth, "collision_mask": PLAYER_LAYER}
		add_mover(BosskitGait.KIND_CHASE, {}, values)
		for tick in 600:
			await ticks(1)
			player.move_and_slide()
		check(player.hits.size() > 10)
		check_near(player.position.distance_to(at(0, -200)), 0, 2)
