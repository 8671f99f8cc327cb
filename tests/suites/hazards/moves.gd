extends HazardCase
## Moves with hazards that players know from other fights, each built from resources alone.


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


func test_a_fireball_bursts_and_leaves_a_burning_patch():
	await begin(View.SPACE)
	var patch := {"speed": 0, "on_floor": true, "radius": 64, "pierce": true, "rehit_interval": 0.5}
	var fireball := {"speed": 640, "damage": 35, "end_effects": [emit(patch.merged({"damage": 3}))]}
	await fire([emit(fireball, {"aim": BosskitEmit.AIM_TARGET})], 346)
	await seconds(5)
	check_eq(damages(), [35.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0])
	check_eq(places(), [])
