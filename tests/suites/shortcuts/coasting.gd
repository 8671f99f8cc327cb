extends EnemyCase
## In a large crowd, a fighter with nothing near it coasts between its decisions.


## Enough sleepers to make a crowd large.
func add_bystanders() -> void:
	for index in 16:
		add_enemy({"position": Vector2(index * 100, 90000), "aggro_radius": 1})


func gait(kind: int, values := {}) -> BosskitGait:
	return effect("Gait", values.merged({"kind": kind}))


func add_chaser(values := {}, parts := []) -> BosskitEnemy:
	var usual := {"position": Vector2(9000, 0), "aggro_radius": 0, "random_seed": 1}
	return add_enemy(values.merged(usual), parts)


func clear() -> void:
	for child in get_children():
		child.free()
	await ticks(1)


## What `play` returns for a fighter that is alone, and for one in a crowd.
func both_ways(play: Callable) -> Array:
	var results := []
	for is_crowded in [false, true]:
		await clear()
		if is_crowded:
			add_bystanders()
		results.append(await play.call())
	return results


func track(enemy: BosskitEnemy, count: int) -> Array:
	var seen := []
	for tick in count:
		await ticks(1)
		seen.append([enemy.position, enemy.get_state()])
	return seen


func check_tracks(tracks: Array, tolerance: float) -> void:
	for tick in tracks[0].size():
		var alone: Array = tracks[0][tick]
		var crowded: Array = tracks[1][tick]
		if alone[0].distance_to(crowded[0]) > tolerance or alone[1] != crowded[1]:
			check(false, "on tick %d it has %s in place of %s" % [tick, crowded, alone])
			return
	check_eq(tracks[1].size(), tracks[0].size())


func test_it_follows_a_turn_of_its_target_within_six_ticks_or_eighteen_from_afar():
	for case: Array in [[400, range(2, 7)], [2000, range(7, 19)]]:
		var play := func() -> Array:
			var hero: Dummy = add_hero(Vector2(9000 - case[0], 0))
			var enemy := add_chaser({"move_speed": 20})
			var delays := []
			for turn in 12:
				await ticks(7)
				hero.position.y = case[0] if turn % 2 else -case[0]
				var start := Engine.get_physics_frames()
				while enemy.velocity.y * hero.position.y <= 0:
					await ticks(1)
				delays.append(Engine.get_physics_frames() - start)
			return delays
		var delays := await both_ways(play)
		check_eq(delays[0].max(), 1)
		check(delays[1].max() in case[1], "the delays are %s" % [delays[1]])


func test_a_chaser_gets_round_rocks_and_attacks_on_the_same_ticks():
	var play := func() -> Array:
		add_hero(Vector2(8500, 0))
		for place: Vector2 in [Vector2(8870, 12), Vector2(8700, -20)]:
			var rock: StaticBody2D = with(StaticBody2D.new(), {"position": place})
			rock.add_child(disc(20))
			add_child(rock)
		return await track(add_chaser(), 400)
	var tracks := await both_ways(play)
	check(tracks[0].any(func(it): return it[1] == BosskitEnemy.STATE_WINDUP))
	check_tracks(tracks, 0.05)


func test_in_the_open_it_skips_most_slides_and_goes_the_same_way():
	var play := func() -> Array:
		add_hero(Vector2(5000, 0))
		var body: CharacterBody2D = add_chaser()
		var enemy: BosskitEnemy = body
		var seen := {"skips": 0, "track": []}
		for tick in 120:
			await ticks(1)
			seen.skips += int(body.get_position_delta() != enemy.get_position_delta())
			seen.track.append([enemy.position, enemy.velocity, enemy.get_position_delta()])
		return [seen]
	var runs := await both_ways(play)
	check_eq(runs[0][0].skips, 0)
	check(runs[1][0].skips > 60, "it skipped %d slides" % runs[1][0].skips)
	check_eq(runs[1][0].track, runs[0][0].track)


func test_a_thin_door_that_closes_just_ahead_is_never_passed():
	add_bystanders()
	add_hero(Vector2(5000, 0))
	for speed in [120, 240, 600]:
		for when in range(20, 26):
			var enemy := add_chaser({"move_speed": speed})
			await ticks(when)
			var stop := enemy.position.x
			var door := add_wall(Rect2(stop - 11.1, -4000, 1, 8000))
			await ticks(8)
			check_near(enemy.position.x, stop, 0.2)
			door.free()
			enemy.free()


func test_gaits_between_walls_go_the_same_way():
	var gaits := [
		gait(BosskitGait.KIND_PATROL),
		gait(BosskitGait.KIND_PATROL, {"distance": 45}),
		gait(BosskitGait.KIND_BOUNCE, {"height": 0}),
		gait(BosskitGait.KIND_WANDER, {"distance": 200}),
	]
	for each: BosskitGait in gaits:
		var play := func() -> Array:
			for side in [-1, 1]:
				add_wall(Rect2(8995 + side * 110, -200, 10, 400))
				add_wall(Rect2(8800, -5 + side * 90, 400, 10))
			return await track(add_chaser({"idle_gait": each, "aggro_radius": 1}), 420)
		check_tracks(await both_ways(play), 0.05)


