extends TopDownGalleryCase
## The gang leader's moves.

const BOSS := "dock_captain"


func test_it_walks_to_80_px_beside_the_target_in_its_lane():
	for side in [-1, 1]:
		await meet(BOSS, Vector2(300 * side, 200), 0, {"speed_multiplier": 1})
		await seconds(4)
		check_near(boss.position.distance_to(Vector2(220 * side, 200)), 0, 2)


func test_hits_count_either_way_only_within_12_px_of_depth():
	for depth in [11, 13]:
		await meet(BOSS, Vector2(80, depth))
		await start("jab")
		await finish()
		check_eq(hits.is_empty(), depth > 12)
		var outcome: int = boss.apply_hit(1, hero.position)
		check_eq(outcome, BosskitHit.IGNORED if depth > 12 else BosskitHit.LANDED)


func test_the_hook_follows_only_a_jab_that_lands():
	for outcome in [BosskitHit.LANDED, BosskitHit.DODGED]:
		await meet(BOSS, Vector2(80, 0))
		hero.outcome = outcome
		await start("jab")
		await seconds(2)
		if outcome == BosskitHit.LANDED:
			check_times(hits, [0.25, 0.35], 2 * TICK)
			check_eq([damages(), hits[1].hit.knockback], [[8.0, 16.0], Vector2(140, 0)])
		else:
			check(damages().all(func(it): return it == 8) and not hits.is_empty())


func test_the_flip_kick_lands_where_the_target_stood():
	for moved_and_damages in [[50, [20.0]], [70, []]]:
		await meet(BOSS, Vector2(300, 60))
		await start("flip_kick")
		await at(0.6)
		hero.position.x += moved_and_damages[0]
		await finish()
		check_near(boss.position.distance_to(Vector2(300, 60)), 0, 1)
		check_eq(damages(), moved_and_damages[1])


func test_at_two_thirds_and_one_third_it_whistles_up_three_thugs_from_a_ledge():
	await meet(BOSS, Vector2(0, 3000))
	var places := []
	boss.summoned.connect(func(thug): places.append(thug.position))
	for share in [0.66, 0.33]:
		places.clear()
		boss.health = boss.max_health * share - 0.01
		await seconds(3)
		check_near(boss.position.distance_to(Vector2(0, -200)), 0, 1)
		check(boss.is_invulnerable())
		check_eq(places.map(func(it): return absi(roundi(it.x))), [560, 560, 560])
		boss.get_summons().map(func(thug): thug.kill())
		await seconds(3)


func test_it_kicks_off_the_ledge_when_one_thug_is_left_or_after_ten_seconds():
	for kills_and_time in [[2, 3.0], [1, 10.9]]:
		await meet(BOSS, Vector2(0, 3000))
		boss.health = boss.max_health * 0.6
		await boss.attack_started
		await at(3)
		boss.get_summons().slice(0, kills_and_time[0]).map(func(thug): thug.kill())
		check_near(await finish(), kills_and_time[1], 0.1)
		check_eq(boss.get_current_attack().get_effective_id(), &"ledge_kick")


func test_each_hit_makes_it_flinch_and_a_third_within_a_second_knocks_it_down():
	await meet(BOSS, Vector2(3000, 0), 0, {"max_health": 1000, "health": 1000})
	for gap in [0.6, 0.6, 0.35]:
		check_eq(hit_boss(), BosskitHit.LANDED)
		await seconds(0.27)
		check_eq(boss.get_state_name(), &"punish")
		await seconds(gap - 0.27)
		check(boss.get_state_name() != &"punish")
	hit_boss()
	await seconds(1.15)
	check_eq([boss.get_state_name(), hit_boss()], [&"punish", BosskitHit.IGNORED])
	await seconds(0.3)
	check(boss.get_state_name() != &"punish" and boss.is_invulnerable())
	await seconds(0.1)
	check(not boss.is_invulnerable())
