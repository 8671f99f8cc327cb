extends HazardCase
## Whom hazards hit and how often, their own effects, and their limits.

const POOL := {"speed": 0, "on_floor": true, "radius": 50, "pierce": true, "rehit_interval": 0.5}
const AT_TARGET := {"origin": BosskitEmit.ORIGIN_TARGET}
const AIMED := {"aim": BosskitEmit.AIM_TARGET}


func test_overlapping_pools_of_one_resource_share_their_interval():
	var test := func():
		var fire_pool := hazard(POOL.merged({"life": 1.2}))
		var acid := hazard(POOL.merged({"life": 1.2, "damage": 2}))
		var later := AT_TARGET.merged({"start": 0.2})
		await fire([emit(fire_pool, AT_TARGET), emit(fire_pool, later), emit(acid, later)], 200)
		await seconds(2)
		check_times(hits.filter(func(it): return it.hit.damage == 1), [0.02, 0.52, 1.02])
		check_times(hits.filter(func(it): return it.hit.damage == 2), [0.22, 0.72, 1.22])
	await in_each_view(test)


func test_a_piercing_shot_hits_each_receiver_once():
	var test := func():
		await fire([emit({"pierce": true, "radius": 30})], 100)
		var second := add_target(spot(200))
		await seconds(1)
		check_eq([hits.size(), second.hits.size(), places().size()], [1, 1, 1])
	await in_each_view(test)


func test_a_fan_that_hits_once_spares_its_victim_the_rest():
	var test := func():
		for hits_once in [false, true]:
			await fire(
				[emit({}, AIMED.merged({"count": 5, "spread": 5, "hits_once": hits_once}))], 100
			)
			await seconds(0.5)
			check_eq(hits.size(), 1 if hits_once else 5)
	await in_each_view(test)


func test_a_ring_hits_once_as_its_rim_passes_and_spares_the_middle():
	var test := func():
		var ring := {
			"speed": 0, "on_floor": true, "radius": 60, "growth": 3000, "thickness": 8, "life": 0.4
		}
		for along_and_times in [[35, []], [670, [0.2]], [1400, []]]:
			await fire([emit(ring)], along_and_times[0])
			await seconds(0.6)
			check_times(hits, along_and_times[1])
	await in_each_view(test, [View.TOP_DOWN, View.SPACE])


func test_a_3d_ring_can_be_jumped():
	await begin(View.SPACE)
	await fire([emit({"speed": 0, "on_floor": true, "growth": 400, "thickness": 24})], 200)
	hero.position.y = 0.5
	await seconds(1)
	check_eq(hits, [])


func test_a_laser_warns_of_its_line_sweeps_and_stops_at_walls():
	var test := func():
		var laser := {"speed": 0, "length": 600, "radius": 25, "warn_time": 0.4, "life": 0.3}
		for has_wall in [false, true]:
			if has_wall:
				wall_at(300)
			await fire([emit(laser, {"start": 0.1})], 500)
			var warnings := marks_of(BosskitMark.TELEGRAPH)
			var beams := marks_of(BosskitMark.BEAM)
			await at(0.3)
			check_eq(is_marked(warnings, hero.position + vec(0, -muzzle_height())), not has_wall)
			await at(0.7)
			check_times(hits, [] if has_wall else [0.5])
			check_near(measure(beams[0].mark.reach).x, 299 if has_wall else 600, 0.1)
	await in_each_view(test)


func test_a_fast_thin_laser_cannot_turn_past_the_player():
	await begin(View.TOP_DOWN)
	var laser := {"speed": 0, "length": 600, "radius": 2, "turn_rate": 700, "life": 0.4}
	await fire([emit(laser, {"angle": -100})], 550)
	await finish()
	check_eq(hits.size(), 1)


func test_a_wall_of_fire_hits_across_its_length():
	var test := func():
		for across in [90, 140]:
			await fire(
				[emit({"length": 200, "sideways": true, "radius": 6, "on_floor": true})], 300
			)
			hero.position = spot(300, across)
			await seconds(1.2)
			check_eq(hits.size(), int(across == 90))
	await in_each_view(test, [View.TOP_DOWN, View.SPACE])


func test_the_warning_of_a_curve_covers_its_flight_and_no_more():
	var test := func():
		wall_at(160)
		var numbers := {"speed": 200, "turn_rate": -50, "warn_time": 0.5, "life": 2, "radius": 8}
		await fire(
			[emit(numbers.merged({"at_wall": BosskitHazard.AT_WALL_BOUNCE}), {"start": 0.1})]
		)
		var warnings := marks_of(BosskitMark.TELEGRAPH)
		await at(0.4)
		check(not is_marked(warnings, vec(140, -muzzle_height())))
		await at(0.65)
		while places():
			check(
				is_marked(warnings, boss.get_hazard_positions()[0]), "%s is not marked" % places()
			)
			await ticks(3)
	await in_each_view(test)


