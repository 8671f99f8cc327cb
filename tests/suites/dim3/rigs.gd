extends Dim3Case
## Imported models, and the parts of a Boss3D.

const WYVERN := preload("res://demo/space/models/wyvern.glb")
const TENTACLE := preload("res://demo/space/models/tentacle.glb")


func biting() -> BossPhase:
	var bite := attack({"timing": AttackDef.TIMING_CHAIN, "chain": ["bite"]})
	return phase({"attacks": [bite], "animation_shift": &"", "move_speed": 0})


func part_with(children: Array, values := {}) -> BosskitPart3D:
	var part: BosskitPart3D = with(BosskitPart3D.new(), values)
	children.map(part.add_child)
	return part


## Where each bone is in the part, once the skeleton's modifiers have run.
func bones_of(part: Node3D) -> Array:
	var skeleton: Skeleton3D = part.find_children("*", "Skeleton3D", true, false)[0]
	var bones := []
	var note := func():
		var frame := part.global_transform.affine_inverse() * skeleton.global_transform
		bones.assign(
			range(skeleton.get_bone_count()).map(
				func(it): return frame * skeleton.get_bone_global_pose(it)
			)
		)
	skeleton.skeleton_updated.connect(note)
	await ticks(4)
	skeleton.skeleton_updated.disconnect(note)
	return bones


func configure(boss_fields: Dictionary, values := {}) -> void:
	stage(phase(), Vector3(0, 0, 20), values)
	var table := BosskitTable.from_json(
		JSON.stringify({"schema_version": 2, "bosses": {"it": boss_fields}})
	)
	table.part_scenes["arm"] = TENTACLE
	for _again in 2:
		check_eq(table.configure(boss, "it"), OK)


func test_an_imported_models_clips_are_found_by_their_suffix():
	stage(biting(), Vector3(0, 0, 2), {}, [WYVERN.instantiate()])
	var player: AnimationPlayer = boss.find_child("AnimationPlayer", true, false)
	check_eq(boss.get_problems(), PackedStringArray())
	boss.request_attack("swipe")
	await seconds(0.5)
	check_eq(player.current_animation, &"wyvern_bite")
	check_near(player.current_animation_position, 0.5, 0.02)
	check(boss.find_child("Body", true, false).rotation.x < -0.2)


func test_a_tree_over_an_imported_model_is_driven_too():
	var model := WYVERN.instantiate()
	var machine := AnimationNodeStateMachine.new()
	for token in ["idle", "bite", "death"]:
		machine.add_node(
			"wyvern_" + token, with(AnimationNodeAnimation.new(), {"animation": "wyvern_" + token})
		)
	var tree: AnimationTree = with(
		AnimationTree.new(), {"tree_root": machine, "anim_player": ^"../AnimationPlayer"}
	)
	model.add_child(tree)
	stage(biting(), Vector3(0, 0, 2), {}, [model])
	boss.request_attack("swipe")
	await seconds(0.5)
	check_eq(tree["parameters/playback"].get_current_node(), &"wyvern_bite")
	check(model.find_child("Body").rotation.x < -0.2)


func test_a_hitbox_on_a_bone_hits_on_the_tick_that_the_clip_puts_it_there():
	var skeleton: Skeleton3D = with(Skeleton3D.new(), {"name": "Skeleton"})
	skeleton.add_bone("hand")
	skeleton.add_child(with(BoneAttachment3D.new(), {"bone_name": "hand"}))
	skeleton.get_child(0).add_child(hitbox(Rect2(-10, -40, 20, 40)))
	var rig := clips()
	for clip_name in ["swipe_windup", "swipe_active"]:
		var clip := rig.get_animation(clip_name)
		clip.track_set_path(clip.add_track(Animation.TYPE_POSITION_3D), "Skeleton:hand")
		clip.position_track_insert_key(1, 0, vec(90 if clip_name == "swipe_active" else 0))
	stage(
		phase({"attacks": [attack({"active_time": 0})]}),
		vec(90),
		{"auto_attack": true},
		[skeleton, rig, marker()]
	)
	boss.speed_multiplier = 0
	await until(boss, &"recover")
	check_eq([hero.hits.size(), boss.get_problems()], [1, PackedStringArray()])


func test_a_part_plays_the_bodys_clips_in_step_or_holds_its_pose():
	var parts := [true, false].map(
		func(it): return part_with([WYVERN.instantiate()], {"animated": it})
	)
	var rig := clips({"ogre_bite": 0.7, "ogre_idle": 1, "ogre_death": 1})
	for plain in CLIPS:
		rig.get_animation_library("").remove_animation(plain)
	stage(biting(), Vector3(0, 0, 2), {}, parts + [rig, marker()])
	boss.request_attack("swipe")
	await seconds(0.35)
	var players := parts.map(func(it): return it.find_child("AnimationPlayer", true, false))
	check_eq(players.map(func(it): return it.current_animation), [&"wyvern_bite", &""])
	check_near(players[0].current_animation_position / 1.4, rig.current_animation_position / 0.7)


