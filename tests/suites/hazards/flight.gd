extends HazardCase
## Where hazards start, and how they fly among the engine's walls.

const BOUNCE := BosskitHazard.AT_WALL_BOUNCE
const WITH_HEIGHT := [View.SIDE, View.SPACE]


func test_a_spiral_turns_by_its_spin_and_keeps_its_spacing_between_ticks():
	var test := func():
		var values := {"spin": 30, "repeat": 4, "repeat_every": 0.005}
		await fire([emit({"speed": 600, "at_wall": BosskitHazard.AT_WALL_PASS}, values)])
		await at(0.5)
		var ways := places().map(func(it): return it - Vector3.UP * muzzle_height())
		check_eq(ways.size(), 4)
		for index in range(1, ways.size()):
			check_near(rad_to_deg(ways[0].angle_to(ways[index])), 30 * index, 0.01)
			check_near(ways[0].length() - ways[index].length(), 3 * index, 0.01)
	await in_each_view(test)


func test_jitter_stays_within_its_limits():
	var test := func():
		var values := {"count": 200, "angle_jitter": 20, "speed_jitter": 0.4}
		await fire([emit({"speed": 250, "at_wall": BosskitHazard.AT_WALL_PASS}, values)])
		await at(1.0)
		var ways := places().map(func(it): return it - Vector3.UP * muzzle_height())
		var lengths := ways.map(func(it): return it.length())
		check_near(lengths.min(), 155, 8)
		check_near(lengths.max(), 347, 10)
		check_near(ways.map(func(it): return rad_to_deg(it.angle_to(Vector3.RIGHT))).max(), 19, 1)
	await in_each_view(test)


func test_thousands_stay_inside_a_room_of_tiles():
	await begin(View.TOP_DOWN)
	var sides: Array[Rect2i] = [
		Rect2i(-20, -15, 40, 1), Rect2i(-20, 14, 40, 1), Rect2i(5, -4, 2, 2)
	]
	add_tiles(sides + ([Rect2i(-20, -15, 1, 30), Rect2i(19, -15, 1, 30)] as Array[Rect2i]))
	var numbers := {"speed": 400, "turn_rate": 70, "life": 20, "radius": 4, "at_wall": BOUNCE}
	await fire([emit(numbers, {"count": 1000, "spread": 360, "speed_jitter": 0.9, "repeat": 2})])
	await seconds(6)
	check(places().size() > 1980, "%d are left" % places().size())
	for rect_and_count in [
		[Rect2(-305, -225, 610, 450), places().size()], [Rect2(81, -63, 30, 30), 0]
	]:
		var holds := func(it): return rect_and_count[0].has_point(Vector2(it.x, it.z))
		check_eq(places().filter(holds).size(), rect_and_count[1])


func test_a_door_that_shuts_shields_from_thousands_and_one_that_opens_does_not():
	var test := func():
		var stream := {"count": 20, "spread": 4, "repeat": -1, "repeat_every": 0.02}
		var aimed := emit({"radius": 2}, stream.merged({"aim": BosskitEmit.AIM_TARGET}))
		await stage([standing([], {"effects": [aimed]})], 400)
		await seconds(1.5)
		var door := wall_at(360, 10)
		await seconds(0.2)
		check(not hits.is_empty())
		hits.clear()
		await seconds(1.5)
		check_eq(hits.size(), 0)
		door.free()
		await seconds(0.2)
		check(not hits.is_empty(), "they still end at the open door")
	await in_each_view(test)


func test_a_homing_hazard_follows_a_target_that_steps_aside():
	var test := func():
		for turn_speed in [20, 200]:
			var homing := effect("Aim", {"turn_speed": turn_speed, "duration": -1})
			await fire([emit({"speed": 200, "life": 3, "effects": [homing]})], 300)
			await at(0.2)
			hero.position = spot(300, 250) if view == View.TOP_DOWN else vec(300, -250)
			await seconds(3)
			check_eq(hits.size(), int(turn_speed == 200))
	await in_each_view(test)


func test_a_hazard_stops_and_aims_again():
	var test := func():
		var again := effect("Aim", {"start": 1.0})
		var numbers := {"speed": 200, "life": 3, "speed_curve": curve([1, 0, 0, 2, 2, 2, 2])}
		await fire([emit(numbers.merged({"effects": [again]}))], -200)
		await at(0.6)
		check_near(places()[0].x, 50, 0.5)
		await at(0.95)
		check_near(places()[0].x, 50, 0.5)
		await seconds(1.5)
		check_eq(hits.size(), 1)
	await in_each_view(test)


