extends TopDownGalleryCase
## The hopping glutton's moves.

const BOSS := "mire_glutton"


func test_a_hop_goes_at_most_120_px_and_passes_over_low_shots():
	for distance_and_hop in [[900, 120], [80, 79]]:
		await meet(BOSS, Vector2(distance_and_hop[0], 0))
		await start("hop")
		await at(0.5)
		check_eq([hit_boss(1, 50, ["low"]), hit_boss()], [BosskitHit.IGNORED, BosskitHit.LANDED])
		await finish()
		check_near(boss.position.x, distance_and_hop[1], 1.5)


func test_a_cough_spits_14_arcing_shots_at_random_speeds():
	await meet(BOSS, Vector2(3000, -4))
	var globs := flights(BosskitMark.LOB)
	await start("cough")
	await at(1.25)
	check(globs.all(func(it): return it.mark.altitude > 60))
	await at(1.85)
	check_times(globs, volleys([0.7], 14))
	check(speeds(globs).min() >= 150 and speeds(globs).max() <= 350)
	check(speeds(globs).max() - speeds(globs).min() > 100)
	check(bearings(globs).all(func(it): return it <= 25 or it >= 335))
	check_eq(places(), [])


func test_the_shots_of_a_cough_hit_only_where_they_are_low():
	for distance in [100, 260]:
		await meet(BOSS, Vector2(distance, 0))
		for _cough in 15:
			await start("cough")
			await seconds(2)
		check_eq(hits.is_empty(), distance == 100)
		check(hits.all(func(it): return it.at > 1.65))


func test_the_sky_drop_lands_where_the_target_stood_and_throws_18_shots():
	await meet(BOSS, Vector2(400, 0))
	var globs := flights(BosskitMark.LOB)
	await start("sky_drop")
	await at(1)
	hero.position.y = 60
	check_eq(hit_boss(), BosskitHit.IGNORED)
	await finish()
	check_times(hits.slice(0, 1), [2.0])
	check_times(globs, volleys([2.0], 18))
	check(globs.all(func(it): return it.place.distance_to(Vector3(400, 0, 0)) < 1), str(globs[0]))
	check(speeds(globs).max() <= 300 and speeds(globs).max() > 250)


func test_it_picks_at_three_to_two_to_one_at_any_distance():
	await meet(BOSS, Vector2(1500, 0), 0, {"auto_attack": true})
	var picks := record(boss.attack_started)
	while picks.size() < 300:
		hero.position = boss.position + Vector2(1500 if picks.size() % 2 else 50, 0)
		await ticks(10)
	for id_and_share in [[&"hop", 3], [&"cough", 2], [&"sky_drop", 1]]:
		var own := picks.filter(func(it): return it.get_effective_id() == id_and_share[0])
		check_near(own.size(), 50 * id_and_share[1], 22)


func test_its_touch_deals_1_once_a_second_and_only_on_the_ground():
	await meet(BOSS, Vector2(30, 0))
	await seconds(2.5)
	check_eq(damages(), [1.0, 1.0, 1.0])
	await meet(BOSS, Vector2(900, 0))
	await start("hop")
	await at(0.35)
	while now() < 0.75:
		hero.position = boss.position
		await ticks(1)
	check_eq(hits, [])


func test_two_smaller_copies_fight_under_one_bar():
	await meet(BOSS, Vector2(0, 300))
	var full: float = boss.max_health
	boss.free()
	var twins: Node = load("res://demo/gallery/mire_glutton/twin_gluttons.tscn").instantiate()
	add_child(twins)
	var bar := BosskitHealthBar.new()
	bar.boss = twins.get_node("Encounter")
	add_child(bar)
	var pair := ["West", "East"].map(twins.get_node)
	var started := pair.map(func(it): return record(it.attack_started))
	await ticks(3)
	pair[0].take_damage(4)
	await seconds(3)
	check(started[0] and started[1])
	check(pair.all(func(it): return it.scale.is_equal_approx(Vector2(0.8, 0.8))))
	check_eq([bar.value, bar.max_value], [0.9 * full - 4, 0.9 * full])
