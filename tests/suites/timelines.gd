extends EffectCase
## What all effects share: phases and scripts, exits, snapshots, files, warnings and the inspector.

const THROUGHOUT := {"beat": ACTIVE, "duration": -1}
const ARC := {"shape": BosskitStrike.SHAPE_ARC}


func test_a_phases_effects_go_on_through_its_attacks_and_end_with_it():
	await in_each_view(
		func():
			var pulse := effect("Cue", {"start": 0.25, "repeat": -1, "repeat_every": 0.5})
			var second := standing([attack()], {"enter_at_health_ratio": 0.5})
			await stage(
				[standing([attack()], {"effects": [pulse]}), second], 60, {"auto_attack": true}
			)
			await seconds(4)
			check_eq(cues.size(), 8)
			boss.request_phase(1)
			await seconds(3)
			check_eq(cues.size(), 8)
	)


func test_a_script_runs_any_effect_on_a_boss_or_an_enemy():
	await in_each_view(
		func():
			for phases in [[standing([attack()])]] + ([] if is_3d else [[]]):
				await stage(
					phases, 60, {"speed_multiplier": 0}, [hitbox(Rect2(20, -30, 70, 30), "Horn")]
				)
				check(boss.run_effect(effect("Strike", {"hitbox_path": "Horn", "damage": 7})))
				await ticks(5)
				boss.run_effect(effect("Move", {"goal": BosskitMove.GOAL_BACK, "duration": 0.25}))
				boss.run_effect(effect("Guard", {"mode": BosskitGuard.MODE_BLOCK, "duration": 0.5}))
				await seconds(0.4)
				check_eq(
					[damages(), roundi(where().x), hit_boss()], [[7.0], -64, BosskitHit.BLOCKED]
				)
				await seconds(0.2)
				check_eq([hit_boss(), is_open(boss.get_node("Horn"))], [BosskitHit.LANDED, false])
				boss.kill()
				check(not boss.run_effect(effect("Cue")))
	)


func test_run_effect_refuses_what_is_no_effect():
	await begin(View.SIDE)
	await stage([standing([attack()])])
	for wrong in [null, attack()]:
		expect_log("it takes an effect")
		check(not boss.run_effect(wrong))


func test_every_exit_ends_every_effect():
	var exits := [
		func(): boss.interrupt(),
		func(): boss.kill(),
		func(): boss.reset(),
		func(): boss.request_phase(1),
		func():
			remove_child(boss)
			add_child(boss),
	]
	await in_each_view(
		func():
			for exit in exits:
				var effects := [
					effect("Strike", {"duration": -1, "rehit_interval": 0.05}),
					effect("Move", {"goal": BosskitMove.GOAL_BACK, "speed": 30, "duration": -1}),
					effect("Guard", {"mode": BosskitGuard.MODE_BLOCK, "duration": -1}),
					effect("Cue", {"repeat": -1}),
					effect("Wait", {"start": 0.1, "min_time": 5, "max_time": 5}),
				]
				var second := standing([attack({"id": "other"})], {"enter_at_health_ratio": 0.5})
				await stage([standing([timeline(effects)]), second], 60, {}, [hitbox()])
				await start("swipe")
				await at(0.5)
				check(hits.size() > 5 and cues.size() > 3 and where().x < -10)
				exit.call()
				var before := [hits.size(), cues.size(), roundi(where().x), false]
				await seconds(1.5)
				var is_live := is_open(boss.get_node("Hitbox"))
				check_eq([hits.size(), cues.size(), roundi(where().x), is_live], before)
				check(hit_boss() != BosskitHit.BLOCKED)
	)


func test_a_new_fighter_resumes_every_timeline_from_a_snapshot():
	await in_each_view(
		func():
			var effects := [
				effect("Wait", {"start": 0.2, "min_time": 0.2, "max_time": 0.6}),
				effect("Move", {"distance": 30, "height": 20}.merged(THROUGHOUT)),
				effect("Strike", ARC.merged({"beat": ACTIVE, "repeat": 4, "repeat_every": 0.2})),
			]
			var pulse := effect("Cue", {"repeat": -1, "repeat_every": 0.3})
			var phases := [standing([timeline(effects)], {"effects": [pulse]})]
			for time in [0.3, 1.1]:
				await stage(phases)
				await start("swipe")
				boss.run_effect(
					effect("Emit", {"hazard": effect("Hazard", {"damage": 9}), "start": 1.3})
				)
				await at(time)
				var snapshot: String = boss.save_state()
				var original := await course()
				await stage(phases)
				check_eq(boss.load_state(snapshot), OK)
				check_eq(await course(), original)
				check(9.0 in damages())
	)


func course() -> Array:
	hits.clear()
	cues.clear()
	var lines := []
	for _step in 20:
		await ticks(6)
		lines.append([boss.get_state_name(), where().round(), damages(), cues.size()])
	return lines


func test_the_expanded_copy_of_each_kind_fights_the_same():
	for next in View.values():
		for kind in KINDS:
			var courses := []
			var preset := attack_of(kind)
			for it in [preset, preset.expand()]:
				await begin(next)
				await stage([phase({"attacks": [it]})], 100, {}, [hitbox()])
				boss.take_damage(10)
				await start(kind)
				courses.append([await course(), boss.health, boss.get_hazard_count()])
			check(courses[0] == courses[1], "%s differs in %s" % [kind, VIEW_NAMES[next]])
			check_eq(preset.expand().kind, AttackDef.KIND_TIMELINE)


