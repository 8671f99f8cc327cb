extends ArenaCase
## BosskitLab, as scripts call it.

const AUDIT := {"fights": 0}


func test_applying_each_finding_clears_it_and_the_audit_disturbs_nothing():
	var attacks := [
		attack({"windup_time": 0.1, "reach": 200, "hit_radius": 96}),
		attack({"id": "fan", "kind": AttackDef.KIND_PROJECTILE, "split": 2, "reach": 400}),
		attack({"id": "idle", "weight": 0})
	]
	stage(VIEWS[1], phase({"attacks": attacks}), 60, {"auto_attack": true})
	boss.phases[1].enter_at_health_ratio = 0
	boss.phases[1].move_speed = 90
	boss.phases[1].attacks[0].id = "other"
	var before := boss.save_state()
	var findings: Array = BosskitLab.audit(boss).findings
	var rules := findings.map(func(it): return "%s %s" % [it.rule, it.subject])
	check_eq(
		rules,
		[
			"unreactable swipe",
			"whiffs swipe",
			"whiffs fan",
			"never_picked idle",
			"unreachable_phase phases[1]"
		]
	)
	check_eq(boss.save_state(), before)
	for finding in findings:
		BosskitLab.apply(boss, finding)
	check_eq([BosskitLab.audit_with(boss, AUDIT).findings, attacks[1].split], [[], 3])


func test_the_report_says_what_it_could_not_model():
	var script: GDScript = with(
		GDScript.new(), {"source_code": "extends Boss\nfunc _steer(v, _d): return v"}
	)
	script.reload()
	boss = add_boss({}, [hitbox()], script.new())
	remove_child(boss)
	var calls := []
	var report := BosskitLab.audit_with(
		boss, {"fights": 2, "progress": func(done, all): calls.append(done - all)}
	)
	for word in ["Walls", "_steer"]:
		check(word in " ".join(report.not_modelled) and word in BosskitLab.to_html([report]), word)
	check_eq(calls.back(), 0)
	boss.free()


func test_an_attack_that_a_script_has_a_say_in_is_not_checked():
	var script: GDScript = with(
		GDScript.new(), {"source_code": "extends AttackDef\nfunc _strike(_boss): pass"}
	)
	script.reload()
	var scripted: AttackDef = with(script.new(), {"id": "scripted"})
	stage(VIEWS[1], phase({"attacks": [attack(), scripted]}))
	var found := BosskitLab.audit_with(boss, AUDIT)
	check_eq(found.verdicts.map(func(it): return it.verdict), ["fair", "not_checked"])
	check_eq(found.summary, "1 attack not checked")
	check(not "no findings" in BosskitLab.to_html([found]).to_lower())


func test_a_tuning_changes_nothing_until_it_is_applied_and_then_holds():
	stage(VIEWS[1], phase(), 60, {"auto_attack": true})
	var player := {"health": 3, "attack_damage": 1}
	var before := [boss.save_state(), boss.max_health]
	var known: Array = BosskitLab.audit_with(boss, player.merged(AUDIT)).findings
	var calls := []
	var targets := {
		"win_rate": 0.6, "seconds": 15, "progress": func(done, all): calls.append(done - all)
	}
	var tuning := BosskitLab.tune(boss, player.merged(targets))
	check(tuning.is_reached, tuning.message)
	check_eq([[boss.save_state(), boss.max_health], calls.back()], [before, 0])
	BosskitLab.apply(boss, tuning)
	var found := BosskitLab.audit_with(boss, player.merged({"seed": 7, "fights": 400}))
	check_near(found.stats.playtests[1].win_rate.value, 0.6, 0.08)
	check_near(found.stats.playtests[1].seconds.value, 15, 1.5)
	check_eq(found.findings.map(func(it): return it.rule), known.map(func(it): return it.rule))


func test_a_fighters_own_options_come_between_the_settings_and_the_call():
	stage(VIEWS[0], phase())
	ProjectSettings.set_setting("bosskit/lab/speed", 100.0)
	ProjectSettings.set_setting("bosskit/lab/radius", 5.0)
	boss.set_meta("lab_options", {"radius": 6, "height": 7})
	var player: Dictionary = BosskitLab.audit_with(boss, AUDIT.merged({"height": 8})).profile
	check_eq(
		[player.speed, player.radius, player.height, player.jump_height], [100.0, 6.0, 8.0, 112.0]
	)
	ProjectSettings.set_setting("bosskit/lab/speed", null)
	ProjectSettings.set_setting("bosskit/lab/radius", null)


func test_bad_arguments_are_logged():
	stage(VIEWS[1], phase())
	for text in [
		'no option "sped"',
		"has to be a Callable",
		"is null",
		"not a list of reports",
		"the skills are",
		"takes a BosskitBot3D",
		"there is no target",
		"`win_rate` is 60",
	]:
		expect_log(text)
	check_eq(
		[
			BosskitLab.audit_with(boss, {"sped": 1}),
			BosskitLab.audit_with(boss, {"progress": 1}),
			BosskitLab.audit(null)
		],
		[{}, {}, {}]
	)
	check_eq(BosskitLab.to_html([{}]), "")
	var bot := BosskitBot.new()
	var bot_3d := BosskitBot3D.new()
	add_child(bot)
	add_child(bot_3d)
	check_eq(bot.fight(boss, "wizard", {}), ERR_INVALID_PARAMETER)
	check_eq(bot_3d.fight(boss, "novice", {}), ERR_INVALID_PARAMETER)
	check_eq([BosskitLab.tune(boss, {}), BosskitLab.tune(boss, {"win_rate": 60})], [{}, {}])
