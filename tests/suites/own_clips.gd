extends TreeCase
## The game's own clips, effects and callbacks beside the fighter's.

var art: Sprite2D = with(Sprite2D.new(), {"name": "Art"})


func after_test() -> void:
	for node in [art, tree, clips, pointer]:
		if not node.get_parent():
			node.free()


## Has `clip` take the property at `path` through `values`, evenly spaced.
func key(clip_name: String, path: String, values: Array) -> int:
	if not clips.has_animation(clip_name):
		clips.get_animation_library("").add_animation(clip_name, Animation.new())
	var clip := clips.get_animation(clip_name)
	var track := clip.add_track(Animation.TYPE_VALUE)
	clip.track_set_path(track, path)
	for index in values.size():
		clip.track_insert_key(
			track, clip.length * index / maxi(values.size() - 1, 1), values[index]
		)
	return track


func test_a_hurt_clip_on_the_killing_blow_gives_way_to_death():
	var boss := add_boss({}, [clips, pointer])
	boss.damaged.connect(func(_hit): clips.play("extra"))
	var finished := record(clips.animation_finished)
	boss.take_damage(40)
	await seconds(1)
	check_eq(finished, [&"death"])
	clips.play("extra")
	await seconds(1)
	check_eq(finished, [&"death", &"extra"])


func test_a_hurt_state_on_the_killing_blow_gives_way_to_death():
	var boss := add_tree_boss(machine(CLIPS.keys() + ["extra"]))
	boss.damaged.connect(func(_hit): tree["parameters/playback"].travel("extra"))
	boss.take_damage(40)
	await seconds(1)
	check_eq(state(), &"death")


func test_a_hurt_state_that_leads_to_idle_ends_in_the_walk():
	var graph := machine(CLIPS.keys() + ["extra", "walk"])
	link(graph, "extra", "idle", AUTO.merged(AT_END))
	add_tree_boss(graph)
	add_player(900)
	await ticks(5)
	tree["parameters/playback"].travel("extra")
	await ticks(5)
	check_eq(state(), &"extra")
	await ticks(20)
	check_eq(state(), &"walk")


func test_a_flash_that_is_cut_short_does_not_leave_its_colour():
	key("extra", "Art:modulate", [Color.RED, Color.WHITE])
	var boss := add_boss({}, [clips, pointer, art])
	clips.play("extra")
	await ticks(3)
	check(art.modulate.g < 0.5)
	boss.request_attack("swipe")
	check_eq(art.modulate, Color.WHITE)


func test_a_windup_that_is_cut_short_goes_back_to_the_reset_clip():
	key("RESET", "Art:modulate", [Color.WHITE])
	key("swipe_windup", "Art:modulate", [Color.WHITE, Color.RED])
	var boss := add_boss({}, [clips, pointer, art])
	boss.request_attack("swipe")
	await ticks(20)
	boss.interrupt()
	check_eq(art.modulate, Color.WHITE)


func test_reset_undoes_a_death_fade():
	key("RESET", "Art:modulate:a", [1.0])
	key("death", "Art:modulate:a", [1.0, 0.0])
	var boss := add_boss({}, [clips, pointer, art])
	boss.kill()
	await seconds(1)
	check_eq(art.modulate.a, 0.0)
	boss.reset()
	check_eq([art.modulate.a, clips.current_animation], [1.0, &"idle"])


func test_callbacks_find_the_muzzle_on_the_side_that_it_faces():
	var muzzle: Marker2D = with(Marker2D.new(), {"position": Vector2(30, 0)})
	art.add_child(muzzle)
	key("swipe_windup", "Art:position", [Vector2.ZERO, Vector2(0, -5)])
	var boss := add_boss({}, [clips, pointer, art])
	add_player(-60)
	await ticks(2)
	var sides := []
	for source in [clips.animation_started, clips.animation_finished]:
		source.connect(func(_clip): sides.append(signf(muzzle.global_position.x)))
	await until(boss, &"recover")
	check_eq(sides, [-1.0, -1.0, -1.0, -1.0])


func test_a_key_that_equals_the_mirrored_value_is_still_mirrored():
	var track := key("idle", "Art:position:x", [8.0, -8.0, -8.0])
	clips.get_animation("idle").value_track_set_update_mode(track, Animation.UPDATE_DISCRETE)
	add_boss({"auto_attack": false}, [clips, pointer, art])
	add_player(-60)
	await ticks(15)
	check_eq(art.position.x, -8.0)
	await ticks(30)
	check_eq(art.position.x, 8.0)


func test_a_player_that_only_holds_a_flash_is_left_alone():
	for clip in CLIPS.keys() + ["walk"]:
		clips.get_animation_library("").remove_animation(clip)
	var mode := clips.callback_mode_process
	var boss := add_boss({}, [clips, pointer])
	await ticks(2)
	check_eq([boss.get_problems(), clips.callback_mode_process], [PackedStringArray(), mode])


func test_an_empty_tree_does_not_hide_the_player():
	add_tree_boss(null)
	check_eq(clips.current_animation, &"idle")


func test_an_early_cross_fade_is_named():
	var graph := machine()
	link(graph, "swipe_windup", "swipe_active", AUTO.merged(AT_END).merged({"xfade_time": 0.2}))
	await check_problem(add_tree_boss(graph), "is Auto with a cross-fade")


func test_a_state_with_no_animation_is_named():
	await check_problem(
		add_tree_boss(machine(CLIPS.keys() + ["gone"])), '"gone" names no animation'
	)
