extends GalleryCase
## The staff ogre's moves, measured from outside.


func test_the_ogre_holds_its_overhead_until_the_target_is_near():
	for metres_and_time in [[2.5, 0.8], [7.0, 1.6], [30.0, 2.5]]:
		await meet(OGRE, metres_and_time[0], 0, {"speed_multiplier": 1})
		boss.speed_multiplier = 0
		hero.position = boss.position + spot(metres_and_time[0] * METRE)
		var strikes := openings("Staff")
		await start("overhead")
		boss.speed_multiplier = 1
		await finish()
		check_times(strikes, [metres_and_time[1] + 0.25], 3 * TICK)
		check_eq(damages(), [40.0] if metres_and_time[0] < 10 else [])


func test_the_overhead_turns_after_the_target_until_the_aim_locks():
	await meet(OGRE, 20)
	await start("overhead")
	hero.position = spot(-20 * METRE, METRE)
	await at(1.0)
	check_near(turned(), 120, 4)
	await at(2.52)
	var locked := turned()
	hero.position = spot(0, -2 * METRE)
	await at(3.5)
	check_near(turned(), locked)


func test_the_ogre_throws_two_knives_and_aims_each():
	await meet(OGRE, 11)
	var knives := marks_of(BosskitMark.SHOT)
	await start("knives")
	await at(1.09)
	hero.position = spot(0, 11 * METRE)
	await seconds(1.5)
	check_times(knives, [0.6, 1.1])
	check_eq(damages(), [15.0, 15.0])
	check_times(hits, [0.6 + 10.5 / 22, 1.1 + 10.5 / 22], 2 * TICK)


func test_dagger_cuts_follow_the_ogres_swing_only_on_a_near_target():
	for metres_and_hits in [[2.3, [25.0, 15.0, 15.0]], [2.8, [25.0]]]:
		await meet(OGRE, metres_and_hits[0])
		await start("swing")
		await seconds(3)
		check_eq(damages(), metres_and_hits[1])


func test_the_ogres_tail_hits_the_half_circle_behind_it():
	for degrees in [-100, -140, 180, 140, 100, 60, -60]:
		await meet(OGRE, 3)
		await start("tail")
		var way := Vector2.from_angle(deg_to_rad(degrees)) * 3.7 * METRE
		hero.position = spot(way.x, way.y)
		await finish()
		check_eq(damages(), [25.0] if absi(degrees) > 90 else [])
		check(hits.all(func(it): return it.at >= 0.5 - TICK))


func test_what_the_ogre_picks_depends_on_where_the_target_is_and_on_its_phase():
	var cases := [
		[0, 3.0, ["overhead", "swing"]],
		[0, -3.5, ["tail"]],
		[0, 12.0, ["knives"]],
		[1, 12.0, ["hammer_leap", "knives"]],
		[1, 4.0, ["flurry", "overhead"]],
	]
	for case in cases:
		await meet(OGRE, 3, case[0])
		var picked := await picks(case[1])
		check(
			picked.size() == case[2].size() and picked.has_all(case[2]), "%s: %s" % [case, picked]
		)


func test_the_ogres_leap():
	await meet(OGRE, 12, 1)
	await start("hammer_leap")
	await at(1.0)
	hero.position += spot(0, 3.5 * METRE)
	check_near(await finish(), 0.6 + 1.3 + 2.0, TICK)
	check_times(hits, [0.6 + 1.3])
	check_eq(damages(), [55.0])


func test_root_motion_carries_each_swing_of_the_ogres_flurry():
	await meet(OGRE, 30, 1)
	var swings := openings("Staff")
	await start("flurry")
	for index in 5:
		await at([0.6, 1.0, 1.7, 2.1, 3.2][index] + 0.14)
		check_near(where().x / METRE, 1.5 * (index + 1), 0.03)
	check_times(swings, [0.6, 1.0, 1.7, 2.1, 3.2])


func test_the_ogres_flurry_stops_turning_shortly_before_each_swing():
	await meet(OGRE, 30, 1)
	await start("flurry")
	hero.position = spot(-300 * METRE, METRE)
	for time_and_turn in [[0.45, 81], [0.78, 81], [0.87, 90], [1.18, 90], [1.6, 153]]:
		await at(time_and_turn[0])
		check_near(turned(), time_and_turn[1], 6.1)


func test_nine_times_in_ten_the_ogre_throws_its_knives_at_a_distant_heal():
	for metres_and_range in [[6, [32, 39]], [4, [0, 0]]]:
		await meet(OGRE, metres_and_range[0])
		var answers := 0
		for _heal in 40:
			boss.set_meter("healing", 1)
			await seconds(0.2)
			answers += int(boss.get_current_attack() != null)
			await seconds(3)
		check(
			clampi(answers, metres_and_range[1][0], metres_and_range[1][1]) == answers, str(answers)
		)


func test_the_ogres_stance_drains_after_a_rest_and_a_full_one_opens_it_to_one_critical():
	await meet(OGRE, 30)
	hit_boss(50)
	await seconds(7)
	check_near(boss.get_meter("stance"), 50 - 13, 0.5)
	hit_boss(44)
	await seconds(2.8)
	check_eq(boss.get_state_name(), &"punish")
	var lost := []
	for along in [-50, 50, 50]:
		var before: float = boss.health
		hero.position = spot(along)
		await ticks(1)
		hit_boss(1, along)
		lost.append(before - boss.health)
		await ticks(1)
	check_eq(lost, [1.0, 3.0, 1.0])


func test_a_second_parry_brings_the_ogre_to_its_knees_for_three_seconds():
	await meet(OGRE, 2)
	hero.outcome = BosskitHit.PARRIED
	boss.auto_attack = true
	await until(boss, &"punish")
	check_eq(hits.size(), 2)
	await seconds(2.9)
	check_eq(boss.get_state_name(), &"punish")
	await seconds(0.15)
	check(boss.get_state_name() != &"punish")
