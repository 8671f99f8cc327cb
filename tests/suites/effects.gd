extends EffectCase
## Each effect in each view.

const THROUGHOUT := {"beat": ACTIVE, "duration": -1}
const ARC := {"shape": BosskitStrike.SHAPE_ARC}


func test_each_repeat_of_a_strike_hits_once_and_carries_its_tags():
	await in_each_view(
		func():
			var when := {"start": 0.2, "duration": 0.2, "repeat": 3, "repeat_every": 0.4}
			var cut := ARC.merged({"damage": 4, "tags": ["unblockable"]})
			await perform(timeline([effect("Strike", cut.merged(when))]))
			check_near(await finish(), 1.5, TICK)
			check_times(hits, [0.2, 0.6, 1.0])
			check_eq([damages(), Array(hits[0].hit.tags)], [[4.0, 4.0, 4.0], ["unblockable"]])
			check_near(measure(hits[0].hit.point).x, 60, 10.1)
	)


func test_a_kind_adds_its_effects_to_its_own():
	await in_each_view(
		func():
			var wave := effect("Emit", {"hazard": effect("Hazard", {"damage": 5}), "beat": RECOVER})
			await perform(timeline([wave], {"kind": AttackDef.KIND_MELEE}))
			await finish()
			check_eq(damages(), [1.0, 5.0])
	)


func test_effects_follow_the_phases_scales():
	await in_each_view(
		func():
			var marks := [0.25, 0.75, 1.25].map(func(time): return effect("Cue", {"start": time}))
			await stage([standing([timeline(marks)], {"windup_scale": 2, "recover_scale": 0.4})])
			await start("swipe")
			await finish()
			check_times(cues, [0.5, 1.25, 1.6])
	)


func test_a_move_goes_to_each_goal():
	var goals := {
		BosskitMove.GOAL_FORWARD: 64,
		BosskitMove.GOAL_BACK: -64,
		BosskitMove.GOAL_TARGET: 200,
		BosskitMove.GOAL_BEHIND_TARGET: 264,
		BosskitMove.GOAL_ANCHOR: -300,
	}
	await in_each_view(
		func():
			add_arena({"far": spot(-300)})
			for goal in goals:
				for how in [{}, {"height": 80}, {"teleport": true}]:
					var move := effect("Move", THROUGHOUT.merged({"goal": goal}).merged(how))
					await perform(timeline([move], beats(0.1, 0.3, 0.1)), 200)
					await finish()
					var miss := where().distance_to(Vector3(goals[goal], 0, 0))
					check(miss < 1, "goal %d with %s ended at %s" % [goal, how, where()])
	)


func test_a_move_stops_at_a_wall_unless_it_goes_through_walls():
	await in_each_view(
		func():
			add_wall(Rect2(100, -300, 40, 600))
			for through in [false, true]:
				var dash := THROUGHOUT.merged({"distance": 300, "through_walls": through})
				await perform(timeline([effect("Move", dash)]))
				await at(1.1)
				check_near(where().x, 300 if through else 80, 1)
	)


func test_a_move_keeps_out_of_a_pit():
	for next in [View.SIDE, View.SPACE]:
		await begin(next, false)
		add_wall(Rect2(-200, 0, 350, 100))
		for how in [{}, {"height": 60}, {"teleport": true}, {"speed": 900}]:
			await perform(
				timeline([effect("Move", THROUGHOUT.merged({"distance": 300}).merged(how))])
			)
			await finish()
			check(boss.is_on_floor() and where().x < 171, "%s ended at %s" % [how, where()])


func test_an_aim_turns_at_its_speed_and_then_locks():
	await in_each_view(
		func():
			await perform(timeline([effect("Aim", {"duration": 0.5, "turn_speed": 120})]), 200)
			hero.position = spot(0, 200)
			await at(0.25)
			check_near(turned(), 30, 3)
			await at(1.4)
			check_near(turned(), 60, 3),
		[View.TOP_DOWN, View.SPACE]
	)


func test_a_wait_lasts_until_its_condition_holds_within_its_limits():
	await in_each_view(
		func():
			var hold := {"start": 0.3, "min_time": 0.4, "max_time": 1.0, "until": "distance < 100"}
			for comes_and_waits in [[0.1, 0.4], [1.0, 0.7], [1.4, 1.0]]:
				await perform(
					timeline([effect("Wait", hold), effect("Cue", {"beat": ACTIVE})]), 300
				)
				await at(comes_and_waits[0])
				hero.position = spot(50)
				await finish()
				check_times(cues, [0.5 + comes_and_waits[1]], 2 * TICK)
	)


func test_each_guard_gives_its_answer():
	var answers := {
		BosskitGuard.MODE_ARMOR: [BosskitHit.LANDED, 39.0, 0],
		BosskitGuard.MODE_BLOCK: [BosskitHit.BLOCKED, 40.0, 1],
		BosskitGuard.MODE_PARRY: [BosskitHit.PARRIED, 40.0, 1],
		BosskitGuard.MODE_INVULNERABLE: [BosskitHit.IGNORED, 40.0, 0],
	}
	await in_each_view(
		func():
			for mode in answers:
				var front := {"mode": mode, "half_angle": 70, "damage_multiplier": 0.25}
				var guarded := timeline([effect("Guard", front.merged({"duration": -1}))])
				await perform(guarded, 60, {"stagger_time": 0.5})
				var reports := record(boss.hit_guarded)
				await at(0.2)
				check_eq([hit_boss(4), boss.health, reports.size()], answers[mode])
				check_eq(boss.get_state_name(), &"windup")
				check_eq([hit_boss(4, -50), boss.get_state_name()], [BosskitHit.LANDED, &"stagger"])
				check_eq(hit_boss(4), BosskitHit.LANDED)
	)


