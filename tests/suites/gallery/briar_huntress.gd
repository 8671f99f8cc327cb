extends TopDownGalleryCase
## The whip huntress's moves.

const BOSS := "briar_huntress"
const FAR := Vector2(0, 3000)


func test_the_lunge_passes_through_the_target():
	await meet(BOSS, Vector2(0, 200))
	await start("lunge")
	check_near(await finish(), 2.2, TICK)
	check_eq(damages(), [13.0])
	check_near(boss.position.y, 400, 1)


func test_she_whirls_once_the_target_has_stayed_near_for_a_second_and_a_half():
	for distance_and_damage in [[165, [13.0]], [175, []]]:
		await meet(BOSS, FAR, 1)
		var started := record(boss.attack_started)
		hero.position = Vector2(0, 125)
		await seconds(1.45)
		check_eq(started, [])
		await seconds(0.1)
		check_eq(started[0].get_effective_id(), &"whirl")
		hero.position.y = distance_and_damage[0]
		await finish()
		var whirls := hits.filter(func(it): return it.hit.source == boss)
		check_eq(whirls.map(func(it): return it.hit.damage), distance_and_damage[1])
		check_times(whirls, [0.5].slice(0, whirls.size()))


func test_she_calls_two_minions_every_12_seconds_up_to_four_and_they_die_with_her():
	await meet(BOSS, FAR, 1)
	var marks := marks_of(BosskitMark.TELEGRAPH)
	var counts := []
	for wait in [0.9, 0.2, 11.8, 0.2, 12.0]:
		await seconds(wait)
		counts.append([marks.size(), boss.get_summons().size()])
	check_eq(counts, [[2, 0], [2, 2], [4, 2], [4, 4], [4, 4]])
	var minions: Array = boss.get_summons()
	boss.kill()
	check(minions.all(func(it): return it.health == 0))


func test_the_volley_is_five_rings_over_two_seconds():
	await meet(BOSS, FAR, 2)
	var shots := flights()
	await start("volley")
	await finish()
	check_times(shots, volleys([0.6, 1.1, 1.6, 2.1, 2.6], 16))
	check_near(speeds(shots)[0], 220, 0.1)


func test_flame_circles_are_marked_on_and_around_the_target():
	await meet(BOSS, Vector2(0, 500), 3, {"rules": []})
	var circles := marks_of(BosskitMark.TELEGRAPH)
	await start("flame_circles")
	await seconds(4.5)
	check_times(circles, volleys([0.6, 1.5, 2.4, 3.3], 4))
	check_eq([circles[0].mark.position, circles[0].mark.radius], [hero.position, 60.0])
	check_times(hits, [1.4, 2.3, 3.2, 4.1])
	check_eq(damages(), volleys([8.0], 4))


func test_no_hit_skips_a_phase_and_each_adds_an_attack():
	await meet(BOSS, FAR)
	for index in [1, 2, 3]:
		boss.take_damage(1000)
		# The second phase's new attack is the whirl, which a rule starts.
		check_eq([boss.health, boss.phases[index].attacks.size()], [80.0 - 20 * index, index])
		await seconds(1.9)
		check(boss.is_invulnerable())
		await seconds(0.2)


func test_a_spike_plate_fires_half_a_second_after_a_step_and_rearms():
	await meet(BOSS, FAR)
	await start("lunge")
	await at(7)
	check_eq(places().size(), 2)
	hero.position = Vector2(-300, 0)
	await at(11)
	check_times(hits, [7.5, 10.0], 2 * TICK)
	check_eq(damages(), [5.0, 5.0])
