extends HazardCase
## Moves with hazards that players know from other fights, each built from resources alone.


func test_a_slam_sends_a_wave_along_the_floor_whatever_the_targets_height():
	for height_and_count in [[0, 1], [55, 1], [65, 0]]:
		await begin(View.SIDE)
		wall_at(900)
		var ahead := {"offset": Vector2(160, 0), "beat": ACTIVE}
		var wave := {"speed": 500, "on_floor": true, "length": 48, "sideways": true, "radius": 12}
		var effects := [
			effect("Strike", ahead.merged({"shape": BosskitStrike.SHAPE_CIRCLE, "radius": 40})),
			emit(wave, ahead.merged({"aim": BosskitEmit.AIM_FACING})),
		]
		await stage([standing([timeline(effects, beats(1, 0.2, 0.5))])], 682)
		hero.position.y = -height_and_count[0]
		await start("swipe")
		await at(2.45)
		check_times(hits, [2.0] if height_and_count[1] else [])
		await at(2.55)
		check_eq(places(), [])


func test_each_slam_drops_a_rock_that_can_be_struck_at_the_boss():
	await begin(View.SIDE)
	add_arena({}).bounds = Rect2(-400, -500, 800, 500)
	var rock := {"speed": 400, "reflectable": true, "reflect_damage": 8}
	rock.reflect_to = BosskitHazard.REFLECT_TO_AWAY
	var ceiling := {"origin": BosskitEmit.ORIGIN_ARENA, "height": 400, "scatter": 380, "angle": 90}
	var rocks := emit(rock, ceiling.merged({"beat": ACTIVE, "repeat": 8, "repeat_every": 0.35}))
	await stage([standing([timeline([rocks], beats(0.5, 2.8, 0.5))])], 3000)
	var dropped := marks_of(BosskitMark.SHOT)
	await start("swipe")
	await at(1.5)
	var struck: Node2D = bodies()[0]
	check_near(struck.position.y, -40, 7)
	struck.apply_hit(1, struck.position + Vector2(signf(struck.position.x) * 30, 25))
	await at(3.2)
	check_eq(boss.health, 32.0)
	var starts := dropped.filter(func(it): return it.place.y > 400).map(func(it): return it.place.x)
	check(starts.size() == 8 and starts.max() - starts.min() > 200, str(starts))


func test_a_blade_flies_out_at_head_height_and_curves_back_at_floor_height():
	await begin(View.SIDE)
	var turn := {"aim": BosskitAim.AIM_FACING, "angle": 180, "turn_speed": 1080, "duration": 0.2}
	var blade := {"speed": 740, "life": 2, "pierce": true, "rehit_interval": 0.5, "radius": 12}
	blade.effects = [effect("Aim", turn.merged({"start": 0.9}))]
	await fire([emit(blade, {"start": 0.7, "height": 50})], 300)
	var way := []
	await at(0.75)
	while places():
		way.append(places()[0])
		await ticks(1)
	check_near(way.map(func(it): return it.x).max(), 700, 5)
	check_near(way[0].y, 90, 0.1)
	check_near(way[-1].y, 12, 1)
	check_near(now(), 2.7, TICK)
	check_times(hits, [2.2], 0.1)


func test_three_harmless_marks_hang_over_the_boss_and_each_is_parried_once():
	await begin(View.SIDE)
	var parried := effect("Cue", {"cue": "parried", "only_if": "damage_taken > 0"})
	var mark := {"speed": 0, "life": 3, "harmless": true, "health": 0.1, "end_effects": [parried]}
	await fire([emit(mark, {"count": 3, "ring_radius": 60, "height": 120})], 300)
	await at(1)
	hero.position = Vector2(0, -140)
	var first: Node = bodies()[0]
	check_eq([first.take_damage(1), first.take_damage(1)], [BosskitHit.LANDED, BosskitHit.IGNORED])
	await at(2.9)
	check_eq(places(), [Vector3(60, 160, 0), Vector3(-60, 160, 0)])
	await at(3.1)
	check_eq([places(), hits, cues.size()], [[], [], 1])


func test_a_fireball_bursts_and_leaves_a_burning_patch():
	await begin(View.SPACE)
	var patch := {"speed": 0, "on_floor": true, "radius": 64, "pierce": true, "rehit_interval": 0.5}
	var fireball := {"speed": 640, "damage": 35, "end_effects": [emit(patch.merged({"damage": 3}))]}
	await fire([emit(fireball, {"aim": BosskitEmit.AIM_TARGET})], 346)
	await seconds(5)
	check_eq(damages(), [35.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0])
	check_eq(places(), [])
