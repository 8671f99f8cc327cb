extends RuleCase
## Rules: what sets them off, what they do, and their limits.


func test_a_flag_that_the_game_sets_is_punished_on_the_next_tick():
	await in_each_view(
		func():
			var knives := rule(
				TRUE, "healing and distance > 200", {"attack": attack({"id": "knives"})}
			)
			await stage_with({"meters": [meter("healing")], "rules": [knives]})
			var started := record(boss.attack_started)
			boss.set_meter("healing", 1)
			await ticks(1)
			check_eq(ids(started), ["knives"])
			await seconds(3)
			check_eq([ids(started), Array(boss.get_problems())], [["knives"], []])
	)


func test_a_third_hit_is_countered_in_the_middle_of_an_attack():
	await begin(View.SIDE)
	var counter := {"attack": attack({"id": "counter"}), "interrupts": true}
	var rules := [
		rule(DAMAGED, "", {"effects": [adjust("hits", 1)]}),
		rule(DAMAGED, "hits == 3", counter.merged({"effects": [adjust("hits", -3)]})),
	]
	await stage_with({"meters": [meter("hits")], "rules": rules, "stagger_time": 0})
	await start("swipe")
	var finished := record(boss.attack_finished)
	for _hit in 3:
		check_eq(boss.get_current_attack().id, &"swipe")
		hit_boss()
		await ticks(1)
	check_eq([boss.get_current_attack().id, finished[0][1]], [&"counter", true])
	check_eq(boss.get_meter("hits"), 0.0)


func test_a_full_meter_opens_a_punish_window_of_the_rules_own_length():
	for phases in [[standing([attack()])], []]:
		await begin(View.SIDE)
		var reel := rule(
			TRUE, "posture >= 2", {"punish_time": 1.5, "effects": [adjust("posture", -9)]}
		)
		var values := {"meters": [meter("posture", {"per_damage": 1})], "rules": [reel]}
		await stage(phases, 100, values.merged({"max_health": 20, "invulnerable_time": 0}))
		hit_boss(2)
		await ticks(1)
		check_eq(boss.get_state(), BosskitEnemy.STATE_PUNISH)
		await seconds(1.4)
		hit_boss(0.5)
		check_eq(boss.health, 17.0)
		await seconds(0.15)
		check(boss.get_state() != Boss.STATE_PUNISH)


func test_the_outcome_of_its_own_hit_sets_off_rules():
	var triggers := {
		"landed": BosskitRule.ON_HIT_LANDED,
		"avoided": BosskitRule.ON_HIT_AVOIDED,
		"parried": BosskitRule.ON_HIT_PARRIED,
		"ended": BosskitRule.ON_ATTACK_ENDED,
	}
	var expected := {
		BosskitHit.LANDED: ["landed", "ended"],
		BosskitHit.DODGED: ["avoided", "ended"],
		BosskitHit.BLOCKED: ["avoided", "ended"],
		BosskitHit.PARRIED: ["avoided", "parried", "ended"],
	}
	await begin(View.SIDE)
	var rules := triggers.keys().map(
		func(it): return rule(triggers[it], "", {"effects": [cue(it)]})
	)
	rules.append(rule(triggers.landed, "", {"tags": ["fire"], "effects": [cue("burnt")]}))
	for outcome: int in expected:
		await stage([standing([attack({"parry_stagger": 0})])], 60, {"rules": rules})
		hero.outcome = outcome
		await start("swipe")
		await finish()
		check_eq(cue_names(), expected[outcome])


func test_a_guarded_hit_is_announced_before_what_its_rule_does():
	await begin(View.SIDE)
	await stage_with({"rules": [rule(GUARDED, "", {"effects": [cue("clang")]})]})
	boss.hit_guarded.connect(func(_hit): cues.append({"cue": "guarded"}))
	hit_boss()
	boss.run_effect(effect("Guard", {"mode": BosskitGuard.MODE_PARRY, "duration": 1}))
	await ticks(2)
	hit_boss()
	check_eq(cue_names(), ["guarded", "clang"])


