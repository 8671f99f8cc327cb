extends FightCase
## The AnimatedSprite2D rig. Each clip has four frames and lasts 0.4 s.


func sprite() -> AnimatedSprite2D:
	var frames := SpriteFrames.new()
	for clip in CLIPS.keys() + ["hurt"]:
		frames.add_animation(clip)
		frames.set_animation_speed(clip, 10)
		frames.set_animation_loop(clip, clip == "idle")
		for _frame in 4:
			frames.add_frame(clip, PlaceholderTexture2D.new())
	return with(AnimatedSprite2D.new(), {"sprite_frames": frames})


func test_frames_are_stretched_to_the_beat():
	var art := sprite()
	var boss := add_boss_with({"windup_time": 2}, [art])
	var player: Dummy = add_player(-60)
	await until(boss, &"windup")
	await ticks(15)
	for frame in 4:
		check_eq([art.animation, art.frame, art.flip_h], [&"swipe_windup", frame, true])
		await ticks(30)
	check_eq([art.animation, art.frame, player.hits], [&"swipe_active", 3, [1.0]])
	await until(boss, &"idle")
	check_eq([art.animation, art.is_playing()], [&"idle", true])


func test_the_shift_lasts_as_long_as_its_frames_and_death_finishes():
	var art := sprite()
	var boss := add_boss({}, [art])
	boss.take_damage(20)
	check_eq([art.animation, await until(boss, &"idle")], [&"phase_shift", 24])
	boss.kill()
	await art.animation_finished
	check_eq([art.animation, art.frame], [&"death", 3])


func test_the_games_own_clip_plays_out_and_ours_returns():
	var art := sprite()
	add_boss({}, [art])
	art.play("hurt")
	await ticks(20)
	check_eq(art.animation, &"hurt")
	await ticks(10)
	check_eq([art.animation, art.is_playing()], [&"idle", true])


func test_hit_stop_holds_a_free_running_clip():
	var art := sprite()
	var boss := add_boss({}, [art])
	boss.hit_stop(0.5)
	await ticks(29)
	check_eq(art.frame, 0)
	await ticks(10)
	check_eq(art.frame, 1)


func test_a_player_that_holds_only_a_flash_does_not_hide_the_sprite():
	var art := sprite()
	var flash := AnimationPlayer.new()
	var boss := add_boss({}, [flash, art])
	check_eq([art.animation, boss.get_problems()], [&"idle", PackedStringArray()])
	check_eq(flash.callback_mode_process, AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_IDLE)


func test_no_rig_at_all_is_no_problem():
	var boss := add_boss()
	var player: Dummy = add_player()
	await until(boss, &"recover")
	check_eq([player.hits, boss.get_problems()], [[1.0], PackedStringArray()])


func test_a_hurt_clip_on_the_killing_blow_gives_way_to_death():
	var art := sprite()
	var boss := add_boss({}, [art])
	boss.damaged.connect(func(_hit): art.play("hurt"))
	boss.take_damage(40)
	await art.animation_finished
	check_eq(art.animation, &"death")


func test_frame_callbacks_find_it_mirrored():
	var art := sprite()
	var boss := add_boss({}, [art])
	add_player(-60)
	await until(boss, &"windup")
	var flips := []
	art.frame_changed.connect(func(): flips.append(art.flip_h))
	await until(boss, &"recover")
	check(flips.size() > 3 and not false in flips, "the flips are %s" % [flips])


func test_hit_stop_keeps_the_speed_and_direction_of_the_games_clip():
	var art := sprite()
	var boss := add_boss({}, [art])
	art.speed_scale = 0.25
	art.play("hurt", -2.0, true)
	boss.hit_stop(0.1)
	await ticks(3)
	check_eq([art.is_playing(), art.frame], [false, 3])
	await ticks(6)
	check_eq([art.animation, art.get_playing_speed(), art.speed_scale], [&"hurt", -0.5, 0.25])


func test_a_squeezed_clip_tells_of_each_frame_and_of_its_end():
	var art := sprite()
	var boss := add_boss_with({"windup_time": 0.02, "active_time": 0.3}, [art])
	art.sprite_frames.set_animation_loop("swipe_active", true)
	var heard := []
	art.frame_changed.connect(func(): heard.append(art.frame))
	art.animation_finished.connect(func(): heard.append("finished " + art.animation))
	art.animation_looped.connect(func(): heard.append("looped " + art.animation))
	boss.request_attack("swipe")
	await until(boss, &"idle")
	check_eq(heard, [1, 2, 3, "finished swipe_windup", 0, 1, 2, 3, "looped swipe_active", 0])


func test_a_sleepy_enemy_plays_its_looping_death_out_evenly():
	var art := sprite()
	art.sprite_frames.set_animation_loop("death", true)
	var enemy := BosskitEnemy.new()
	enemy.add_child(box(Rect2(-10, -20, 20, 20)))
	enemy.add_child(art)
	add_child(enemy)
	await ticks(30)
	enemy.kill()
	await ticks(3)
	for frame in [0, 1, 2, 3, 3, 3]:
		check_eq([art.animation, art.frame], [&"death", frame])
		await ticks(6)