func test_a_hazard_with_gravity_bounces_back_to_its_height():
	var test := func():
		await fire([emit({"speed": 50, "gravity": 800, "at_wall": BOUNCE}, {"height": 60})])
		var heights := []
		await at(0.7)
		for _tick in 40:
			await ticks(1)
			heights.append(places()[0].y)
		check_near(heights.max(), 100, 1)
	await in_each_view(test, WITH_HEIGHT)


func test_a_wave_takes_steps_and_ends_at_a_wall_or_a_ledge():
	for each in WITH_HEIGHT:
		for has_wall in [true, false]:
			await begin(each, false)
			add_wall(Rect2(-100, 0, 500, 100))
			add_wall(Rect2(100, -12, 60, 12))
			if has_wall:
				wall_at(300)
			await fire([emit({"speed": 200, "on_floor": true})])
			var impacts := marks_of(BosskitMark.IMPACT)
			for time_and_height in [[0.3, 0], [0.65, 12], [1.2, 0]]:
				await at(time_and_height[0])
				check_near(places()[0].y, time_and_height[1], 0.1)
			await at(2.5)
			check_near(impacts[0].place.x, 300 if has_wall else 400, 1)


func test_a_wave_runs_along_a_one_way_platform_and_turns_at_its_ends():
	await begin(View.SIDE)
	add_tiles([Rect2i(-5, -10, 15, 1)], true)
	var wave := emit({"speed": 300, "on_floor": true, "at_wall": BOUNCE})
	await fire([wave], 3000, {"position": Vector2(0, -160)})
	for _tick in 200:
		await ticks(1)
		check(absf(places()[0].y - 160) < 0.1 and absf(places()[0].x - 40) < 121, str(places()))


func test_a_lob_with_a_speed_lands_where_that_takes_it():
	var test := func():
		await fire(
			[emit({"speed": 200, "arc_height": 100, "life": 1, "radius": 30}, {"start": 0.1})], 200
		)
		var warnings := marks_of(BosskitMark.TELEGRAPH)
		await finish()
		check_near(warnings[0].place.distance_to(Vector3(200, 0, 0)), 0, 0.1)
		check_times(hits, [1.1])
	await in_each_view(test)


func test_hazards_split_and_leave_trails():
	var test := func():
		var pool := emit(
			{"speed": 0, "pierce": true, "on_floor": true}, {"start": 0.1, "repeat": 4}
		)
		var shards := emit({"speed": 0}, {"count": 3, "ring_radius": 20, "start": 0.2})
		await fire([emit({"speed": 200, "life": 0.5, "effects": [pool], "end_effects": [shards]})])
		await at(0.6)
		var along := func(): return places().map(func(it): return roundi(it.x))
		check_eq(along.call(), [20, 40, 60, 80])
		await at(0.8)
		check_eq([along.call().size(), along.call()[4]], [7, 100])
	await in_each_view(test)


func test_a_follower_keeps_its_place_beside_the_fighter():
	var test := func():
		var dash := effect("Move", {"distance": 200, "start": 0.1, "duration": 0.5})
		await fire([emit({"speed": 0, "follows_owner": true}, {"offset": Vector2(50, 0)}), dash])
		for _tick in 45:
			await ticks(1)
			check_near(places()[0].x - where().x, 50, 0.01)
		check_near(where().x, 200, 1)
	await in_each_view(test)


func test_a_muzzle_mirrors_with_the_facing_wherever_it_hangs():
	var test := func():
		for holder in ["", "Rig/", "Sprite/"]:
			for side in [1, -1]:
				var muzzle: Node = with(marker(), {"name": "Muzzle", "position": vec(60, -10)})
				var sprite: Node = with(make("Sprite"), {"name": "Sprite"})
				var rig: Node = with(art(), {"name": "Rig"})
				var parts := [sprite, rig] + ([] if holder else [muzzle])
				if holder:
					(rig if holder == "Rig/" else sprite).add_child(muzzle)
				var shot := emit({"speed": 0}, {"muzzle_path": holder + "Muzzle", "start": 0.9})
				await fire([shot], side * 500, {}, parts)
				await at(1.0)
				check_near(places()[0].x, side * 60, 0.1)
				check_eq(Array(boss.get_problems()), [])
	await in_each_view(test)