func test_extra_lives_refill_health_until_the_last():
	await begin(View.SIDE)
	var revive := rule(DEATH, "lives > 1", {"effects": [adjust("lives", -1), adjust("health", 1)]})
	await stage_with({"meters": [meter("lives", {"start_value": 3})], "rules": [revive]})
	var deaths := record(boss.died)
	for lives in [2.0, 1.0]:
		boss.take_damage(500)
		check_eq([boss.health, boss.get_meter("lives"), deaths], [100.0, lives, []])
	boss.take_damage(500)
	check_eq(deaths.size(), 1)
	boss.reset()
	boss.kill()
	check_eq([deaths.size(), boss.get_meter("lives")], [2, 3.0])


func test_a_death_rule_explodes_after_the_fighter_has_fallen():
	await in_each_view(
		func():
			var blast := effect("Strike", {"shape": 2, "radius": 400, "damage": 7, "start": 0.5})
			await stage_with({"rules": [rule(DEATH, "", {"effects": [blast, cue("fuse")]})]})
			var deaths := record(boss.died)
			boss.take_damage(500)
			check_eq(cue_names(), ["fuse"])
			await seconds(0.4)
			check_eq([damages(), deaths], [[], []])
			await seconds(0.4)
			check_eq([damages(), deaths.size()], [[7.0], 1])
	)


func test_a_rage_outlasts_a_shift_and_a_phases_rules_do_not():
	await begin(View.SIDE)
	var rage := rule(DAMAGED, "", {"once": true, "effects": [cue("calm", {"start": 3})]})
	var own := rule(DAMAGED, "", {"effects": [cue("first"), cue("late", {"start": 3})]})
	var opens := rule(TRUE, "", {"effects": [cue("second")]})
	var second := standing([attack()], {"enter_at_health_ratio": 0.5, "rules": [opens]})
	await stage([standing([attack()], {"rules": [own]}), second], 300, {"rules": [rage]})
	hit_boss(25)
	await seconds(2)
	hit_boss(1)
	await seconds(2)
	check_eq(cue_names(), ["first", "second", "calm"])


func test_true_rules_wait_for_aggro_the_intro_and_their_hold_time():
	await begin(View.SIDE)
	var rules := [
		rule(TRUE, "", {"effects": [cue("begin")]}),
		rule(TRUE, "distance < 100", {"hold_time": 1, "effects": [cue("near")]}),
	]
	await stage_with({"rules": rules, "aggro_radius": 200, "intro_time": 0.5})
	await seconds(1)
	hero.position = spot(150)
	await seconds(0.4)
	check_eq(cue_names(), [])
	for stay in [0.8, 1.2]:
		await seconds(0.2)
		check_eq(cue_names(), ["begin"])
		hero.position = spot(80)
		await seconds(stay)
		hero.position = spot(150)
	check_eq(cue_names(), ["begin", "near"])


func test_a_rules_attack_strikes_with_the_hitbox_of_the_form_on_show():
	await begin(View.SIDE)
	var forms := ["Short", "Long"].map(func(it): return with(Node2D.new(), {"name": it}))
	forms[0].add_child(hitbox(Rect2(0, -40, 50, 40)))
	forms[1].add_child(hitbox(Rect2(0, -40, 400, 40)))
	var jab := attack({"id": "jab", "reach": 40})
	var second := standing([jab], {"form_path": "Long", "enter_at_health_ratio": 0.5})
	var phases := [standing([jab], {"form_path": "Short"}), second]
	await stage(phases, 300, {"rules": [rule(DAMAGED, "", {"attack": attack()})]}, forms)
	for expected in [[], [1.0]]:
		hit_boss(15)
		await seconds(3)
		check_eq(damages(), expected)


func test_rules_cannot_keep_a_boss_from_its_own_attacks():
	var tyrants := [
		rule(TRUE, "winding_up", {"interrupts": true}),
		rule(TRUE, "random < 0.5", {"punish_time": 0.3, "interrupts": true}),
		rule(TRUE, "not attacking", {"attack": timeline([], {"id": "taunt"})}),
		rule(TRUE, "random < 0.5", {"attack": timeline([], {"id": "taunt"}), "interrupts": true}),
	]
	await begin(View.SIDE)
	for tyrant: BosskitRule in tyrants:
		await stage([standing([attack()])], 60, {"rules": [tyrant]})
		boss.auto_attack = true
		await seconds(30)
		check(hits.size() >= 3, "%s: %s hits" % [tyrant.resource_name, hits.size()])


