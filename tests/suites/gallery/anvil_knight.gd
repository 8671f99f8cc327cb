extends PixelGalleryCase
## The mace knight's moves.

const BOSS := "anvil_knight"
const LEVEL := "res://demo/gallery/pixel_level.tscn"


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
	check_eq(boss.get_meter("armor"), 65.0 - 8)
	var starts := dropped.filter(func(it): return it.place.y > 500).map(func(it): return it.place.x)
	check(starts.size() == 8 and starts.max() - starts.min() > 200, str(starts))


func test_its_touch_hurts_once_a_second_except_while_it_lies():
	await meet(BOSS, 300)
	check_eq(await touch(2.5), [1.0, 1.0])
	check_eq(damages(), [1.0, 1.0, 1.0])
	boss.take_damage(65)
	await ticks(1)
	await touch(4.5)
	check_eq([boss.get_state_name(), hits], [&"punish", []])


func test_body_hits_drain_its_armor_and_40_to_the_open_head_end_the_phase():
	await meet(BOSS, 700)
	var body := boss.get_node("Hurtbox")
	var head := boss.get_node("Head")
	check_eq(head.take_damage(9), BosskitHit.IGNORED)
	for damage_to_the_head in [10, 99]:
		var health: float = boss.health
		body.take_damage(64)
		await ticks(2)
		check_eq(
			[boss.health, boss.get_meter("armor"), boss.get_state_name()], [health, 1.0, &"idle"]
		)
		body.take_damage(1)
		await seconds(4.9)
		check_eq([boss.get_state_name(), body.take_damage(9)], [&"punish", BosskitHit.IGNORED])
		head.take_damage(damage_to_the_head)
		await seconds(3)
		check_eq(boss.get_meter("armor"), 65.0)
	check_near(boss.health, 120 - 40, 0.01)
	check_eq(boss.get_phase_index(), 1)


func test_past_the_middle_the_gates_shut_and_it_drops_in():
	await begin(View.SIDE, false)
	add_child(load(LEVEL).instantiate())
	add_hero(Vector2(100, 152))
	var hall: Node = load("res://demo/gallery/anvil_knight/anvil_hall.tscn").instantiate()
	add_child(hall)
	watch(hall.find_child("AnvilKnight"))
	var gates: Node2D = hall.get_node("Gates")
	await seconds(1)
	check_eq([boss.visible, gates.position.y], [false, 32.0])
	hero.position.x = 180
	await seconds(0.3)
	check_eq([boss.visible, boss.is_on_floor(), gates.position.y, cues], [true, false, 0.0, []])
	await seconds(1)
	check_eq(cues.map(func(it): return it.cue), [&"shake"])
	boss.kill()
	await seconds(0.5)
	check_eq(gates.position.y, 32.0)


func test_it_climbs_the_level_after_the_player():
	await begin(View.SIDE, false)
	add_child(load(LEVEL).instantiate())
	add_hero(Vector2(180, 56))
	var knight: Boss = load("res://demo/gallery/anvil_knight/anvil_knight.tscn").instantiate()
	add_child(with(knight, {"position": Vector2(160, 152), "auto_attack": false}))
	await seconds(25)
	check_near(knight.position.distance_to(hero.position), 0, 20)
