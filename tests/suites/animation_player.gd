extends FightCase
## The AnimationPlayer rig. Each clip takes `Marker` from x = 0 to x = 100.

var clips := animation_player({"walk": 1.0, "hurt": 0.1})
var pointer := marker()


func test_each_state_plays_its_clip():
	var boss := add_boss({}, [clips, pointer])
	var played := record(clips.animation_started)
	add_player(150)
	await until(boss, &"recover")
	boss.take_damage(20)
	await seconds(0.6)
	boss.kill()
	await clips.animation_finished
	check_eq(
		played.map(str),
		["walk", "idle", "swipe_windup", "swipe_active", "phase_shift", "idle", "death"]
	)


func test_a_clip_is_stretched_to_its_beat():
	var boss := add_boss({}, [clips, pointer])
	var finished := record(clips.animation_finished)
	clips.speed_scale = 3
	for scale_and_ticks in [[0.5, 15], [1.5, 45]]:
		boss.phases[0].attacks[0].windup_time = 0.5
		boss.phases[0].windup_scale = scale_and_ticks[0]
		boss.request_attack("swipe")
		for tick in scale_and_ticks[1]:
			check_near(pointer.position.x, 100.0 * tick / scale_and_ticks[1], 0.01)
			await ticks(1)
		check_eq([clips.current_animation, finished.back()], [&"swipe_active", &"swipe_windup"])
		await until(boss, &"recover")
		check_near(pointer.position.x, 100, 0.01)
		await until(boss, &"idle")


func test_a_clip_restarts_for_each_attack():
	var boss := add_boss({}, [clips, pointer])
	boss.request_attack("swipe")
	await ticks(20)
	boss.damaged.connect(func(_hit): boss.interrupt())
	boss.attack_finished.connect(
		func(..._arguments): boss.request_attack("swipe"), CONNECT_ONE_SHOT
	)
	boss.take_damage(1)
	check_eq([boss.get_state_name(), pointer.position.x], [&"windup", 0.0])


func test_the_clips_can_own_the_timing():
	clips.get_animation("swipe_windup").length = 0.4
	clips.get_animation("swipe_active").length = 0.2
	var boss := add_boss_with({"timing": AttackDef.TIMING_CLIPS}, [clips, pointer])
	boss.request_attack("swipe")
	check_eq([await until(boss, &"active"), await until(boss, &"recover")], [24, 12])
	check_eq(await until(boss, &"idle"), 27)
	clips.get_animation("swipe_windup").length = 0.1
	boss.request_attack("swipe")
	check_eq(await until(boss, &"active"), 6)


func test_one_clip_can_span_the_whole_attack():
	var values := {"windup_time": 0.5, "active_time": 0.25, "recover_time": 0.25}
	for beat in ["windup", "active", "recover"]:
		values["animation_" + beat] = "swipe_windup"
	var boss := add_boss_with(values, [clips, pointer])
	boss.request_attack("swipe")
	await until(boss, &"recover")
	check_near(pointer.position.x, 75, 0.01)


func test_a_looping_shift_clip_still_ends():
	clips.get_animation("phase_shift").loop_mode = Animation.LOOP_LINEAR
	var boss := add_boss({"phases": three_phases().slice(0, 2)}, [clips, pointer])
	await check_problem(boss, '`animation_shift` is "phase_shift", which loops')
	boss.take_damage(20)
	check_eq(await until(boss, &"idle"), 30)


func test_a_missing_shift_clip_falls_back_to_the_set_time():
	clips.get_animation_library("").remove_animation("phase_shift")
	var boss := add_boss({"phases": three_phases().slice(0, 2)}, [clips, pointer])
	await check_problem(boss, '"phase_shift", which Boss/AnimationPlayer does not have')
	boss.take_damage(20)
	check_eq(await until(boss, &"idle"), 60)


func test_a_misspelt_clip_is_named_up_front_and_the_attack_still_runs():
	var boss := add_boss_with({"animation_windup": "swipe_wnidup"}, [clips, pointer])
	await check_problem(boss, 'attacks[0] (swipe): `animation_windup` is "swipe_wnidup"')
	var player: Dummy = add_player()
	await until(boss, &"recover")
	check_eq(player.hits, [1.0])


func test_a_hurt_flash_neither_stalls_nor_ends_the_shift():
	var boss := add_boss({}, [clips, pointer])
	boss.take_damage(20)
	clips.play("hurt")
	await ticks(3)
	check_eq(clips.current_animation, &"hurt")
	await ticks(12)
	check_eq(clips.current_animation, &"phase_shift")
	check_near(pointer.position.x, 50, 0.01)
	check_eq(await until(boss, &"idle"), 15)


func test_a_clip_in_a_library_is_found_by_its_short_name():
	var library := clips.get_animation_library("")
	clips.remove_animation_library("")
	clips.add_animation_library("moves", library)
	add_boss({}, [clips, pointer])
	check_eq(clips.current_animation, &"moves/idle")


func test_a_method_key_can_call_back_in():
	var windup := clips.get_animation("swipe_windup")
	windup.track_set_path(windup.add_track(Animation.TYPE_METHOD), ".")
	windup.track_insert_key(1, 1.0, {"method": "take_damage", "args": [20]})
	clips.callback_mode_method = AnimationMixer.ANIMATION_CALLBACK_MODE_METHOD_IMMEDIATE
	var boss := add_boss({}, [clips, pointer])
	var player: Dummy = add_player()
	await until(boss, &"phase_shift")
	check_eq([clips.current_animation, player.hits], [&"phase_shift", []])


func test_a_corpse_with_no_clip_stops_walking():
	var boss := add_boss({"animation_death": ""}, [clips, pointer])
	add_player(600)
	await ticks(10)
	boss.kill()
	var shown := pointer.position.x
	await ticks(10)
	check_eq([clips.is_playing(), pointer.position.x], [false, shown])
