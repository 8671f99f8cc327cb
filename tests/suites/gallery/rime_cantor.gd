extends TopDownGalleryCase
## The frost caster's patterns.

const BOSS := "rime_cantor"
const FAR := Vector2(0, 3000)


func test_three_fans_keep_one_aim():
	await meet(BOSS, FAR)
	var shots := flights()
	await start("fans")
	await at(0.7)
	hero.position = Vector2(3000, 0)
	await finish()
	check_times(shots, volleys([0.6, 0.8, 1.0], 5))
	check_eq(bearings(shots.slice(10)), [70, 80, 90, 100, 110])
	check_near(speeds(shots)[0], 260, 0.1)


func test_six_rings_are_woven_at_two_speeds():
	await meet(BOSS, FAR)
	var shots := flights()
	await start("rings")
	await finish()
	check_times(shots, volleys([0.6, 0.9, 1.2, 1.5, 1.8, 2.1], 24))
	for ring in 6:
		var middle: Vector2 = shots[24 * ring + 12].velocity
		check_near(rad_to_deg(middle.angle()), 7.5 * ring, 0.05)
		check_near(middle.length(), 200 if ring % 2 else 140, 0.1)


func test_icicles_stop_turn_inwards_and_fall_while_fans_are_aimed():
	await meet(BOSS, FAR, 1)
	var shots := flights()
	await start("icicles")
	await at(1.6)
	var stopped := shots.slice(0, 6).map(func(it): return it.mark.position)
	await at(2.6)
	for index in 6:
		var fall: Vector2 = shots[index].mark.position - stopped[index]
		check_near(stopped[index].length(), 187.5, 0.5)
		check_near(fall.dot(stopped[index].normalized()), 0, 0.5)
		check(fall.y > 125 and absf(fall.length() - 145) < 4, str(fall))
	await finish()
	var fans := shots.filter(func(it): return it.mark.radius == 7)
	check_times(fans, volleys([0.6, 1.6, 2.6, 3.6], 5))
	check_eq(shots.size() - fans.size(), 6 * 14)


func test_scattered_shots_freeze_on_one_tick_and_set_off_again():
	await meet(BOSS, FAR, 2)
	var shots := marks_of(BosskitMark.SHOT)
	await start("freeze")
	await at(2.9)
	var frozen := places()
	check_times(shots.slice(150), volleys([2.8], 150))
	await at(4.7)
	check_eq(places(), frozen)
	await at(6.8)
	for shot in shots.slice(300):
		check_near(measure(shot.mark.position).distance_to(shot.place), 60 * 2 * 2 / 2.0, 3)
	check_eq(shots.size(), 450)


func test_a_blizzard_starts_from_random_points_while_the_boss_glides():
	await meet(BOSS, FAR, 3)
	var shots := flights()
	var offsets := []
	boss.mark_added.connect(func(it): offsets.append(it.position.distance_to(boss.position)))
	await start("blizzard")
	var stops := []
	for time in [1.5, 3.5, 5.5]:
		await at(time)
		stops.append(boss.position)
	await finish()
	check_eq(shots.size(), 300)
	check(offsets.max() > 80 and offsets.max() < 120, str(offsets.max()))
	check_near(speeds(shots).min(), 82, 2.1)
	check_near(speeds(shots).max(), 198, 2.1)
	check(stops.all(func(it): return it.y < -103) and stops[0] != stops[1], str(stops))


func test_a_pattern_ends_at_its_health_mark_or_in_time_and_its_shots_vanish():
	await meet(BOSS, FAR)
	await start("rings")
	await at(1)
	boss.take_damage(1000)
	check_eq([boss.health, places(), boss.is_invulnerable()], [60.0, [], true])
	await boss.phase_changed
	check_near(now(), 2.5, 2 * TICK)
	await boss.phase_shift_started
	check_near(now(), 32.5, 3 * TICK)


func test_each_pattern_has_a_bar_and_a_countdown_and_a_timeout_empties_the_bar():
	await meet(BOSS, Vector2(0, 3000))
	var bar := values_of("pattern")
	boss.take_damage(5)
	await seconds(10)
	check_near(boss.get_meter("countdown"), 20, 0.1)
	await seconds(22)
	check_eq([bar, boss.get_phase_index(), cues], [[15.0, 0.0, 20.0], 1, []])
	check_near(boss.get_meter("countdown"), 29.5, 0.2)
	check(boss.phases.all(func(it): return it.display_name != &""))


func test_a_pattern_that_is_cleared_unhit_and_in_time_signals_a_bonus():
	await meet(BOSS, Vector2(0, 200))
	for is_hit in [false, true, false, false]:
		cues.clear()
		if is_hit:
			boss.run_effect(effect("Strike", {"shape": 2, "radius": 900}))
		await ticks(3)
		boss.take_damage(20)
		await seconds(2)
		check_eq(cues.map(func(it): return it.cue), [] if is_hit else [&"bonus"])
	check_eq(boss.health, 0.0)
