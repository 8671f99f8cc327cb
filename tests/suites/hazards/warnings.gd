extends HazardCase
## A warning covers all that its hazards then pass through.

const RELEASE := {"beat": ACTIVE}


## Fires `it`, and checks that its hazards stay for `time` seconds in what was marked just before.
func check_covered(it: BosskitEmit, time: float) -> void:
	await stage([standing([timeline([it], {"reach": 1})])], -3000)
	var telegraphs := marks_of(BosskitMark.TELEGRAPH)
	await start("swipe")
	await at(0.45)
	var outlines := telegraphs.map(func(mark): return mark.mark.outline)
	var outside := []
	await at(0.55)
	check(not places().is_empty())
	for _tick in roundi(time / TICK):
		for place in boss.get_hazard_positions():
			if not outlines.any(func(line): return Geometry2D.is_point_in_polygon(place, line)):
				outside.append(place)
		await ticks(1)
	check_eq(outside.slice(0, 3), [])


func test_a_waves_lane_goes_over_a_hill():
	await begin(View.SIDE)
	add_hill()
	await check_covered(emit({"on_floor": true, "radius": 4, "life": 2}, RELEASE), 2)
	await check_covered(emit({"on_floor": true, "radius": 4, "life": 2, "warn_time": 0.5}), 2)


func test_the_repeats_of_a_spin_are_all_marked():
	await begin(View.TOP_DOWN)
	for repeat_and_spin in [[4, 30], [24, -5], [24, 50]]:
		var values := {
			"repeat": repeat_and_spin[0], "repeat_every": 0.02, "spin": repeat_and_spin[1]
		}
		await check_covered(emit({"life": 1}, values.merged(RELEASE)), 1.5)


func test_a_dense_fan_is_marked_whatever_its_straight_shots_do():
	await begin(View.TOP_DOWN)
	for numbers in [{"acceleration": 50}, {"growth": 2}, {"end_effects": [effect("Cue")]}]:
		await check_covered(emit(numbers, RELEASE.merged({"count": 20, "spread": 90})), 4)


func test_a_random_fan_is_marked_as_wide_as_its_shots():
	await begin(View.TOP_DOWN)
	await stage(
		[standing([timeline([emit({"radius": 24}, RELEASE.merged({"angle_jitter": 1}))])])], 3000
	)
	var telegraphs := marks_of(BosskitMark.TELEGRAPH)
	await start("swipe")
	await at(0.3)
	check_eq(
		[-30, -25, 25, 30].map(func(y): return is_marked(telegraphs, Vector2(200, y))),
		[false, true, true, false]
	)


func test_a_curve_that_never_ends_keeps_to_its_lane():
	await begin(View.TOP_DOWN)
	await check_covered(emit({"turn_rate": 120, "life": -1}, RELEASE), 6)


func test_a_warning_turns_with_an_aim():
	await begin(View.TOP_DOWN)
	for numbers in [{}, {"speed": 0, "length": 400}]:
		var aim := effect("Aim", {"beat": BosskitAim.BEAT_WINDUP, "start": 0.3})
		await fire([emit(numbers.merged({"warn_time": 1, "effects": [aim]}), {"start": 0.1})], -200)
		var telegraphs := marks_of(BosskitMark.TELEGRAPH)
		await at(1.0)
		check_eq([-200, 200].map(func(x): return is_marked(telegraphs, spot(x))), [true, false])
		await seconds(1)
		check_eq(hits.size(), 1)
