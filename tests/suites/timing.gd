extends FightCase
## The fight's clock against the engine's.


## The physics tick of each state change of `boss`.
func change_ticks(boss: Boss) -> Array:
	var stamps := []
	boss.state_changed.connect(func(_from, _to): stamps.append(Engine.get_physics_frames()))
	return stamps


func test_round_durations_are_whole_ticks():
	for pair in [[0.1, 6], [0.25, 15], [0.45, 27], [0.5, 30], [0.55, 33]]:
		var boss := add_boss_with({"windup_time": pair[0]})
		boss.request_attack("swipe")
		check_eq(await until(boss, &"active"), pair[1])


func test_beats_follow_the_physics_rate_whatever_the_frame_rate():
	add_player()
	for pair in [[30, 17], [120, 66], [144, 80], [240, 132]]:
		Engine.physics_ticks_per_second = pair[0]
		await ticks(2)
		var boss := add_boss()
		var stamps := change_ticks(boss)
		boss.request_attack("swipe")
		await seconds(1.0 + 5 * 2.02)
		check_eq(stamps[1] - stamps[0], pair[1])
		check_near((stamps[20] - stamps[0]) / float(pair[0]), 5 * 2.02, 1.01 / pair[0])
		boss.free()


func test_it_freezes_and_resumes_with_the_engine():
	var player: Dummy = add_player()
	var switches := [
		func(_boss, on): get_tree().paused = on,
		func(_boss, on): Engine.time_scale = 0.0 if on else 1.0,
		func(boss, on): boss.process_mode = PROCESS_MODE_DISABLED if on else PROCESS_MODE_INHERIT,
	]
	for switch in switches:
		var boss := add_boss({}, [hitbox()])
		await until(boss, &"windup")
		switch.call(boss, true)
		await seconds(3)
		check_eq([boss.get_state_name(), player.hits], [&"windup", []])
		switch.call(boss, false)
		check_near(await until(boss, &"active"), 33, 1)
		await until(boss, &"idle")
		check_eq(player.hits, [1.0])
		check(boss.get_real_velocity().is_finite())
		player.hits.clear()
		boss.free()


func test_slow_motion_stretches_the_swing_and_hits_once():
	Engine.time_scale = 0.05
	var player: Dummy = add_player()
	await ticks(1)
	var boss := add_boss()
	boss.request_attack("swipe")
	check_eq(await until(boss, &"active"), 660)
	await until(boss, &"recover")
	check_eq(player.hits, [1.0])


func test_hit_stop_freezes_one_boss_with_its_clip():
	var pointer := marker()
	var stopped := add_boss({}, [animation_player(), pointer])
	var other := add_boss()
	add_player()
	await until(stopped, &"windup")
	await ticks(11)
	stopped.hit_stop(1.0)
	var shown := pointer.position.x
	await until(other, &"active")
	check_eq(pointer.position.x, shown)
	check_eq(await until(stopped, &"active"), 60)


func test_manual_steps_honour_their_delta():
	var boss := add_boss({"auto_step": false})
	add_player(600)
	await seconds(1)
	check_eq(boss.position.x, 0.0)
	await get_tree().physics_frame
	boss.step(0.5)
	check_near(boss.position.x, 45, 0.01)
	check_near(boss.velocity.x, 90, 0.01)
	boss.request_attack("swipe")
	boss.step(0.55)
	check_eq(boss.get_state_name(), &"active")
	expect_log("Boss.step: delta must be a finite number of 0 or more, not -1.")
	boss.step(-1)