func test_effects_survive_saving():
	var shot := effect(
		"Emit", {"hazard": effect("Hazard", {"tags": ["é"]}), "only_if": "health < 0.5"}
	)
	check_eq(ResourceSaver.save(timeline([null, shot]), "user://timeline.tres"), OK)
	var loaded = ResourceLoader.load("user://timeline.tres", "", ResourceLoader.CACHE_MODE_IGNORE)
	check_eq([loaded.effects[0], loaded.effects[1].only_if], [null, "health < 0.5"])
	check_eq(loaded.effects[1].hazard.tags[0], "é")


func test_an_edit_to_an_effect_or_its_hazard_reaches_the_next_attack():
	await begin(View.SIDE)
	var shot := effect("Emit", {"hazard": effect("Hazard")})
	await perform(timeline([shot]))
	for edit in [func(): shot.hazard.damage = 2, func(): shot.repeat = 2]:
		await finish()
		edit.call()
		await start("swipe")
	await finish()
	check_eq(damages(), [1.0, 2.0, 2.0, 2.0])


func test_a_warning_names_the_effect_and_the_fix():
	var mistakes := {
		"Lower `start`": effect("Cue", {"start": 2}),
		"Give it a BosskitHazard": effect("Emit"),
		"Add a marker": effect("Move", {"goal": BosskitMove.GOAL_ANCHOR, "teleport": true}),
		"Set that track": effect("Move", {"goal": BosskitMove.GOAL_ROOT_MOTION, "duration": -1}),
		"Set `duration`": effect("Aim", {"turn_speed": 90}),
		"`mode` acts for only one tick": effect("Guard"),
		"`goal` acts for only one tick": effect("Move"),
		"Raise `max_time`": effect("Wait", {"min_time": 3}),
		"between -1 and 1": effect("Adjust", {"amount": -20}),
		"Set `spread`": effect("Emit", {"hazard": effect("Hazard"), "count": 5}),
		"Set it to one of": effect("Adjust", {"meter": "rage"}),
		"Nowhere": effect("Strike", {"hitbox_path": "Nowhere"}),
		"Pick another beat": effect("Cue", {"beat": BosskitCue.BEAT_EACH_LOOP}),
		"Set it to between 1 and 1000": effect("Cue", {"repeat": 5000}),
	}
	for fix in mistakes:
		await begin(View.SIDE)
		add_hero(spot(60))
		boss = add_fighter([standing([timeline([effect("Cue"), mistakes[fix]])])])
		var problem := "".join(boss.get_problems())
		check("effects[1]" in problem and mistakes[fix].get_class() in problem, problem)
		await check_problem(boss, fix)


func test_the_inspector_shows_only_the_fields_that_apply():
	var shown := func(it: Resource) -> Array:
		var listed := it.get_property_list().filter(func(p): return p.usage & PROPERTY_USAGE_EDITOR)
		return listed.map(func(property): return property.name)
	var beam: Array = shown.call(effect("Strike", {"shape": BosskitStrike.SHAPE_BEAM}))
	check("width" in beam and not "hitbox_path" in beam and not "repeat_every" in beam)
	var root: Array = shown.call(effect("Move", {"goal": BosskitMove.GOAL_ROOT_MOTION}))
	check("stop_short" in root and not "distance" in root and not "anchors" in root)
	var own: Array = shown.call(timeline([]))
	check("effects" in own and not "damage" in own and not "hit_shape" in own)


func test_a_hold_only_pauses_a_phases_timeline():
	await begin(View.SIDE)
	var grab := effect("Strike", {"duration": -1, "hold_time": 0.3})
	await stage(
		[
			standing(
				[attack()], {"effects": [grab, effect("Cue", {"repeat": -1, "repeat_every": 1})]}
			)
		]
	)
	await seconds(3)
	check_eq(cues.size(), 3)


func test_a_phases_effects_wait_for_the_intro_and_do_not_restart_in_a_new_parent():
	await begin(View.SIDE)
	var effects := [effect("Adjust", {"amount": -0.1}), effect("Strike")]
	await stage([standing([attack()], {"effects": effects})], 60, {"intro_time": 1})
	await seconds(0.8)
	check_eq([boss.health, hits.size()], [40.0, 0])
	await seconds(0.4)
	remove_child(boss)
	add_child(boss)
	await seconds(0.4)
	check_eq([boss.health, hits.size()], [36.0, 1])


func test_with_no_aggro_only_a_guard_for_the_whole_phase_is_up():
	await begin(View.SIDE)
	for duration_and_outcome in [[0.5, BosskitHit.LANDED], [-1, BosskitHit.BLOCKED]]:
		var guard := {"mode": BosskitGuard.MODE_BLOCK, "duration": duration_and_outcome[0]}
		await stage(
			[standing([attack()], {"effects": [effect("Guard", guard)]})],
			900,
			{"aggro_radius": 100}
		)
		await seconds(1)
		check_eq(hit_boss(), duration_and_outcome[1])


func test_an_effect_that_a_signal_runs_reads_fresh_facts():
	await begin(View.SIDE)
	await stage([standing([attack()])], 60, {"auto_attack": true})
	boss.attack_started.connect(func(_it): boss.run_effect(effect("Cue", {"only_if": "on_floor"})))
	await until(boss, &"active")
	check_eq(cues.size(), 1)


func test_a_phases_hit_is_not_the_attacks():
	await begin(View.SIDE)
	var aura := effect("Strike", {"duration": -1, "rehit_interval": 0.1})
	await stage([standing([timeline([], {"cancel_if": "landed_hit"})], {"effects": [aura]})])
	await start("swipe")
	check_near(await finish(), 1.5, TICK)