func test_guards_with_tags_give_a_weakness_that_weapons_can_use():
	await in_each_view(
		func():
			var weakness := {"tags": ["fire"], "damage_multiplier": 3, "duration": -1}
			var shell := {"mode": BosskitGuard.MODE_BLOCK, "duration": -1}
			var guards := {"effects": [effect("Guard", weakness), effect("Guard", shell)]}
			await stage([standing([attack()], guards)], 60, {}, [hurtbox(body_rect(40, 80))])
			check_eq(
				[hit_boss(2), hit_boss(2, 50, ["ice"])], [BosskitHit.BLOCKED, BosskitHit.BLOCKED]
			)
			var torch := weapon(Rect2(0, -15, 30, 10), 2)
			torch.set_meta("tags", ["fire"])
			add_child(torch)
			await ticks(5)
			check_eq(boss.health, 34.0)
	)


func test_an_adjust_changes_health_for_good_and_a_multiplier_for_a_while():
	await in_each_view(
		func():
			var effects := [
				effect("Adjust", {"amount": -0.25}),
				effect("Adjust", {"meter": "damage_multiplier", "amount": 1, "duration": 0.5}),
				effect("Strike", ARC.merged({"start": 0.3, "repeat": 2, "repeat_every": 0.5})),
			]
			await perform(timeline(effects))
			await finish()
			check_eq([boss.health, damages(), boss.damage_multiplier], [30.0, [2.0, 1.0], 1.0])
	)


func test_a_cue_plays_its_sound_and_shows_its_scene_for_its_duration():
	await in_each_view(
		func():
			var scene := PackedScene.new()
			var sparks: Node = with(make("Marker"), {"name": "Sparks"})
			scene.pack(sparks)
			sparks.free()
			var sound := AudioStreamGenerator.new()
			var roar := {"cue": "roar", "scene": scene, "sound": sound}
			await perform(timeline([effect("Cue", roar.merged(THROUGHOUT))]))
			await at(0.7)
			check(boss.find_child("Sparks", true, false) != null)
			var kind := "AudioStreamPlayer3D" if is_3d else "AudioStreamPlayer2D"
			var speakers := boss.find_children("*", kind, true, false)
			check_eq(speakers.map(func(it): return it.stream), [sound])
			await at(1.1)
			check_eq([boss.find_children("Sparks", "", true, false), cues[0].cue], [[], &"roar"])
			check_times(cues, [0.5])
	)


func test_a_summon_places_decoys():
	await in_each_view(
		func():
			await perform(
				timeline([effect("Summon", {"count": 2, "life": 1, "beat": ACTIVE})]), 300
			)
			await at(1.2)
			check_eq(boss.get_hazard_count(), 2)
			await at(1.6)
			check_eq(boss.get_hazard_count(), 0)
	)


func test_a_wait_does_not_bring_back_repeats_whose_beat_is_over():
	await begin(View.SIDE)
	var cuts := effect("Strike", ARC.merged({"beat": ACTIVE, "repeat": -1, "repeat_every": 0.2}))
	for start in [0.0, 0.1]:
		var rest := effect("Wait", {"beat": RECOVER, "start": start, "min_time": 1, "max_time": 1})
		await perform(timeline([cuts, rest]))
		await finish()
		check_times(hits, [0.5, 0.7, 0.9])


func test_a_dash_goes_on_at_its_own_pace_after_a_hold():
	await begin(View.SIDE)
	var dash := effect("Move", THROUGHOUT.merged({"distance": 400}))
	await perform(timeline([dash, effect("Strike", THROUGHOUT.merged({"hold_time": 0.3}))]))
	for _tick in 100:
		var before := where().x
		await ticks(1)
		check(where().x - before < 27, "it jumped from %s to %s" % [before, where().x])
	check_near(where().x, 400, 1)


func test_a_move_that_a_wall_stops_has_not_arrived():
	await begin(View.SIDE)
	add_wall(Rect2(200, -300, 40, 600))
	for distance_and_cues in [[100, 1], [400, 0]]:
		var dash := effect("Move", THROUGHOUT.merged({"distance": distance_and_cues[0]}))
		await perform(timeline([dash, effect("Cue", {"start": 1.2, "only_if": "arrived"})]))
		await finish()
		check_eq(cues.size(), distance_and_cues[1])


func test_a_move_behind_a_target_on_a_narrow_platform_stays_on_it():
	await begin(View.SIDE)
	add_wall(Rect2(120, -150, 100, 10))
	var behind := {"goal": BosskitMove.GOAL_BEHIND_TARGET, "teleport": true, "beat": ACTIVE}
	await perform(timeline([effect("Move", behind)]))
	hero.position = Vector2(200, -150)
	await finish()
	check_near(where().y, 150, 1)
