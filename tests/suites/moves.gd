extends EffectCase
## Moves that players know from other fights, each built from resources alone. The gallery has more.


func test_a_tantrum_in_the_middle_of_the_arena_opens_a_later_phase():
	await begin(View.SIDE)
	var in_turn := {"aim": BosskitAim.AIM_FIXED, "beat": ACTIVE, "repeat": 4, "repeat_every": 0.7}
	var jump := {"goal": BosskitMove.GOAL_ARENA, "height": 150, "beat": WINDUP, "duration": -1}
	var slam := {"shape": BosskitStrike.SHAPE_CIRCLE, "radius": 60, "offset": Vector2(120, 0)}
	var effects := [
		effect("Move", jump),
		effect("Aim", in_turn.merged({"angle": 180})),
		effect("Aim", in_turn.merged({"start": 0.35})),
		effect("Strike", slam.merged({"beat": ACTIVE, "repeat": 8, "repeat_every": 0.35})),
	]
	var tantrum := timeline(effects, beats(0.8, 2.8, 0.5).merged({"reach": 2000}))
	var later := standing([attack({"id": "other"})], {"enter_at_health_ratio": 0.5})
	later.opening_attack = tantrum
	add_arena({}).bounds = Rect2(-100, -400, 800, 400)
	await stage([standing([attack({"id": "first"})]), later], 420, {"auto_attack": true})
	var slams := marks_of(BosskitMark.IMPACT)
	boss.take_damage(25)
	await until(boss, &"windup")
	await finish()
	check_near(where().x, 300, 1)
	check_times(slams, range(8).map(func(index): return 0.8 + 0.35 * index))
	var sides := slams.map(func(it): return roundi(it.place.x - 300))
	check_eq(sides, [-120, 120, -120, 120, -120, 120, -120, 120])
	check_eq(damages(), [1.0, 1.0, 1.0, 1.0])


func test_a_dash_across_the_floor_with_a_live_lance():
	await begin(View.SIDE)
	var effects := [
		effect("Move", {"goal": BosskitMove.GOAL_ANCHOR, "teleport": true}),
		effect("Aim", {"beat": WINDUP, "duration": 0.1}),
		effect("Move", {"speed": 1200, "beat": ACTIVE, "duration": -1}),
		effect("Strike", {"beat": ACTIVE, "duration": -1}),
	]
	add_arena({"left": Vector2(-450, 0), "right": Vector2(450, 0)})
	var lance := hitbox(Rect2(20, -30, 6, 4))
	await stage([standing([timeline(effects, beats(0.6, 0.75, 0.2))])], 60, {}, [lance])
	var ends := {}
	for round in 8:
		boss.position.x = 0
		await start("swipe")
		await at(0.55)
		var from := where().x
		ends[roundi(from)] = true
		await at(0.975)
		check_near(where().x, 0, 25)
		await finish()
		check_near(where().x, -from, 1)
		check_eq(hits.size(), round + 1)
	check(ends.size() == 2 and ends.has_all([-450, 450]), "it started at %s" % ends)


func test_a_plunge_from_above_the_target():
	await begin(View.SIDE)
	var above := {"goal": BosskitMove.GOAL_TARGET, "teleport": true, "height": 300}
	var drop := {"goal": BosskitMove.GOAL_AIM, "speed": 1500, "beat": ACTIVE, "duration": -1}
	var effects := [
		effect("Move", above.merged({"ignores_gravity": true, "beat": WINDUP, "duration": -1})),
		effect("Aim", {"aim": BosskitAim.AIM_FIXED, "angle": 90}),
		effect("Move", drop),
		effect("Strike", {"beat": ACTIVE, "duration": -1}),
	]
	var point := hitbox(Rect2(-5, -10, 10, 10))
	await perform(timeline(effects, beats(0.5, 0.2, 0.6)), 250, {}, [point])
	for time_and_height in [[0.05, 300], [0.45, 300], [0.6, 150], [0.75, 0]]:
		await at(time_and_height[0])
		check_near(where().x, 250, 1)
		check_near(where().y, time_and_height[1], 26 if time_and_height[1] == 150 else 1)
	check_near(await finish(), 1.3, TICK)
	check_eq(damages(), [1.0])


func test_a_fighter_that_is_gone_between_its_attacks():
	await begin(View.SIDE)
	var gone := {"mode": BosskitGuard.MODE_HIDDEN, "duration": -1, "only_if": "not attacking"}
	var values := {"effects": [effect("Guard", gone)], "attack_cooldown": 0.6}
	await stage([standing([attack()], values)], 60, {"auto_attack": true})
	await until(boss, &"recover")
	check_eq([hit_boss(), boss.get_node("Art").is_visible_in_tree()], [BosskitHit.LANDED, true])
	await finish()
	var hidden := 1
	while boss.get_state_name() != &"windup":
		check_eq([hit_boss(), layers_in_world(boss)], [BosskitHit.IGNORED, 0])
		check(is_out_of_sight())
		hidden += 1
		await ticks(1)
	check_near(hidden / 60.0, 0.6, TICK)
	check_eq([hit_boss(), layers_in_world(boss), where().x], [BosskitHit.LANDED, BOSS_LAYER, 0.0])


