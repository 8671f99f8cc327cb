extends LevelCase
## A walker skips its slides along a flat floor, and that changes nothing.
##
## Each scene is played twice. In one, the walker is inside a body that it passes through, so
## that it never finds its way clear.

const FLAT := ["#E                          P#", "##############################"]

## The ticks on which a walker of the last scene did not slide.
var skips := 0


func add_walker(at: Vector2, may_skip: bool, values := {}, body := box(BODY)) -> Node:
	var walker := add_enemy(at, values, [], body)
	var around := add_wall(Rect2(at - Vector2.ONE * 700, Vector2.ONE * 1400))
	around.collision_layer = 32 if may_skip else WORLD_LAYER
	walker.add_collision_exception_with(around)
	return walker


## `build` takes whether slides may be skipped, and returns the walkers.
func play(build: Callable, may_skip: bool, count: int, each_tick: Callable) -> Array:
	clear()
	await ticks(1)
	var walkers: Array = build.call(may_skip)
	var seen := []
	skips = 0
	for tick in count:
		await ticks(1)
		each_tick.call(tick, walkers[0])
		for it: CharacterBody2D in walkers:
			var flags := [tick, it.is_on_floor(), it.is_on_wall()]
			seen.append([flags, it.position, it.velocity, it.get_real_velocity()])
			skips += int(absf(it.get_position_delta().x) > 1.5 * absf(it.velocity.x) / 60 + 2)
	return seen


## A slide may end a little higher or lower, which shows in the real velocity.
func is_alike(one: Array, other: Array) -> bool:
	var gaps := [1, 2, 3].map(func(index): return one[index].distance_to(other[index]))
	return one[0] == other[0] and gaps[0] < 0.1 and gaps[1] < 0.1 and gaps[2] < 6


func check_same(build: Callable, count: int, each_tick := func(_tick, _walker): pass) -> void:
	var slid := await play(build, false, count, each_tick)
	var without := skips
	var skipped := await play(build, true, count, each_tick)
	check(skips > 5 * without + 5, "it skipped %d slides, against %d" % [skips, without])
	for index in slid.size():
		if not is_alike(slid[index], skipped[index]):
			check_eq(skipped[index], slid[index])
			return


func on_the_flat(may_skip: bool) -> Array:
	add_level(FLAT)
	add_target(places.P)
	return [add_walker(places.E, may_skip)]


func test_patrols_and_chasers_go_the_same_way_on_random_levels():
	for values: Dictionary in [
		{"idle_gait": gait("patrol"), "aggro_radius": 1}, {"jump_height": 160}
	]:
		var build := func(may_skip: bool) -> Array:
			var walkers := []
			for index in 12:
				add_level(RandomLevel.build(index, false), Vector2i(index * 100, 0))
				var own := values.merged({"target_path": add_target(places.P).get_path()})
				var body := box(BODY)
				if index % 2:
					body.shape = with(CapsuleShape2D.new(), {"radius": 6, "height": 14})
				walkers.append(add_walker(places.E, may_skip, own, body))
			return walkers
		await check_same(build, 480)


func test_the_position_delta_is_that_of_one_tick():
	var walker: BosskitEnemy = on_the_flat(true)[0]
	await ticks(5)
	for tick in 60:
		var before := walker.position
		await ticks(1)
		check(walker.position.x > before.x)
		check_near(walker.get_position_delta().distance_to(walker.position - before), 0, 0.001)


func test_a_door_that_closes_just_ahead_stops_it():
	for when in range(40, 44):
		await check_same(
			on_the_flat,
			90,
			func(tick: int, walker: Node) -> void:
				if tick == when:
					add_wall(Rect2(walker.position.x + 7, -20, 1, 36))
		)


func test_a_character_that_runs_at_it_stops_it():
	var build := func(may_skip: bool) -> Array:
		var walkers := on_the_flat(may_skip)
		var runner := add_target(Vector2(400, 15.9))
		runner.collision_layer = WORLD_LAYER
		runner.remove_from_group("player")
		runner.name = "Runner"
		return walkers
	await check_same(
		build,
		90,
		func(tick: int, walker: Node) -> void:
			if tick > 40:
				$Runner.position.x = maxf($Runner.position.x - 30, walker.position.x + 10.5)
	)


func test_a_belt_or_a_ferry_that_is_level_with_the_floor_takes_hold_within_three_ticks():
	var floors: Array[Callable] = [
		func(): add_wall(Rect2(96, 16, 400, 16)).constant_linear_velocity = Vector2(-40, 0),
		func(): add_ferry(Vector2(296, 16), Vector2(176, 16), 3, 400),
	]
	for add_floor in floors:
		var build := func(may_skip: bool) -> Array:
			add_level(["#E" + " ".repeat(27) + "P#", "######"])
			add_floor.call()
			add_target(places.P)
			return [add_walker(places.E, may_skip)]
		var ends := []
		for may_skip in [false, true]:
			ends.append((await play(build, may_skip, 120, func(_tick, _walker): pass))[-1][1].x)
		check(ends[0] < 150)
		check_near(ends[1], ends[0], 3 * 40.0 / 60 + 0.1)


func test_it_stops_at_a_wall_that_a_new_mask_makes_solid():
	var build := func(may_skip: bool) -> Array:
		add_wall(Rect2(100, -20, 4, 36)).collision_layer = 16
		return on_the_flat(may_skip)
	await check_same(
		build, 90, func(tick: int, walker: Node): walker.set_collision_mask_value(5, tick >= 50)
	)


func test_it_goes_on_from_where_the_game_puts_it():
	await check_same(
		on_the_flat,
		120,
		func(tick: int, walker: Node) -> void:
			if tick in [31, 73]:
				walker.position += Vector2(20, -10)
	)


func test_it_falls_within_three_ticks_of_losing_its_floor():
	for when in range(30, 34):
		clear()
		var walker: Node = on_the_flat(true)[0]
		await ticks(when)
		get_child(0).free()
		await ticks(4)
		check(not walker.is_on_floor() and walker.velocity.y > 0)
