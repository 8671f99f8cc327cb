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
