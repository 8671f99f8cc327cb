extends HazardCase
## Hazards among corners, slopes and cracks, at several tick rates.

const BOUNCE := BosskitHazard.AT_WALL_BOUNCE
const RATES := [30, 60, 144]


## Runs `it` for `time` seconds, in ticks of `rate`.
func run_at(rate: int, it: BosskitEmit, time: float) -> void:
	await stage([standing([])], -3000, {"auto_step": false})
	boss.run_effect(it)
	for _tick in roundi(rate * time):
		boss.step(1.0 / rate)


func test_a_bouncing_curve_is_the_same_at_any_tick_rate_and_in_any_number():
	var test := func():
		wall_at(150)
		wall_at(-140)
		var ends := []
		for rate_and_count in [[30, 4], [60, 4], [144, 4], [60, 400]]:
			var numbers := {"speed": 300, "acceleration": 90, "turn_rate": 25, "at_wall": BOUNCE}
			var values := {"count": rate_and_count[1], "spread": 360, "start": 0.1}
			await stage([standing([timeline([emit(numbers, values)])])], 3000, {"auto_step": false})
			boss.request_attack("swipe")
			for _tick in rate_and_count[0] * 2:
				boss.step(1.0 / rate_and_count[0])
			ends.append(places())
		for others in ends:
			for place in ends[0]:
				check_near(others.map(place.distance_to).min(), 0, 0.1)
			check(others.all(func(it): return it.x > -120.5 and it.x < 150.5), "one got out")
	await in_each_view(test)


func test_no_bounce_leads_out_through_a_corner():
	var square := [Vector2(-150, -150), Vector2(150, -150), Vector2(150, 150), Vector2(-150, 150)]
	for room in [square, [Vector2(-100, -100), Vector2(500, 0), Vector2(-100, 100)]]:
		await begin(View.TOP_DOWN)
		for index in room.size():
			var ends := [room[index - 1], room[index]]
			var along: Vector2 = ends[0].direction_to(ends[1]) * 40
			var inner := [ends[0] - along, ends[1] + along]
			add_polygon(inner + [inner[1] + along.orthogonal(), inner[0] + along.orthogonal()])
		for rate in RATES:
			for count in [8, 1000]:
				await run_at(rate, emit({"at_wall": BOUNCE}, {"count": count, "spread": 360}), 3.5)
				var left := Array(boss.get_hazard_positions())
				check(left.size() >= count * 0.95, "%d are left" % left.size())
				check_eq(
					left.filter(func(it): return not Geometry2D.is_point_in_polygon(it, room)), []
				)


func test_a_ball_bounces_no_higher_each_time():
	var test := func():
		await fire([emit({"speed": 0, "gravity": 900, "at_wall": BOUNCE, "life": -1})])
		await seconds(10)
		var highest := 0.0
		for _tick in 60:
			await ticks(1)
			highest = maxf(highest, places()[0].y)
		check_near(highest, muzzle_height(), 0.5)
	await in_each_view(test, [View.SIDE, View.SPACE])


func test_a_wave_takes_the_same_slopes_and_cracks_at_any_tick_rate():
	# Where the next floor starts, how far down it is after 50 px, and whether the wave gets there.
	for ground in [
		[205, 0, true],
		[220, 0, false],
		[200, 50, true],
		[200, -50, true],
		[200, 87, false],
		[200, -87, false]
	]:
		await begin(View.SIDE, false)
		add_wall(Rect2(-4000, 0, 4200, 900))
		var slope := [Vector2(ground[0], 0), Vector2(ground[0] + 50, ground[1])]
		add_polygon(slope + [Vector2(3000, ground[1]), Vector2(3000, 900), Vector2(ground[0], 900)])
		for rate in RATES:
			for speed in [300, 700]:
				await run_at(rate, emit({"on_floor": true, "speed": speed}), 1)
				check_eq(
					[ground, rate, speed, places().size()], [ground, rate, speed, int(ground[2])]
				)


func test_spots_are_placed_over_a_hill_and_short_of_a_wall():
	await begin(View.SIDE)
	add_hill()
	wall_at(700)
	var spike := func(x): return emit({"speed": 0, "on_floor": true}, {"offset": Vector2(x, 0)})
	await fire([230, 330, 600, 900].map(spike))
	await at(0.2)
	var expected := [
		Vector3(230, 30, 0), Vector3(330, 64, 0), Vector3(600, 0, 0), Vector3(699, 0, 0)
	]
	for index in 4:
		check_near(places()[index].distance_to(expected[index]), 0, 0.1)


func test_a_ring_on_a_side_views_floor_stacks_nothing():
	await begin(View.SIDE)
	var ring := {"count": 5, "spread": 360, "ring_radius": 60}
	for speed_and_places in [[0, [-60, -30, 0, 30, 60]], [0.01, [-60, 60]]]:
		await fire([emit({"speed": speed_and_places[0], "on_floor": true}, ring)])
		await at(0.2)
		var found := places().map(func(it): return roundi(it.x))
		found.sort()
		check_eq(found, speed_and_places[1])


func test_a_homing_wave_turns_back_in_side_view():
	await begin(View.SIDE)
	var homing := effect("Aim", {"turn_speed": 360, "duration": -1})
	await fire([emit({"speed": 200, "on_floor": true, "effects": [homing]})], -300)
	await at(1.0)
	check_near(places()[0].x, 0, 10)
	await seconds(2)
	check_eq(hits.size(), 1)


func test_an_absurd_speed_ends_at_a_wall():
	await begin(View.TOP_DOWN)
	for side in [-500, 500]:
		wall_at(side)
	await fire([emit({"speed": 1e13}, {"count": 200, "spread": 20})], -3000)
	await at(0.2)
	check(places().all(func(it): return it.is_finite()))
	await seconds(4)
	check_eq(places(), [])
