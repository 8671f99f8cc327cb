extends LevelCase
## A large crowd's shortcuts change nothing that the game can tell. Each scene is played by a few
## fighters, who take none, and again with enough bystanders to make a crowd.

## What has happened in the scene, each with its tick.
var events := []
var start := 0
## The ticks on which a fighter of the last scene walked with no slide.
var skips := 0


func note(event: Array) -> void:
	events.append([Engine.get_physics_frames() - start] + event)


func listen(fighter: Node, index: int) -> void:
	fighter.state_changed.connect(func(from, to): note([index, from, to]))
	fighter.hit_landed.connect(func(hit): note([index, hit.damage]))
	fighter.attack_finished.connect(func(_attack, cancelled): note([index, cancelled]))


func add_bystanders() -> void:
	for index in 16:
		add_enemy(vec(index * 100, -90000), {"aggro_radius": 1, "gravity": 0})


## `build` returns the fighters to watch.
func play(build: Callable, is_crowded: bool, count: int, each_tick: Callable) -> Dictionary:
	clear()
	await ticks(1)
	events = []
	start = Engine.get_physics_frames()
	skips = 0
	if is_crowded:
		add_bystanders()
	var fighters: Array = build.call()
	var seen := []
	for index in fighters.size():
		listen(fighters[index], index)
	for tick in count:
		await ticks(1)
		each_tick.call(tick, fighters[0])
		for it: Node in fighters:
			var vectors := [it.position, it.velocity].map(pixels)
			# A 3D slide may take a seam of the floor for a wall, and go on.
			var is_at_a_wall: bool = it.is_on_wall() and not (is_3d and vectors[1].x != 0)
			seen.append([[tick, it.is_on_floor(), is_at_a_wall]] + vectors)
			skips += int(engines_delta(it).length() > 1.5 * it.get_position_delta().length() + 1e-3)
	return {"seen": seen, "events": events.duplicate()}


func engines_delta(fighter: Node) -> Variant:
	if is_3d:
		return (fighter as CharacterBody3D).get_position_delta()
	return (fighter as CharacterBody2D).get_position_delta()


## Slides over a GridMap catch on its seams, so in 3D one way may fall two steps behind the other.
func is_alike(one: Array, other: Array) -> bool:
	var gaps := [1, 2].map(func(index): return one[index].distance_to(other[index]))
	return one[0] == other[0] and (gaps[0] < 3 if is_3d else gaps[0] < 0.2 and gaps[1] < 0.1)


func check_same(build: Callable, count: int, each_tick := func(_tick, _first): pass) -> void:
	var few := await play(build, false, count, each_tick)
	var crowd := await play(build, true, count, each_tick)
	check_eq(crowd.events, few.events)
	for index in few.seen.size():
		if not is_alike(few.seen[index], crowd.seen[index]):
			check_eq(crowd.seen[index], few.seen[index])
			return


## A floor from `left` to `right`, and a chaser whose player stands at 400.
func on_a_floor(left := -100.0, right := 500.0) -> Array:
	ground = add_wall(Rect2(left, 0, right - left, 16))
	add_target(vec(400))
	return [add_enemy(vec(0))]


func test_gaits_go_the_same_way_on_random_levels():
	for values: Dictionary in [
		{"idle_gait": gait("patrol"), "aggro_radius": 1},
		{"idle_gait": gait("hop"), "aggro_radius": 1},
		{},
	]:
		var build := func() -> Array:
			var walkers := []
			for index in 6:
				add_level(RandomLevel.build(index, is_3d), Vector2i(index * 100, 0))
				var own := values.merged({"target_path": add_target(places.P).get_path()})
				walkers.append(add_enemy(places.E, own))
			return walkers
		await check_same(build, 240)


func test_chasers_that_share_a_floor_skip_most_slides_and_stop_at_its_end():
	var build := func() -> Array:
		add_wall(Rect2(-100, 0, 400, 16))
		add_target(vec(900))
		return range(6).map(func(it): return add_enemy(vec(it * 20), {"spacing": 0}))
	await check_same(build, 260)
	check(skips > 600, "they skipped %d slides" % skips)


