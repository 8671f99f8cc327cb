extends TopDownGalleryCase
## The masked beast's moves.

const BOSS := "kiln_mask"


func test_the_tail_swings_round_one_side_and_spares_the_face():
	for place_and_damage in [
		[Vector2(120, 0), [2.0]], [Vector2(0, 80), []], [Vector2(-120, 0), []]
	]:
		await meet(BOSS, place_and_damage[0])
		await start("lash")
		await finish()
		check_eq(damages(), place_and_damage[1])
		check(hits.all(func(it): return it.at > 1.0 and it.at < 1.5))


func test_the_fire_parts_into_three_that_burst_in_turn():
	await meet(BOSS, Vector2(-3000, 0))
	var shots := flights()
	await start("fire")
	await at(2.8)
	check_times(shots, [0.7] + volleys([1.2], 3) + volleys([1.8, 2.2, 2.6], 4))
	var stop := Vector3(0, 0, 152)
	var bursts := [4, 8, 12].map(func(it): return shots[it].place - stop)
	var sides := bursts.map(func(it): return snappedf(rad_to_deg(atan2(it.z, it.x)), 30))
	check_eq(sides, [-90.0, 30.0, 150.0])
	check_eq(bearings(shots.slice(4, 8)), [225, 315, 45, 135])
	check_near(speeds(shots)[4], 200, 0.1)


func test_only_hammers_and_bombs_chip_its_mask_and_breaking_that_starts_phase_two():
	await meet(BOSS, Vector2(3000, 0))
	var left := []
	for tag in ["sword", "hammer", "bomb", "bomb", "bomb", "bomb"]:
		check_eq([hit_boss(9, 50, [tag]), boss.get_phase_index()], [BosskitHit.BLOCKED, 0])
		left.append(boss.get_meter("mask"))
		await ticks(2)
	check_eq([left, boss.health], [[17.0, 16.0, 12.0, 8.0, 4.0, 0.0], boss.max_health])
	await seconds(3)
	check_eq(boss.get_phase_index(), 1)


func test_the_second_phase_is_twice_as_fast_and_only_its_gem_can_be_hurt():
	await meet(BOSS, Vector2(3000, 0), 1)
	check_eq(boss.phases[1].move_speed, 2 * boss.phases[0].move_speed)
	check_eq(boss.get_node("Hurtbox").take_damage(1), BosskitHit.IGNORED)
	check_eq(boss.get_node("Art/Bare/Gem").take_damage(1), BosskitHit.LANDED)
	check(not boss.get_node("Art/Mask").visible)


func test_half_of_the_second_phases_lashes_spit_fire():
	await meet(BOSS, Vector2(120, 0), 1, {"auto_attack": true})
	var shots := marks_of(BosskitMark.SHOT)
	while hits.filter(func(it): return it.hit.position == Vector2.ZERO).size() < 60:
		await seconds(3)
	var balls := shots.filter(func(it): return it.mark.radius == 14)
	check_near(balls.size(), 30, 11)
	check_times(balls, volleys([1.0], balls.size()))


func test_it_never_turns_and_makes_three_moves_of_48_px_before_each_attack():
	await meet(BOSS, Vector2(0, 600), 0, {"auto_attack": true, "speed_multiplier": 1})
	await boss.attack_finished
	for attack_index in 6:
		var stops: Array[Vector2] = [boss.position]
		while boss.get_state_name() != &"windup":
			var before: Vector2 = boss.position
			await ticks(1)
			check_eq(boss.get_facing(), Vector2.RIGHT)
			if boss.position == before and before != stops[-1]:
				stops.append(before)
		check_eq(stops.size(), 4)
		for index in 3:
			check_near(stops[index].distance_to(stops[index + 1]), 48, 2.1)
		check(boss.position.length() < 200)
		await finish()


func test_its_touch_deals_2_and_pushes_48_px_once_a_second():
	await meet(BOSS, Vector2(50, 0))
	await seconds(2.5)
	check_eq(damages(), [2.0, 2.0, 2.0])
	check_eq(hits[0].hit.knockback, Vector2(48, 0))
