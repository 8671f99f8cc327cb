extends RuleCase
## Meters, and weaknesses by tag.


func test_posture_fills_through_a_block_and_drains_after_a_rest():
	await in_each_view(
		func():
			var posture := meter("posture", {"per_damage": 2, "per_second": -10, "rest_time": 1})
			await stage_with({"meters": [posture]})
			boss.run_effect(effect("Guard", {"mode": BosskitGuard.MODE_BLOCK, "duration": 9}))
			var changes := record(boss.meter_changed)
			await ticks(2)
			check_eq(hit_boss(20), BosskitHit.BLOCKED)
			check_eq([boss.health, changes], [100.0, [[&"posture", 40.0, 100.0]]])
			await seconds(2)
			check_near(boss.get_meter("posture"), 30)
			check_near(changes[-1][1], 30)
	)


func test_the_first_tick_announces_each_meter_and_a_reset_starts_it_again():
	await begin(View.SIDE)
	var meters := [meter("lives", {"max_value": 3, "start_value": 3}), meter("flag")]
	watch(add_fighter([], {"meters": meters}))
	var changes := record(boss.meter_changed)
	boss.set_meter("flag", 1)
	await ticks(2)
	check_eq(changes, [[&"lives", 3.0, 3.0], [&"flag", 1.0, 100.0]])
	boss.set_meter("lives", -5)
	check_eq(boss.get_meter("lives"), 0.0)
	boss.reset()
	await ticks(2)
	check_eq(changes.slice(3), [[&"lives", 3.0, 3.0], [&"flag", 0.0, 100.0]])


func test_a_shield_takes_hits_until_it_is_empty():
	await begin(View.SIDE)
	var shield := meter("shield", {"max_value": 10, "start_value": 10, "per_damage": -1})
	var guard := effect("Guard", {"mode": 1, "duration": -1, "only_if": "shield > 0"})
	await stage([standing([attack()], {"effects": [guard]})], 300, {"meters": [shield]})
	check_eq([hit_boss(6), hit_boss(6)], [BosskitHit.BLOCKED, BosskitHit.BLOCKED])
	check_eq([hit_boss(6), boss.health], [BosskitHit.LANDED, 34.0])


func test_ammunition_runs_out_and_comes_back():
	await begin(View.SIDE)
	var ammo := meter("ammo", {"max_value": 2, "start_value": 2})
	var shot := timeline([adjust("ammo", -1)], {"id": "shot", "only_if": "ammo > 0", "reach": 400})
	var reload := timeline(
		[adjust("ammo", 2)], {"id": "load", "only_if": "ammo == 0", "reach": 400}
	)
	await stage([standing([shot, reload], {"attack_cooldown": 0})], 300, {"meters": [ammo]})
	var started := record(boss.attack_started)
	boss.auto_attack = true
	await seconds(8.5)
	check_eq(ids(started), ["shot", "shot", "load", "shot", "shot", "load"])


func test_a_part_counts_only_weapons_on_it_and_is_gone_once_it_breaks():
	await in_each_view(
		func():
			var tail := meter("tail", {"max_value": 5, "start_value": 5, "tags": ["cut"]})
			var values := {"name": "Tail", "meter": "tail", "only_if": "tail > 0"}
			var part := hurtbox(Rect2(10, -30, 60, 40), values.merged({"hide_when_closed": true}))
			await stage_with({"meters": [tail]}, [hurtbox(Rect2(-20, -30, 50, 40)), part])
			hit_boss(3, 50, ["cut"])
			part.take_damage(3)
			check_eq([boss.get_meter("tail"), boss.health, part.visible], [5.0, 94.0, true])
			var blade := weapon(Rect2(15, -20, 10, 20), 5)
			blade.set_meta("tags", ["cut"])
			add_child(blade)
			await ticks(4)
			check_eq([boss.get_meter("tail"), boss.health, part.visible], [0.0, 89.0, false])
			check_eq(part.take_damage(1), BosskitHit.IGNORED)
			blade.free()
			boss.reset()
			check(part.visible)
	)


