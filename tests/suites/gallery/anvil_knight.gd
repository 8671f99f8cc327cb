extends PixelGalleryCase
## The mace knight's moves.

const BOSS := "anvil_knight"


func test_the_slam_hits_160_px_ahead_after_a_second():
	await meet(BOSS, 160)
	await start("wave_slam")
	await finish()
	check_times(hits.slice(0, 1), [1.0])
	check_eq(damages()[0], 1.0)


func test_the_slam_sends_a_wave_along_the_floor_whatever_the_targets_height():
	for height_and_count in [[0, 1], [55, 1], [65, 0]]:
		await meet(BOSS, 688)
		put_hero(688, height_and_count[0])
		await start("wave_slam")
		await at(2.2)
		check_times(hits, [2.0] if height_and_count[1] else [], 2 * TICK)
		await at(2.35)
		check_eq(places(), [])


func test_the_leap_lands_where_the_target_stood_at_take_off():
	for moved_and_damages in [[70, [1.0]], [110, []]]:
		await meet(BOSS, 400, 0, {"contact_damage": 0})
		await start("leaping_smash")
		await at(0.8)
		put_hero(400 + moved_and_damages[0])
		check_near(where().y, 220, 3)
		await finish()
		check_near(where().x, 400, 2)
		check_eq(damages(), moved_and_damages[1])


func test_a_near_target_makes_it_hop_back_and_slam():
	await meet(BOSS, 90)
	await start("back_hop")
	await at(0.62)
	check_near(where().x, -250, 2)
	check_eq((await boss.attack_started).get_effective_id(), &"wave_slam")


func test_a_tantrum_in_the_middle_of_the_arena_opens_each_later_phase():
	for index in [1, 2]:
		await meet(BOSS, 700, index, {"position": Vector2(60, 0), "auto_attack": true})
		var impacts := marks_of(BosskitMark.IMPACT)
		await until(boss, &"windup")
		await finish()
		var slams := impacts.filter(func(it): return is_equal_approx(absf(it.place.x), 140))
		check_times(slams, range(8).map(func(slam): return 0.8 + 0.35 * slam))
		check_eq(slams.map(func(it): return signi(it.place.x)), [-1, 1, -1, 1, -1, 1, -1, 1])


func test_each_slam_of_a_tantrum_drops_a_rock_that_can_be_struck_at_the_boss():
	await meet(BOSS, 700)
	var dropped := marks_of(BosskitMark.SHOT)
	await start("tantrum")
	await at(2.0)
	var struck: Node2D = bodies()[0]
	check_near(where(struck).y, 77, 8)
	struck.apply_hit(1, struck.position + Vector2(signf(struck.position.x) * 8, 6))
	await at(3.6)
	check_eq(boss.health, boss.max_health - 8)
	var starts := dropped.filter(func(it): return it.place.y > 500).map(func(it): return it.place.x)
	check(starts.size() == 8 and starts.max() - starts.min() > 200, str(starts))


func test_its_touch_hurts_once_a_second_except_while_it_lies():
	await meet(BOSS, 300)
	check_eq(await touch(2.5), [1.0, 1.0])
	check_eq(damages(), [1.0, 1.0, 1.0])
	boss.max_health = 200
	boss.health = 200
	boss.take_damage(25)
	await touch(4.5)
	check_eq([boss.get_state_name(), hits], [&"punish", []])


func test_it_climbs_the_level_after_the_player():
	await begin(View.SIDE, false)
	add_child(load("res://demo/gallery/pixel_level.tscn").instantiate())
	add_hero(Vector2(180, 56))
	var knight: Boss = load("res://demo/gallery/anvil_knight/anvil_knight.tscn").instantiate()
	add_child(with(knight, {"position": Vector2(160, 152), "auto_attack": false}))
	await seconds(25)
	check_near(knight.position.distance_to(hero.position), 0, 20)