func test_whatever_the_game_does_to_it_counts_on_the_next_tick():
	var acts: Array[Callable] = [
		func(it): it.speed_multiplier = 0.25,
		func(it): it.move_speed = 30,
		func(it): it.gait.speed_scale = 2,
		func(it): it.position.y += 300,
		func(it): it.target = add_hero(Vector2(9000, 3000)),
		func(it): it.take_damage(1000),
		func(it): it.auto_step = false,
		func(it): it.step(0.5),
		func(it): it.reset(),
	]
	for act in acts:
		var play := func() -> Array:
			add_hero(Vector2(7000, 0))
			var enemies := range(3).map(
				func(index):
					return add_chaser({"position": Vector2(9000, index * 100), "gait": gait(0)})
			)
			await ticks(20)
			var seen := []
			for enemy: BosskitEnemy in enemies:
				act.call(enemy)
				seen += await track(enemy, 3)
			return seen
		check_tracks(await both_ways(play), 0.05)


func test_two_that_meet_head_on_keep_their_distance():
	var play := func() -> float:
		var left := add_chaser(
			{"position": Vector2(8700, 0), "target": add_hero(Vector2(12000, 0))}
		)
		var right := add_chaser({"target": add_hero(Vector2(6000, 0))})
		var nearest := INF
		for tick in 150:
			await ticks(1)
			nearest = minf(nearest, left.position.distance_to(right.position))
		return nearest
	var gaps := await both_ways(play)
	check_near(gaps[1], gaps[0], 0.1)


func test_a_loaded_fight_repeats_the_original_and_saving_changes_nothing():
	var circle := {"gait": gait(BosskitGait.KIND_CIRCLE, {"distance": 200})}
	add_hero(Vector2(8800, 0))
	var enemy := add_chaser(circle)
	add_bystanders()
	await ticks(20)
	var start := enemy.save_state()
	var original := await track(enemy, 40)
	for wait in 6:
		enemy.load_state(start)
		await ticks(wait)
		var saved := enemy.save_state()
		check_eq(await track(enemy, 40 - wait), original.slice(wait))
		enemy.position.y += 5000
		enemy = add_chaser(circle)
		enemy.load_state(saved)
		check_eq(await track(enemy, 40 - wait), original.slice(wait))


func test_fighters_that_close_in_take_turns_in_the_same_order():
	var play := func() -> Array:
		add_hero(Vector2(9000, 0))
		var order := []
		var prowl := gait(BosskitGait.KIND_CIRCLE, {"distance": 200, "closes_in": true})
		for index in 4:
			var place := Vector2(9000, 0) + Vector2.from_angle(index * 1.5) * 200
			var enemy := add_chaser({"position": place, "gait": prowl, "max_attackers": 1})
			enemy.attack_started.connect(func(_attack): order.append(index))
		await seconds(20)
		return order
	var orders := await both_ways(play)
	check(orders[0].size() > 6)
	check_eq(orders[1], orders[0])


func test_a_spring_launches_it_at_once():
	var play := func() -> Array:
		add_wall(Rect2(8000, 10, 2000, 50))
		add_hero(Vector2(8500, 0))
		var enemy := add_chaser(TO_SIDE_VIEW.merged({"gait": gait(BosskitGait.KIND_STAND)}))
		var seen := []
		for wait in range(50, 62):
			seen += await track(enemy, wait)
			enemy.velocity.y = -450
		return seen
	check_tracks(await both_ways(play), 0.1)


func test_a_pause_outlasts_a_time_scale_of_zero():
	var play := func() -> Array:
		var patrol := gait(BosskitGait.KIND_PATROL, {"distance": 20})
		var enemy := add_chaser({"idle_gait": patrol, "aggro_radius": 1})
		await ticks(20)
		Engine.time_scale = 0
		await ticks(10)
		Engine.time_scale = 1
		return await track(enemy, 60)
	check_tracks(await both_ways(play), 0.05)


func test_its_rig_keeps_its_facing_when_it_loses_its_turns_off_screen():
	add_bystanders()
	add_hero(Vector2(-9000, 0))
	var stops: Array[Callable] = [
		func(it): it.auto_step = false,
		func(it): it.process_mode = PROCESS_MODE_DISABLED,
		func(it): it.hit_stop(5),
		func(_it): get_tree().paused = true,
	]
	for stop in stops:
		for wait in range(20, 23):
			var rig := Node2D.new()
			rig.add_child(Sprite2D.new())
			var enemy := add_chaser({}, [rig])
			await ticks(wait)
			stop.call(enemy)
			rig.scale = Vector2(1.2, 1.2)
			await ticks(2)
			check_eq(rig.scale, Vector2(-1.2, 1.2))
			get_tree().paused = false
			enemy.free()


func test_a_tween_on_its_mirrored_rig_ends_as_it_does_on_screen():
	add_bystanders()
	add_hero(Vector2(-9000, 0))
	for x in [300, 9000]:
		for goal: Vector2 in [Vector2.ONE, Vector2(1.5, 1.5)]:
			var rig := Node2D.new()
			rig.add_child(Sprite2D.new())
			var enemy := add_chaser({"position": Vector2(x, 0)}, [rig])
			await ticks(20)
			var tween := create_tween()
			tween.tween_property(rig, "scale", Vector2(1.3, 0.7), 0.1)
			tween.tween_property(rig, "scale", goal, 0.3)
			for tick in 60:
				await ticks(1)
				check(rig.scale.x < 0)
			check(rig.scale.is_equal_approx(goal * Vector2(-1, 1)), "at %d: %s" % [x, rig.scale])
			enemy.free()