func test_an_area_sees_it_come_and_go_on_the_same_ticks():
	var build := func() -> Array:
		var zone := area(Rect2(60, -20, 30, 20), {"collision_mask": BOSS_LAYER})
		zone.body_entered.connect(func(_body): note(["entered"]))
		zone.body_exited.connect(func(_body): note(["exited"]))
		add_child(zone)
		return on_a_floor()
	await check_same(build, 100)
	check_eq(events.filter(func(it): return it.size() == 2).size(), 2)


func test_a_moving_wall_meets_it_on_the_same_tick():
	var build := func() -> Array:
		add_ferry(vec(260, -12), vec(20, -12), 2)
		return on_a_floor()
	await check_same(build, 110)
	check(skips > 20, "it skipped %d slides" % skips)


func test_attacks_begin_hit_and_end_on_the_same_ticks():
	var build := func() -> Array:
		add_wall(Rect2(-100, 0, 3000, 16))
		var bosses := []
		for index in 4:
			var swipe := attack({"windup_time": 0.3 + 0.13 * index, "recover_time": 0.2 * index})
			var stage := phase({"attacks": [swipe], "windup_scale": 1.0 - 0.1 * index})
			var player := add_player(index * 600 + 60 + index * 30)
			var own := {"position": vec(index * 600), "target_path": player.get_path()}
			bosses.append(add_boss(own.merged({"phases": [stage]}), [hitbox()]))
		return bosses
	await check_same(build, 300)
	check(events.filter(func(it): return it[2] is float).size() >= 8, "%s" % [events])


func test_a_new_speed_counts_at_once():
	var slow_down := func(tick: int, it: Node): it.speed_multiplier = 0.6 + 0.5 * sin(tick * 0.3)
	await check_same(on_a_floor, 90, slow_down)
	var enemy := get_child(-1)
	for tick in 20:
		slow_down.call(tick, enemy)
		var before: Variant = enemy.position
		await ticks(1)
		var step := pixels(enemy.position - before).x
		check_near(pixels(enemy.get_position_delta()).x, step, 0.02)
		check_near(pixels(enemy.get_real_velocity()).x / 60, step, 0.02)
	check(is_3d or skips > 60, "it skipped %d slides" % skips)


func test_it_falls_within_a_tenth_of_a_second_of_losing_its_floor():
	for kind: String in ["chase", "stand"]:
		for when in range(30, 36):
			clear()
			add_bystanders()
			var enemy: Node = on_a_floor()[0]
			enemy.gait = gait(kind)
			await ticks(when)
			check(enemy.is_on_floor())
			ground.free()
			await ticks(7)
			check(not enemy.is_on_floor(), "%s, on tick %d" % [kind, when])


func test_a_door_that_closes_just_ahead_is_never_passed():
	for when in range(30, 36):
		clear()
		add_bystanders()
		var enemy: Node = on_a_floor()[0]
		await ticks(when)
		var stop := pixels(enemy.position).x
		add_wall(Rect2(stop + 7, -40, 2, 40))
		await ticks(14)
		check_near(pixels(enemy.position).x, stop + 1, 0.5)


func test_it_falls_within_a_tenth_of_a_second_of_a_change_to_its_own_collision():
	var edits: Array[Callable] = [
		func(it): it.get_child(0).disabled = true,
		func(it): it.get_child(0).position += vec(0, -10),
		func(it): it.add_collision_exception_with(ground),
	]
	for kind: String in ["chase", "stand"]:
		for edit in edits:
			clear()
			add_bystanders()
			var enemy: Node = on_a_floor()[0]
			enemy.gait = gait(kind)
			await ticks(33)
			edit.call(enemy)
			await ticks(7)
			check(not enemy.is_on_floor(), "%s, after edit %d" % [kind, edits.find(edit)])


func test_a_solid_corpse_stops_the_one_behind_it():
	for is_crowded in [false, true]:
		clear()
		if is_crowded:
			add_bystanders()
		var follower: Node = on_a_floor()[0]
		var leader := add_enemy(vec(30), {"corpse_collides": true})
		for enemy: Node in [leader, follower]:
			enemy.collision_layer = WORLD_LAYER
		await ticks(40)
		leader.kill()
		await ticks(50)
		check_near(pixels(leader.position - follower.position).x, 12, 0.5)