func test_a_muzzle_is_where_the_clip_has_it_on_that_very_tick():
	await begin(View.SIDE)
	var clip := Animation.new()
	clip.length = 1.5
	var track := clip.add_track(Animation.TYPE_VALUE)
	clip.track_set_path(track, "Rig/Muzzle:position")
	clip.value_track_set_update_mode(track, Animation.UPDATE_DISCRETE)
	clip.track_insert_key(track, 0, Vector2(-30, -90))
	clip.track_insert_key(track, 0.499, Vector2(70, -20))
	var player := animation_player()
	player.get_animation_library("").add_animation("throw", clip)
	var rig: Node = with(art(), {"name": "Rig"})
	rig.add_child(with(marker(), {"name": "Muzzle"}))
	var shot := emit({"speed": 0}, {"muzzle_path": "Rig/Muzzle", "beat": ACTIVE})
	await perform(timeline([shot], {"animation": "throw"}), 500, {}, [rig, marker(), player])
	await at(0.7)
	check_eq(places(), [Vector3(70, 20, 0)])


func test_a_muzzle_on_a_bone_is_where_the_clip_has_that_on_that_very_tick():
	await begin(View.SPACE)
	var clip := Animation.new()
	clip.length = 1.5
	var track := clip.add_track(Animation.TYPE_POSITION_3D)
	clip.track_set_path(track, "Rig:hand")
	clip.track_set_interpolation_type(track, Animation.INTERPOLATION_NEAREST)
	clip.position_track_insert_key(track, 0, vec(-30, -90))
	clip.position_track_insert_key(track, 0.499, vec(70, -20))
	var player := animation_player()
	player.get_animation_library("").add_animation("throw", clip)
	var rig: Skeleton3D = with(Skeleton3D.new(), {"name": "Rig"})
	rig.add_bone("hand")
	var hand: Node = with(BoneAttachment3D.new(), {"name": "Hand", "bone_name": "hand"})
	rig.add_child(hand)
	hand.add_child(with(marker(), {"name": "Muzzle"}))
	var shot := emit({"speed": 0}, {"muzzle_path": "Rig/Hand/Muzzle", "beat": ACTIVE})
	await perform(timeline([shot], {"animation": "throw"}), 500, {}, [rig, marker(), player])
	await at(0.7)
	check_near(places()[0].distance_to(Vector3(70, 20, 0)), 0, 0.1)


func test_a_muzzle_beyond_a_wall_fires_from_the_wall():
	var test := func():
		wall_at(40, 4)
		var muzzle: Node = with(marker(), {"name": "Muzzle", "position": vec(80, -20)})
		var shot := emit({}, {"muzzle_path": "Muzzle", "aim": BosskitEmit.AIM_TARGET, "start": 0.4})
		await fire([shot], 200, {}, [muzzle])
		var shots := marks_of(BosskitMark.SHOT)
		await finish()
		check_near(shots[0].place.x, 39, 0.5)
		check_eq(hits, [])
	await in_each_view(test)


func test_nested_hazards_go_on_the_same_after_a_snapshot():
	var test := func():
		wall_at(200)
		var sparks := emit({"at_wall": BOUNCE}, {"angle_jitter": 180, "count": 30, "repeat": -1})
		var homing := effect("Aim", {"turn_speed": 60, "duration": -1})
		await fire([emit({"speed": 90, "life": 1, "effects": [sparks, homing]})], -900)
		await at(0.45)
		var saved: String = boss.save_state()
		await seconds(1)
		var expected := places()
		check_eq(boss.load_state(saved), OK)
		await seconds(1)
		check(expected.size() > 250 and places() == expected)
	await in_each_view(test)


func test_a_saved_shot_flies_on_after_its_speed_has_been_lowered():
	await begin(View.TOP_DOWN)
	var shot := emit({})
	await fire([shot])
	await at(1.4)
	var saved: String = boss.save_state()
	var was: Vector3 = places()[0]
	shot.hazard.speed = 100
	check_eq(boss.load_state(saved), OK)
	await seconds(1)
	check_near(places()[0].x - was.x, 100, 2)
