extends ArenaCase
## Timelines, combos, selectors, breathing room, punish windows and forms.


func fight(view: int, values: Dictionary, x := 60.0, more := {}) -> void:
	stage(view, phase(values), x, more.merged({"auto_attack": true}))


func test_a_chain_plays_its_clips_by_suffix_and_fires_on_each_loop():
	var values := {
		"kind": AttackDef.KIND_PROJECTILE, "timing": AttackDef.TIMING_CHAIN, "chain_loops": 3
	}
	stage(VIEWS[0], phase({"attacks": [attack(values.merged({"chain": ["st", "lp", "go"]}))]}))
	var clips := animation_player({"drake_st": 0.5, "drake_lp": 0.25, "drake_go": 1.0})
	for part in [clips, marker()]:
		boss.add_child(part)
	var played := record(clips.animation_started)
	boss.request_attack("swipe")
	check_eq(await until(boss, &"active"), 96)
	await until(boss, &"recover")
	check_eq(played.map(str), ["drake_st", "drake_lp", "drake_lp", "drake_lp", "drake_go"])
	await seconds(1)
	check_eq(hero.hits.size(), 3)


func test_a_combo_branches_on_whether_it_hit():
	var branches := [BosskitFollowUp.ON_HIT, BosskitFollowUp.ON_MISS].map(
		func(condition):
			return with(
				BosskitFollowUp.new(),
				{"condition": condition, "attack": attack({"id": "after_%d" % condition})}
			)
	)
	for outcome in [BosskitHit.LANDED, BosskitHit.DODGED]:
		fight(VIEWS[0], {"attacks": [attack({"follow_ups": branches})]})
		hero.outcome = outcome
		var started := record(boss.attack_started)
		await seconds(2.1)
		check_eq(ids(started), ["swipe", "after_1" if outcome == BosskitHit.LANDED else "after_2"])


func test_an_intro_comes_first():
	fight(VIEWS[0], {}, 60, {"intro_time": 2})
	await until(boss, &"intro")
	check_eq([await until(boss, &"idle"), hero.hits], [120, []])


func test_it_walks_away_after_each_attack():
	for view in VIEWS:
		fight(view, {"disengage_time_min": 2, "disengage_time_max": 2})
		await until(boss, &"disengage")
		await seconds(1.9)
		check_near(boss.position.length(), 54 * 1.9, 5)
		check_eq([boss.get_state(), boss.position.x < 0], [Boss.STATE_DISENGAGE, true])


func test_a_slow_turner_can_be_flanked():
	for view in VIEWS:
		fight(view, {"turn_speed": 90, "attack_cooldown": 0}, -60)
		await seconds(0.9)
		check(not art.flip_h and boss.get_facing().is_normalized())
		check_near(await until(boss, &"active"), 86, 2)
		check_eq([art.flip_h, hero.hits.size()], [true, 1])


func test_fatigue_and_break_damage_open_a_punish_window():
	for values in [{"fatigue_attacks": 2}, {"break_damage": 3}]:
		fight(VIEWS[0], values)
		var taken := record(boss.damaged)
		boss.take_damage(3)
		await until(boss, &"punish")
		boss.take_damage(2)
		check_eq(
			[taken[1].damage, boss.health, hero.hits.size()],
			[4.0, 33.0, values.get("fatigue_attacks", 0)]
		)
		check_eq(await until(boss, &"idle"), 180)


func test_a_parry_staggers_and_a_recovery_can_be_vulnerable():
	fight(VIEWS[0], {"attacks": [attack({"recover_vulnerability": 3})]})
	await until(boss, &"recover")
	boss.take_damage(1)
	hero.outcome = BosskitHit.PARRIED
	await until(boss, &"stagger")
	check_eq([await until(boss, &"idle"), boss.health], [60, 37.0])


