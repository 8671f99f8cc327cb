extends GalleryCase
## The fire drake's moves.

const TAIL := "Model/Body/Tail/Stump"


func strike(hurtbox: String, damage: float, tag := "blunt") -> int:
	var values := {"damage": damage, "tags": PackedStringArray([tag])}
	return boss.get_node(hurtbox).receive_hit(with(BosskitHit.new(), values))


func test_it_runs_20_metres_on_past_the_target_and_hits_once():
	await meet(DRAKE, 8)
	await start("run_down")
	await at(1.8)
	check_near(where().x / METRE, 10, 0.2)
	await finish()
	check_near(where().x / METRE, 20, 0.1)
	check_eq(damages(), [30.0])


func test_it_spins_half_a_turn_twice_and_its_tail_can_hit_in_each():
	await meet(DRAKE, 30)
	await start("tail_spin")
	await at(1.6)
	check_near(turned(), 180, 4)
	await finish()
	check_near(turned(), 0, 1)
	await start("tail_spin")
	for time in [0.9, 1.9]:
		await at(time)
		hero.position = boss.position - boss.get_facing() * 5.5
		await ticks(3)
		hero.position = spot(30 * METRE)
	check_eq(damages(), [20.0, 20.0])


func test_a_fireball_leaves_a_patch_that_burns_for_four_seconds():
	await meet(DRAKE, 13)
	await start("fireball")
	await at(7)
	check_eq(damages(), [35.0] + range(8).map(func(_burn): return 3.0))
	check_near(hits[0].at, 0.9 + 9.5 / 20, 0.08)
	check_near(hits[-1].at - hits[1].at, 3.5, 2 * TICK)


func test_every_25_seconds_it_spits_three_fireballs_from_the_air_and_crashes_down():
	await meet(DRAKE, 6, 0, {"speed_multiplier": 1})
	with(boss, {"phases": [with(boss.phases[0].duplicate(), {"attacks": []})], "auto_attack": true})
	var started := record(boss.attack_started)
	var top := 0.0
	await seconds(24.8)
	check(boss.get_state_name() != &"relocate")
	for _tick in 60 * 16:
		await ticks(1)
		top = maxf(top, boss.position.y)
	check_near(top, 6, 0.1)
	check_eq(
		started.map(func(it): return it.get_effective_id()),
		[&"fireball", &"fireball", &"fireball", &"crash"]
	)
	check_eq(damages().filter(func(it): return it > 3), [35.0, 35.0, 35.0, 30.0])


func test_it_swoops_from_a_hover_with_poisoned_talons():
	await meet(DRAKE, 8)
	await start("talon_dive")
	await at(1.35)
	check(boss.position.y > 3)
	await finish()
	check_times(hits, [2.0])
	check_eq([damages(), hits[0].hit.tags[0]], [[25.0], "poison"])


func test_a_flash_drops_it_only_while_it_is_aloft():
	await meet(DRAKE, 8)
	strike("Hurtbox", 0, "flash")
	await start("talon_dive")
	await at(1)
	strike("Hurtbox", 0, "flash")
	await seconds(5.9)
	check_eq([boss.get_state_name(), boss.is_on_floor(), hits], [&"punish", true, []])
	await seconds(0.2)
	check(boss.get_state_name() != &"punish")


func test_each_part_has_points_of_its_own_and_a_break_topples_it():
	for part in [["HeadHurtbox", 300], ["WingHurtbox", 200], [TAIL, 250]]:
		await meet(DRAKE, 30)
		strike("Hurtbox", 100, "cut")
		strike(part[0], part[1] - 1, "cut")
		await ticks(2)
		check(boss.get_state_name() != &"punish")
		strike(part[0], 1, "cut")
		await seconds(3.9)
		check_eq(boss.get_state_name(), &"punish")
		await seconds(0.2)
		check(boss.get_state_name() != &"punish")


func test_only_cuts_sever_the_tail_which_shortens_the_spin_to_four_metres():
	for case in [["blunt", 5.5, 1], ["cut", 5.5, 0], ["cut", 3.8, 1]]:
		await meet(DRAKE, -case[1])
		strike(TAIL, 250, case[0])
		await seconds(4.2)
		check_eq(boss.get_node("Model/Body/Tail/Tip").visible, case[0] == "blunt")
		hero.position = boss.position - boss.get_facing() * case[1]
		await start("tail_spin")
		await at(1.5)
		check_eq(hits.size(), case[2])


func test_each_600_damage_makes_it_roar_and_rage_for_a_minute():
	await meet(DRAKE, 9.5, 0, {"speed_multiplier": 1})
	strike("Hurtbox", 599)
	await ticks(3)
	check_eq(boss.get_current_attack(), null)
	strike("Hurtbox", 1)
	await finish()
	check_eq([damages(), hits[0].hit.freeze], [[0.0], 1.5])
	boss.phases[0] = with(boss.phases[0].duplicate(), {"relocation": 0})
	for wait_and_factor in [[0, 1.2], [52, 1.2], [5, 1.0]]:
		await seconds(wait_and_factor[0])
		hits.clear()
		hero.position = boss.position + boss.get_facing() * 90
		await seconds(0.5)
		check_near(boss.velocity.length(), 3 * wait_and_factor[1], 0.05)
		hero.position = boss.position + boss.get_facing() * 8
		await start("run_down")
		await finish()
		check_near(damages()[0], 30 * wait_and_factor[1], 0.01)


func test_under_15_percent_it_limps_away_and_sleeps_in_its_nest_until_a_double_hit():
	await meet(DRAKE, 4, 0, {"speed_multiplier": 1})
	boss.health = 200
	await boss.attack_started
	await at(2)
	var from := where().x
	await at(3)
	check_near((where().x - from) / METRE, -1.5, 0.05)
	await finish()
	check_near(boss.position.distance_to(Vector3(-8, 0, 5)), 0, 0.1)
	await at(10.9)
	check_eq(boss.health, 200.0 + 2 * 15)
	for health in [210.0, 200.0]:
		strike("Hurtbox", 10)
		check_eq(boss.health, health)
		await seconds(0.2)
	await seconds(1)
	check_eq(boss.get_current_attack(), null)