func test_tags_multiply_the_damage_of_weapons_and_of_receive_hit():
	await in_each_view(
		func():
			var multipliers := {"fire": 2, "pierce": 1.5, "ice": 0}
			await stage_with({"tag_multipliers": multipliers}, [hurtbox(Rect2(-20, -30, 40, 40))])
			var taken := record(boss.damaged)
			for tags in [[], ["fire"], ["fire", "pierce"], ["ice"]]:
				hit_boss(2, 50, tags)
			boss.tag_multipliers[&"holy"] = 5
			var blade := weapon(Rect2(5, -20, 10, 20), 2)
			blade.set_meta("tags", ["holy"])
			add_child(blade)
			await ticks(4)
			check_eq(taken.map(func(it): return it.damage), [2.0, 4.0, 6.0, 0.0, 10.0])
			check_eq(boss.health, 78.0)
	)


func test_a_meter_starts_a_phase_and_keeps_its_value():
	await begin(View.SIDE)
	var phases := [standing([attack()]), standing([attack()], {"enter_if": "rage >= 5"})]
	await stage(phases, 300, {"meters": [meter("rage", {"per_damage": 1})]})
	hit_boss(6)
	await seconds(1.2)
	check_eq([boss.get_phase_index(), boss.get_meter("rage")], [1, 6.0])


func test_fatigue_and_knockdown_are_meters():
	await begin(View.SIDE)
	await stage([standing([attack()], {"fatigue_attacks": 2, "break_damage": 10})])
	await start("swipe")
	await finish()
	hit_boss(4)
	check_eq([boss.get_meter("fatigue"), boss.get_meter("knockdown")], [1.0, 4.0])
	boss.set_meter("knockdown", 9)
	hit_boss(1)
	check_eq([boss.get_state(), boss.get_meter("fatigue")], [Boss.STATE_PUNISH, 0.0])


func test_a_bar_shows_a_meter():
	await begin(View.SIDE)
	await stage_with({"meters": [meter("posture", {"max_value": 80, "per_damage": 1})]})
	var bar: BosskitHealthBar = with(BosskitHealthBar.new(), {"boss": boss, "meter": "posture"})
	add_child(bar)
	hit_boss(20)
	await ticks(3)
	check_eq([bar.value, bar.max_value], [20.0, 80.0])
	expect_log('no meter with the id "poise"; the ids are: posture')
	bar.meter = "poise"
	await ticks(3)


func test_a_meter_refills_on_an_enemy_that_has_nothing_else_to_do():
	await begin(View.SIDE)
	add_hero(spot(3000))
	watch(add_fighter([], {"meters": [meter("shield", {"per_second": 10, "max_value": 30})]}))
	await seconds(4)
	check_eq(boss.get_meter("shield"), 30.0)
	boss.set_meter("shield", 0)
	await seconds(2)
	check_near(boss.get_meter("shield"), 20)


func test_edits_to_a_meter_reach_the_running_fight():
	await begin(View.SIDE)
	await stage_with({"meters": [meter("heat", {"start_value": 50})]})
	boss.meters[0].max_value = 60
	boss.meters.push_front(meter("cold", {"start_value": 7}))
	check_eq([boss.get_meter("cold"), boss.get_meter("heat")], [7.0, 50.0])
	boss.set_meter("heat", 99)
	check_eq(boss.get_meter("heat"), 60.0)


func test_mistakes_name_their_cause():
	var mistakes := {
		"a condition could not name": {"meters": [meter("tail hp")]},
		"already means something else": {"meters": [meter("health")]},
		"`start_value` is 200": {"meters": [meter("heat", {"start_value": 200})]},
		'nearest is "heat"': {"meters": [meter("heat")], "contact_if": "haet > 1"},
		"`tag_multipliers` is -1": {"tag_multipliers": {"fire": -1}},
	}
	for text: String in mistakes:
		await begin(View.SIDE)
		await check_problem(add_fighter([phase()], mistakes[text]), text)
	await begin(View.SIDE)
	boss = add_fighter([phase()], {}, [hurtbox(Rect2(0, 0, 9, 9), {"meter": "tail"})])
	await check_problem(boss, "not among the fighter's `meters`")
	expect_log('get_meter: there is no meter with the id "tail"')
	check_eq(boss.get_meter("tail"), 0.0)