func test_a_jump_of_random_height_with_blades_on_the_way_down():
	await begin(View.SIDE)
	var attacks := []
	for height in [100, 180, 260]:
		for count in [1, 2, 3]:
			var jump := {"distance": 0, "height": height, "beat": ACTIVE, "duration": -1}
			var blade := {"hazard": effect("Hazard", {"speed": 480, "damage": 3}), "beat": ACTIVE}
			var throws := blade.merged({"start": 0.65, "repeat": count, "repeat_every": 0.25})
			var values := beats(0.2, 1.2, 0.1).merged({"id": "%d_%d" % [height, count]})
			attacks.append(timeline([effect("Move", jump), effect("Emit", throws)], values))
	await stage([standing(attacks)], 300)
	for it in attacks:
		var count := int(it.id.get_slice("_", 1))
		var shots := marks_of(BosskitMark.SHOT)
		hits.clear()
		await start(it.id)
		await at(0.8)
		check_near(where().y, int(it.id.get_slice("_", 0)), 2)
		await finish()
		await seconds(1)
		check_times(shots, [0.85, 1.1, 1.35].slice(0, count))
		check_eq(damages(), [3.0, 3.0, 3.0].slice(0, count))
		check_near(where().length(), 0, 0.5)


func test_an_intro_in_which_the_bar_fills_with_a_tick_for_each_point():
	await begin(View.SIDE)
	var sound: AudioStreamPlayer = with(AudioStreamPlayer.new(), {"stream": AudioStreamWAV.new()})
	var bar = with(
		BosskitHealthBar.new(), {"fills_in_intro": true, "step": 1, "boss_path": ^"../Boss"}
	)
	add_hero(spot(60))
	boss = add_fighter([standing([attack()])], {"max_health": 28, "intro_time": 2})
	for node: Node in [sound, bar]:
		add_child(node)
	await ticks(2)
	# The editor can make this connection, with no script.
	bar.value_changed.connect(sound.play.unbind(1))
	var points := record(bar.value_changed)
	for look in [1, 2, 3]:
		await seconds(0.6)
		check_near(bar.value, 28 * 0.3 * look, 1.0)
		check_eq(hit_boss(), BosskitHit.IGNORED)
	await seconds(0.25)
	check_eq(points.map(roundi), range(1, 29))
	check_eq(hit_boss(), BosskitHit.LANDED)


func test_a_lunge_through_the_target():
	await begin(View.TOP_DOWN)
	var body := {"shape": BosskitStrike.SHAPE_CIRCLE, "radius": 8, "damage": 13}
	var effects := [
		effect("Move", {"distance": 400, "beat": ACTIVE, "duration": -1}),
		effect("Strike", body.merged({"beat": ACTIVE, "duration": -1})),
	]
	await perform(timeline(effects, beats(0.7, 0.3, 1.2)), 200)
	await at(0.68)
	check_eq(where(), Vector3.ZERO)
	await at(1.02)
	check_near(where().x, 400, 0.5)
	check_near(await finish(), 2.2, TICK)
	check_eq(damages(), [13.0])
	check_times(hits, [0.7 + 0.3 * 182 / 400], 2 * TICK)


func test_a_drop_from_the_sky():
	await begin(View.TOP_DOWN)
	var gone := effect("Guard", {"mode": BosskitGuard.MODE_HIDDEN, "beat": ACTIVE, "duration": -1})
	var leap := {"kind": AttackDef.KIND_LEAP, "blast_radius": 70}
	await stage([standing([timeline([gone], leap.merged(beats(0.5, 1.5, 0.5)))])], 300)
	var circles := marks_of(BosskitMark.TELEGRAPH)
	await start("swipe")
	await at(0.6)
	hero.position = spot(300, 60)
	await at(1.9)
	check(is_out_of_sight())
	check_eq(hit_boss(), BosskitHit.IGNORED)
	check_eq([circles[0].mark.position, circles[0].mark.radius], [spot(300), 70.0])
	await at(2.1)
	check_eq(
		[where(), hit_boss(), is_out_of_sight()], [Vector3(300, 0, 0), BosskitHit.LANDED, false]
	)
	check_times(hits, [2.0])


func test_two_half_turns_with_a_long_tail():
	await begin(View.SPACE)
	var twice := {"beat": ACTIVE, "duration": 0.9, "repeat": 2, "repeat_every": 0.9}
	var turn := {"aim": BosskitAim.AIM_FACING, "angle": 180, "turn_speed": 200}
	var effects := [
		effect("Aim", turn.merged(twice)),
		effect("Strike", twice.merged({"hitbox_path": "Tail", "damage": 20})),
	]
	var spin := timeline(effects, beats(0.5, 1.8, 0.5).merged({"faces_target": false}))
	await stage([standing([spin])], 100, {}, [hitbox(Rect2(-192, -30, 172, 6), "Tail")])
	await start("swipe")
	hero.position = spot(0, 180)
	await at(1.35)
	check_near(turned(), 170, 4)
	await at(1.4)
	hero.position = spot(0, -180)
	await at(2.7)
	check_near(turned(), 0, 1)
	await finish()
	check_eq(damages(), [20.0, 20.0])
	check_times(hits, [0.95, 1.85], 0.08)


func is_out_of_sight() -> bool:
	var sprite: Sprite2D = boss.get_node("Art")
	return not sprite.is_visible_in_tree() or sprite.self_modulate.a * sprite.modulate.a == 0.0
