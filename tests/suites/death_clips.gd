extends RigCase
## The death clip plays once, and `reset` undoes it.

const MIXERS := [Rig.PLAYER, Rig.TREE]


func key(clip: Animation, type: int, path: String, keys: Dictionary) -> int:
	var track := clip.add_track(type)
	clip.track_set_path(track, path)
	for time: float in keys:
		if type == Animation.TYPE_BEZIER:
			clip.bezier_track_insert_key(track, time, keys[time])
		else:
			clip.track_insert_key(track, time, keys[time])
	return track


func add_mortal(parts: Array) -> Node:
	var boss := add_boss({}, parts)
	await ticks(3)
	return boss


func test_a_looping_death_plays_once_at_its_speed_and_says_so():
	await on_each_rig(
		func(kind: Rig) -> void:
			var parts := rig(kind, ["idle", "death"])
			var boss := await add_mortal(parts)
			var finished := record(animator.animation_finished)
			set_speed(0.5)
			boss.kill()
			await ticks(30)
			check_near(shown(), 0.5, 0.04)
			check_eq(finished, [])
			await ticks(32)
			for _tick in 70:
				await ticks(1)
				check_near(shown(), 1.0)
			if kind == Rig.SPRITE:
				check_eq(
					[finished, animator.sprite_frames.get_animation_loop("death")], [[[]], true]
				)
			else:
				check_eq(finished, [&"death"])
				check_eq(parts[1].get_animation("death").loop_mode, Animation.LOOP_LINEAR)
	)


func test_a_looping_death_holds_its_last_keys_and_calls_its_last_method():
	await on_each_rig(
		func(kind: Rig) -> void:
			var parts := rig(kind, ["idle", "death"])
			var death: Animation = parts[1].get_animation("death")
			key(death, Animation.TYPE_VALUE, "Marker:position:x", {0.0: 0.0, 0.25: 7.0})
			var hides := key(death, Animation.TYPE_VALUE, "Marker:visible", {0.0: true, 0.5: false})
			death.value_track_set_update_mode(hides, Animation.UPDATE_DISCRETE)
			var call := {"method": &"set_meta", "args": [&"ended", true]}
			key(death, Animation.TYPE_METHOD, "Marker", {0.5: call})
			(await add_mortal(parts)).kill()
			await ticks(25)
			check_eq(
				[pointer.position.x, pointer.visible, pointer.has_meta("ended")], [7.0, true, false]
			)
			await ticks(40)
			check_eq(
				[pointer.position.x, pointer.visible, pointer.has_meta("ended")], [7.0, false, true]
			),
		MIXERS
	)


func test_a_parts_looping_death_plays_once():
	await on_each_rig(
		func(kind: Rig) -> void:
			var body := rig(Rig.PLAYER)
			var part: Node = BosskitPart3D.new() if is_3d else BosskitPart.new()
			rig(kind, ["idle", "death"]).map(part.add_child)
			(await add_mortal(body + [part])).kill()
			await ticks(45)
			check_near(shown(), 1.0)
	)


func test_a_loaded_corpse_lies_still_and_a_second_death_plays_again():
	await on_each_rig(
		func(kind: Rig) -> void:
			var boss := await add_mortal(rig(kind, ["idle", "death"]))
			boss.kill()
			await ticks(45)
			var saved: Variant = boss.save_state()
			boss.reset()
			await ticks(2)
			boss.kill()
			await ticks(15)
			check_near(shown(), 0.5, 0.04)
			check_eq(boss.load_state(saved), OK)
			await ticks(5)
			check_near(shown(), 1.0)
	)


func test_reset_undoes_every_kind_of_track():
	for kind: Rig in MIXERS:
		for idle: String in ["idle", ""]:
			clear_stage(true)
			var parts := rig(kind)
			var skeleton: Skeleton3D = with(Skeleton3D.new(), {"name": "Skeleton"})
			skeleton.add_bone("arm")
			skeleton.add_bone("tail")
			var mesh := ArrayMesh.new()
			mesh.add_blend_shape("wince")
			var face: MeshInstance3D = with(MeshInstance3D.new(), {"name": "Face", "mesh": mesh})
			var death: Animation = parts[1].get_animation("death")
			var rest := Animation.new()
			parts[1].get_animation_library("").add_animation("RESET", rest)
			var turned := Quaternion(Vector3.UP, 1)
			for track: Array in [
				[Animation.TYPE_POSITION_3D, "Skeleton:arm", Vector3.UP, Vector3.DOWN],
				[Animation.TYPE_ROTATION_3D, "Skeleton:arm", turned, turned.inverse()],
				[Animation.TYPE_SCALE_3D, "Face", Vector3.ONE * 2, Vector3.ONE * 3],
				[Animation.TYPE_BLEND_SHAPE, "Face:wince", 0.25, 1.0],
				[Animation.TYPE_BEZIER, "Face:position:x", 4.0, 9.0],
				[Animation.TYPE_VALUE, "Face:visible", true, false],
			]:
				key(rest, track[0], track[1], {0.0: track[2]})
				key(death, track[0], track[1], {0.0: track[3]})
			key(death, Animation.TYPE_POSITION_3D, "Skeleton:tail", {0.0: Vector3.ONE})
			if kind == Rig.TREE:
				animator.deterministic = false
			var boss := add_boss(
				{"phases": [phase({"animation_idle": idle})]}, parts + [skeleton, face]
			)
			boss.kill()
			await ticks(40)
			check_eq([face.visible, skeleton.get_bone_pose_position(0)], [false, Vector3.DOWN])
			boss.reset()
			await ticks(5)
			check_eq(
				[skeleton.get_bone_pose_position(0), skeleton.get_bone_pose_position(1)],
				[Vector3.UP, Vector3.ZERO]
			)
			check(skeleton.get_bone_pose_rotation(0).is_equal_approx(turned))
			check_eq(
				[face.scale, face.get_blend_shape_value(0), face.position.x, face.visible],
				[Vector3.ONE * 2, 0.25, 4.0, true]
			)
