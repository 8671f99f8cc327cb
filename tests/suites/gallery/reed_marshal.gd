extends GalleryCase
## The general's moves, measured from outside.


func test_the_generals_flurry_goes_on_through_parries():
	await meet(GENERAL, 1.8)
	hero.outcome = BosskitHit.PARRIED
	await start("flurry")
	await finish()
	var middles := [0.6, 0.9, 1.5, 1.7, 1.9, 2.1, 2.9].map(func(time): return time + 0.06)
	check_times(hits, middles, 0.06)
	check(damages().all(func(damage): return damage == 12.0))


func test_the_generals_flurry_covers_five_metres_and_turns_throughout():
	await meet(GENERAL, 30)
	await start("flurry")
	await finish()
	check_near(where().x / METRE, 5, 0.03)
	await start("flurry")
	await at(1.5)
	hero.position = spot(-300 * METRE, METRE)
	await at(2.0)
	check_near(turned(), 90, 4)


func test_a_thrust_or_a_sweep_follows_the_generals_jump_with_a_warning():
	for case in [[3.5, "thrust", 25.0], [1.6, "sweep", 20.0]]:
		await meet(GENERAL, 6)
		await start("jump_stab")
		await at(1.45)
		check_times(hits, [0.5 + 0.9])
		hero.position = boss.position + spot(case[0] * METRE)
		await finish()
		check_eq(boss.get_current_attack().get_effective_id(), case[1])
		await at(0.5)
		check(boss.find_child("Warning", true, false) != null)
		await finish()
		check_times(cues, [0.2])
		check_times(hits.slice(1), [0.8], 0.1)
		check_eq([damages(), hits[-1].hit.tags[0]], [[30.0, case[2]], "unblockable"])


func test_a_jump_clears_the_generals_sweep():
	await meet(GENERAL, 1.6)
	await start("sweep")
	hero.position.y = 0.9
	await finish()
	check_eq(hits, [])


func test_the_general_jumps_back_and_fires_four_arrows():
	await meet(GENERAL, 2)
	var arrows := marks_of(BosskitMark.SHOT)
	await start("bow")
	for index in 4:
		await at(0.88 + 0.3 * index)
		hero.position = spot(2 * METRE, METRE * (index % 2))
	await finish()
	check_near(where().x / METRE, -4, 0.02)
	check_times(arrows, [0.9, 1.2, 1.5, 1.8])
	check_times(hits, [0.9, 1.2, 1.5, 1.8].map(func(time): return time + 5.5 / 30), 2 * TICK)
	check_eq(damages(), [10.0, 10.0, 10.0, 10.0])


func test_the_general_blocks_hits_from_the_front_between_attacks():
	await meet(GENERAL, 3)
	for degrees_and_outcome in [[65, BosskitHit.BLOCKED], [75, BosskitHit.LANDED]]:
		var from := Vector3.BACK.rotated(Vector3.UP, deg_to_rad(degrees_and_outcome[0]))
		check_eq(boss.apply_hit(1, from), degrees_and_outcome[1])
	await start("sweep")
	await ticks(1)
	check_eq(hit_boss(), BosskitHit.LANDED)


func test_the_general_throws_a_bolt_from_the_air_in_its_last_phase():
	await meet(GENERAL, 8, 1)
	var bolts := marks_of(BosskitMark.SHOT)
	await start("bolt")
	await at(1.2)
	check_near(where().y / METRE, 4, 0.05)
	await finish()
	check_times(bolts, [1.2])
	check_eq([damages(), boss.is_on_floor()], [[50.0], true])


func test_a_countered_thrust_or_a_jumped_sweep_adds_25_to_the_generals_posture():
	for id in ["thrust", "sweep"]:
		await meet(GENERAL, 1.6)
		hero.outcome = BosskitHit.DODGED
		hero.position.y = 0.9 if id == "sweep" else 0.0
		var postures := values_of("posture")
		await start(id)
		await finish()
		check_eq(postures.max(), 25.0)


func test_the_general_shoots_at_once_at_a_distant_heal():
	for metres_and_times in [[5, [0.9]], [3, []]]:
		await meet(GENERAL, metres_and_times[0])
		var arrows := marks_of(BosskitMark.SHOT)
		boss.set_meter("healing", 1)
		await seconds(1.2)
		check_times(arrows, metres_and_times[1])
		check_eq(damages(), arrows.map(func(_arrow): return 35.0))


func test_the_general_parries_the_third_hit_in_a_row_and_answers_it():
	await meet(GENERAL, 1.6)
	var outcomes := []
	for _hit in 3:
		await seconds(0.3)
		outcomes.append(hit_boss())
	check_eq(outcomes, [BosskitHit.BLOCKED, BosskitHit.BLOCKED, BosskitHit.PARRIED])
	await seconds(1)
	check_times(hits, [0.4 + 0.07], 0.07)
	check_eq(boss.health, boss.max_health)


func test_the_generals_posture_drains_by_its_health_and_parried_cuts_fill_it():
	await meet(GENERAL, 1.8)
	boss.health = boss.max_health / 2
	hit_boss(30)
	await seconds(2)
	check_near(boss.get_meter("posture"), 20, 0.3)
	hero.outcome = BosskitHit.PARRIED
	await start("flurry")
	check_near(boss.get_meter("posture") + 70 - 5 * await finish(), boss.get_meter("posture"), 0.5)


func test_a_hit_on_the_reeling_general_takes_one_of_its_three_lives():
	await meet(GENERAL, 30)
	for lives in [2.0, 1.0, 0.0]:
		hit_boss(100)
		await seconds(2.9)
		check_eq(boss.get_state_name(), &"punish")
		hit_boss()
		var expected := [lives, boss.max_health] if lives else [1.0, 0.0]
		check_eq([boss.get_meter("lives"), boss.health], expected)
		await seconds(3)
		check_eq(boss.get_phase_index(), int(lives < 2))


func test_a_bolt_that_is_struck_back_takes_15_percent_and_stuns_the_general():
	await meet(GENERAL, 8, 1)
	await start("bolt")
	await at(1.3)
	bodies()[0].apply_hit(1, hero.position)
	await until(boss, &"punish")
	check_eq([boss.health / boss.max_health, hits], [0.85, []])
	await seconds(2.9)
	check_eq(boss.get_state_name(), &"punish")