func test_a_sequence_keeps_its_order():
	var attacks := ["a", "b", "c"].map(func(id): return attack({"id": id}))
	fight(VIEWS[1], {"attacks": attacks, "selector": BossPhase.SELECTOR_SEQUENCE})
	var started := record(boss.attack_started)
	await seconds(10)
	check_eq(ids(started), ["a", "b", "c", "a", "b"])


func test_a_caster_casts_one_of_the_two_gems_that_it_shows():
	var attacks := [Color.RED, Color.BLUE, Color.GREEN].map(
		func(it): return attack({"id": it.to_html(), "gem_color": it})
	)
	for view in VIEWS:
		fight(view, {"attacks": attacks, "selector": BossPhase.SELECTOR_GEMS, "move_speed": 0}, 900)
		var gems := watch(BosskitMark.GEM)
		for _cast in 4:
			await until(boss, &"windup")
			var colors := gems.map(func(gem): return gem.color)
			check(colors[0] != colors[1] and boss.get_current_attack().gem_color in colors)
			await until(boss, &"recover")
			check_eq(gems.size(), 1)


func test_a_form_brings_its_own_art_clips_and_hitbox():
	var forms := []
	for entry in [["Wolf", "bite", 70], ["Bear", "maul", 170]]:
		var form: Node2D = with(Node2D.new(), {"name": entry[0]})
		for part in [
			Sprite2D.new(),
			marker(),
			animation_player({entry[1]: 1.0}),
			hitbox(Rect2(20, -60, entry[2], 60))
		]:
			form.add_child(part)
		form.add_child(area(Rect2(-20, -80, 40, 80), {}, BosskitHurtbox.new()))
		forms.append(form)
	hero = add_player(-180, Hero.new())
	var wolf := phase(
		{"form_path": "Wolf", "attacks": [attack({"animation_windup": "bite"})], "move_speed": 0}
	)
	var maul := attack({"animation_windup": "maul", "reach": 190})
	var bear := phase({"form_path": "Bear", "attacks": [maul], "enter_at_health_ratio": 0.5})
	boss = add_boss({"phases": [wolf, bear], "motion_mode": VIEWS[1]}, forms)
	var shown := func(): return forms.map(func(it): return [it.visible, it.can_process()])
	await seconds(2)
	check_eq(
		[shown.call(), boss.get_problems()], [[[true, true], [false, false]], PackedStringArray()]
	)
	boss.take_damage(20)
	await until(boss, &"windup")
	check_eq(
		[shown.call(), forms[1].get_node("AnimationPlayer").current_animation],
		[[[false, false], [true, true]], &"maul"]
	)
	await until(boss, &"recover")
	check_eq([hero.hits.size(), boss.position], [1, Vector2.ZERO])
	boss.reset()
	await ticks(1)
	check_eq(shown.call(), [[true, true], [false, false]])


func test_an_attack_of_another_form_runs_without_its_clip():
	var forms := []
	var phases := []
	for called in ["bite", "maul"]:
		forms.append(with(Node2D.new(), {"name": called}))
		var clips := {"idle": 1, "death": 1, "phase_shift": 1, called: 1}
		forms[-1].add_child(animation_player(clips))
		forms[-1].add_child(marker())
		var swing := attack({"id": called, "animation_windup": called, "animation_active": &""})
		var ratio := 1.0 / forms.size()
		phases.append(
			phase({"form_path": called, "attacks": [swing], "enter_at_health_ratio": ratio})
		)
	hero = add_player(60, Hero.new())
	boss = add_boss({"phases": phases, "auto_attack": false, "gravity": 0}, forms)
	boss.request_attack("maul")
	await until(boss, &"recover")
	check_eq(hero.hits.size(), 1)


func test_an_unknown_form_or_anchor_is_named():
	stage(VIEWS[1], phase({"form_path": "Gone"}))
	await check_problem(boss, '`form_path` is "Gone"')
	stage(VIEWS[1], phase({"relocation": BossPhase.RELOCATION_POST, "relocate_anchors": ["Nope"]}))
	await check_problem(boss, '`relocate_anchors` names "Nope"')
