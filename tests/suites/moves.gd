extends EffectCase
## Moves that players know from other fights, each built from resources alone. The gallery has more.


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