func test_bones_do_not_twist_on_a_curve_that_passes_through_vertical():
	var curve := Curve3D.new()
	for step in 91:
		curve.add_point(Vector3(sin(step * PI / 90), 1 - cos(step * PI / 90), 0) * 2)
	var path: Path3D = with(Path3D.new(), {"curve": curve})
	var part := part_with([TENTACLE.instantiate(), path])
	stage(phase(), Vector3(-9, 0, 0), {}, [part])
	var bones := await bones_of(part)
	for index in range(1, 15):
		var angle := index * 0.2
		check_at(bones[index].origin, Vector3(sin(angle), 1 - cos(angle), 0) * 2)
		check_at(bones[index].basis.x, Vector3(cos(angle), sin(angle), 0), 0.05)
		check_at(bones[index].basis.z, Vector3.BACK)
	part.roll = 90
	path.position.y = 1
	bones = await bones_of(part)
	check_at(bones[8].basis.y, Vector3.BACK)
	check_near(bones[0].origin.y, 1)


func test_a_table_sizes_and_raises_the_rig_once_however_often():
	configure({"model_scale": 2, "model_offset_y": -1.5}, {"pixels_per_unit": 10})
	check_eq(
		[boss.get_node("Art").scale, boss.get_node("Art").position],
		[Vector3.ONE * 2, Vector3(0, -1.5, 0)]
	)


func test_a_tables_parts_are_placed_with_z_forward():
	var placed := {"pos": [1, 2, 3], "yaw_deg": 90, "pitch_deg": -30}
	var curved := {"curve": [[0, 0, 1], [0, 0, 3], [0, 0, 20]]}
	var fields := {"model_scale": 2, "attacks": [{"id": "a", "clip": "a", "max_range": 2}]}
	fields.parts = [{"part": "arm", "instances": [placed, curved]}]
	for is_backwards in [false, true]:
		configure(fields, {"drawn_facing_back": is_backwards})
		boss.speed_multiplier = 0
		await seconds(4)
		var parts := boss.find_children("*", "BosskitPart3D", false, false)
		check_eq(parts.size(), 2)
		check_at(parts[0].global_position, Vector3(1, 2, 3), 0.05)
		check_at(parts[0].global_basis.z, Vector3(cos(PI / 6), 0.5, 0))
		check_at(
			parts[1].global_transform * (await bones_of(parts[1]))[5].origin, Vector3(0, 0, 5), 0.05
		)


func test_a_table_measures_from_the_feet_and_keeps_what_was_done_to_the_rig_since():
	stage(phase())
	boss.get_child(0).position.y = 0
	var model: Node3D = with(boss.get_node("Art"), {"position": Vector3.DOWN * 1.25})
	var fields := {"model_scale": 2, "parts": [{"part": "arm", "instances": [{"pos": [1, 0, 0]}]}]}
	var table := BosskitTable.from_json(
		JSON.stringify({"schema_version": 2, "bosses": {"it": fields}})
	)
	table.configure(boss, "it")
	model.rotation.y = 1
	table.configure(boss, "it")
	check_at(model.position, Vector3.DOWN * 1.25)
	check_at(model.basis.z, Vector3(sin(1), 0, cos(1)) * 2)
	check_at(
		boss.find_children("*", "BosskitPart3D", false, false)[0].position, Vector3(1, -1.25, 0)
	)


func test_a_rig_that_holds_a_hurtbox_is_not_squashed():
	var model := art()
	model.add_child(area(Rect2(-9, -9, 18, 18), {}, null, "BosskitHurtbox"))
	model.get_child(0).get_child(0).shape = CapsuleShape3D.new()
	stage(phase(), Vector3(0, 0, 2), {}, [model])
	boss.request_attack("swipe")
	await seconds(0.5)
	check(model.scale == Vector3.ONE and model.material_overlay != null)


func test_a_part_can_be_stilled_in_mid_fight():
	var part := part_with([WYVERN.instantiate()])
	stage(biting(), Vector3(0, 0, 2), {}, [part, WYVERN.instantiate()])
	await ticks(5)
	part.animated = false
	boss.request_attack("swipe")
	await seconds(0.5)
	check(part.find_child("AnimationPlayer", true, false).current_animation != &"wyvern_bite")
	part.animated = true
	await ticks(2)
	check_eq(part.find_child("AnimationPlayer", true, false).current_animation, &"wyvern_bite")


func test_a_sprite_is_tinted_over_its_own_color():
	var sprite: Sprite3D = with(Sprite3D.new(), {"modulate": Color(0.5, 0.5, 0.5)})
	stage(phase({"telegraph_color": Color.RED}), Vector3(0, 0, 2), {}, [sprite])
	boss.request_attack("swipe")
	await ticks(11)
	check_near(sprite.modulate.g, 0.5 * (1.0 - boss.get_windup_progress()))
	check_eq(sprite.modulate.r, 0.5)
	await until(boss, &"recover")
	check_eq(sprite.modulate, Color(0.5, 0.5, 0.5))


func test_a_model_that_is_added_deep_in_a_part_is_laid_along_its_path():
	var path: Path3D = with(Path3D.new(), {"curve": Curve3D.new()})
	path.curve.add_point(Vector3.ZERO)
	path.curve.add_point(Vector3(0, 0, 9))
	var socket := Node3D.new()
	var part := part_with([path, socket])
	stage(phase(), Vector3(0, 0, 20), {}, [part])
	await ticks(3)
	socket.add_child(TENTACLE.instantiate())
	var tip: Vector3 = (await bones_of(part)).back().origin
	check(absf(tip.x) < 0.01 and tip.z > 0.5, "the tip is at %s" % tip)