func test_an_arc_hits_on_its_way_only_below_its_hit_height():
	await begin(View.TOP_DOWN)
	var glob := {"speed": 400, "arc_height": 100, "life": 1, "hit_height": 40, "radius": 6}
	for along_and_count in [[40, 1], [200, 0], [370, 1]]:
		await fire([emit(glob)], along_and_count[0])
		await finish()
		check_eq(hits.size(), along_and_count[1])


func test_end_effects_know_why_the_hazard_ended():
	var test := func():
		var ends := ["landed_hit", "at_wall", "not (landed_hit or at_wall)"]
		var effects := ends.map(func(it): return effect("Cue", {"cue": it, "only_if": it}))
		wall_at(-200)
		for index in 3:
			var turn: int = [0, 180, 0][index] + (90 if is_3d else 0)
			var shot := emit({"life": 1, "radius": 25, "end_effects": effects}, {"angle": turn})
			await fire([shot], 200 if index == 0 else 3000)
			await finish()
			check_eq(cues.map(func(it): return it.cue), [StringName(ends[index])])
	await in_each_view(test)


func test_a_harmless_mine_with_a_fuse_goes_off_when_the_player_comes_near():
	var test := func():
		var blast := {"shape": BosskitStrike.SHAPE_CIRCLE, "radius": 90, "damage": 7, "start": 0.3}
		var mine := {"speed": 0, "harmless": true, "life": -1, "end_if": "distance < 60"}
		mine.end_effects = [effect("Strike", blast)]
		await fire([emit(mine, {"offset": Vector2(200, 0)})], 400)
		await at(2)
		hero.position = spot(200)
		await seconds(1)
		check_times(hits, [2.3], 2 * TICK)
		check_eq([damages(), places()], [[7.0], []])
	await in_each_view(test)


func test_the_sound_and_the_scene_of_a_hazards_cue_stay_where_it_was():
	var test := func():
		var scene := PackedScene.new()
		var sparks: Node = with(marker(), {"name": "Sparks"})
		scene.pack(sparks)
		sparks.free()
		await fire(
			[emit({"speed": 200, "life": 0.5, "end_effects": [effect("Cue", {"scene": scene})]})]
		)
		await at(0.6)
		boss.position = spot(-300)
		check_near(where(boss.find_child("Sparks", true, false)).x, 100, 0.1)
	await in_each_view(test)


func test_a_shot_that_hurts_its_owner_does_so_only_on_its_way_back():
	var test := func():
		await fire([emit({"speed": 400, "acceleration": -800, "hurts_owner": true, "damage": 5})])
		await at(0.8)
		check_eq(boss.health, 40.0)
		await at(1.1)
		check_eq([boss.health, boss.get_state_name(), places()], [35.0, &"stagger", []])
	await in_each_view(test)


func test_clearing_runs_no_end_effects():
	await begin(View.SIDE)
	await fire([emit({"end_effects": [emit({}), effect("Cue", {"cue": "end"})]})])
	await at(0.2)
	boss.clear_hazards()
	await seconds(5)
	check_eq([cues, boss.get_hazard_count()], [[], 0])


func test_the_limit_on_hazards_is_one_warning():
	await begin(View.TOP_DOWN)
	expect_log("it has 10000 hazards, which is the limit")
	var rings := {"count": 1000, "spread": 360, "repeat": -1, "repeat_every": 0.001}
	await fire([emit({"effects": [emit({}, rings)]}, rings)])
	await at(0.2)
	check_eq(boss.get_hazard_count(), 10000)


func test_a_hazard_that_is_nested_in_itself_is_cut_off():
	await begin(View.TOP_DOWN)
	var endless := hazard({"life": 0.1})
	var again := emit(endless, {"count": 2, "spread": 90})
	endless.end_effects = [again]
	again.count = 3
	await fire([emit(endless)])
	check_problem(boss, "`hazard.end_effects[0]`, a BosskitEmit, `hazard` is nested in itself")
	await at(0.3)
	check_eq(places(), [])
	endless.end_effects = []


func test_hazards_that_share_hazards_many_times_over_are_cut_off():
	await begin(View.TOP_DOWN)
	var inner := hazard()
	for _depth in 7:
		var shared := emit(inner)
		inner = hazard({"end_effects": range(100).map(func(_it): return shared)})
	var fighter: Node = with(make("Boss"), {"phases": [standing([timeline([emit(inner)])])]})
	check(Array(fighter.get_problems()).any(func(it): return "among more than 256 others" in it))
	fighter.free()


func test_an_edit_to_a_nested_hazard_takes_effect():
	await begin(View.TOP_DOWN)
	var inner := hazard({"speed": 100, "speed_curve": curve([1, 1])})
	await fire([emit({"life": 0, "end_effects": [emit(inner)]})])
	await finish()
	boss.clear_hazards()
	inner.speed_curve.set_point_value(0, 0)
	inner.speed_curve.set_point_value(1, 0)
	await start("swipe")
	await finish()
	check_eq(places(), [Vector3.ZERO])