func test_a_snapshot_keeps_meters_once_and_a_rules_running_effects():
	await begin(View.SIDE)
	var fuse := rule(
		DAMAGED, "", {"once": true, "effects": [cue("lit"), cue("boom", {"start": 1})]}
	)
	await stage_with({"meters": [meter("heat", {"per_damage": 1})], "rules": [fuse]})
	hit_boss(5)
	await seconds(0.5)
	var saved: String = boss.save_state()
	var added := rule(DAMAGED, "heat > 0", {"once": true, "effects": [cue("new")]})
	var meters := [meter("cold"), meter("heat", {"per_damage": 1})]
	await stage_with({"meters": meters, "rules": [added, fuse]})
	check_eq([boss.load_state(saved), boss.get_meter("heat")], [OK, 5.0])
	hit_boss()
	await seconds(0.6)
	check_eq(cue_names(), ["new", "boom"])


func test_a_handler_may_free_the_boss_in_the_middle_of_its_rules():
	await begin(View.SIDE)
	var both := rule(TRUE, "flag", {"effects": [cue("one"), cue("two")], "attack": attack()})
	await stage_with({"meters": [meter("flag")], "rules": [both, both]})
	boss.cued.connect(func(_cue): boss.queue_free())
	boss.set_meter("flag", 1)
	await ticks(3)
	check(not is_instance_valid(boss))


func test_a_meter_that_drains_at_once_still_sets_off_a_rule_at_its_top():
	await begin(View.SIDE)
	var posture := meter("posture", {"per_damage": 1, "per_second": -10, "max_value": 10})
	var reel := rule(TRUE, "posture >= 10", {"effects": [cue("reel")]})
	await stage_with({"meters": [posture], "rules": [reel]})
	hit_boss(20)
	await ticks(2)
	check_eq(cue_names(), ["reel"])


func test_a_true_rule_stays_due_through_its_cooldown():
	await begin(View.SIDE)
	var vent := rule(TRUE, "heat", {"cooldown": 1, "effects": [adjust("heat", -9), cue("vent")]})
	await stage_with({"meters": [meter("heat")], "rules": [vent]})
	for _each in 2:
		boss.set_meter("heat", 1)
		await seconds(0.4)
	check_eq(cue_names(), ["vent"])
	await seconds(0.3)
	check_eq([cue_names(), boss.get_meter("heat")], [["vent", "vent"], 0.0])


func test_removing_a_rule_ends_its_effects():
	await begin(View.SIDE)
	var ward := effect("Guard", {"mode": BosskitGuard.MODE_INVULNERABLE, "duration": -1})
	var other := rule(DAMAGED, "", {"effects": [cue("ouch")]})
	await stage_with({"rules": [rule(TRUE, "", {"effects": [ward]}), other]})
	check(boss.is_invulnerable())
	with(boss, {"rules": [other]})
	await ticks(2)
	check(not boss.is_invulnerable())


func test_a_rule_strikes_nobody_during_a_shift():
	await begin(View.SIDE)
	var thorns := rule(DAMAGED, "", {"effects": [effect("Strike", {"shape": 2, "radius": 400})]})
	var second := standing([attack()], {"enter_at_health_ratio": 0.5})
	await stage([standing([attack()]), second], 300, {"rules": [thorns], "max_health": 100})
	hit_boss(60)
	await seconds(0.5)
	check_eq([boss.get_state(), damages()], [Boss.STATE_PHASE_SHIFT, []])


func test_mistakes_name_their_cause():
	var mistakes := {
		"in `rules[0]`, a BosskitRule, `only_if` counts as false":
		rule(TRUE, "helth < 1", {"punish_time": 1}),
		"the rule does nothing else": rule(TRUE, ""),
		"`chance` is 90": rule(DAMAGED, "", {"chance": 90, "punish_time": 1}),
		"heal too late": rule(DEATH, "", {"effects": [adjust("health", 1, {"start": 2})]}),
		"the dead neither attack nor move": rule(DEATH, "", {"attack": attack()}),
		'`meter` is "mana"': rule(DAMAGED, "", {"effects": [adjust("mana", 1)]}),
	}
	for text: String in mistakes:
		await begin(View.SIDE)
		await check_problem(add_fighter([phase()], {"rules": [mistakes[text]]}), text)
