extends RigCase
## What a decoy shows, and where it can be hit.


## Raises two decoys, one on each side of the player, and returns them from left to right.
func raise_decoys(parts: Array, values := {}, boss_values := {}) -> Array:
	var ring := {"kind": AttackDef.KIND_CLONE, "split": 2, "ring_radius": 100, "ring_life": 20}
	var clone := attack(values.merged(ring).merged({"reach": 900}))
	add_player(-400)
	var usual := {
		"phases": [phase({"attacks": [clone]})], "auto_attack": false, "speed_multiplier": 0
	}
	var boss := add_boss(boss_values.merged(usual), parts)
	await ticks(2)
	boss.request_attack("swipe")
	await until(boss, &"idle")
	var decoys := boss.find_children(
		"*", "BosskitDecoy3D" if is_3d else "BosskitDecoy", true, false
	)
	check_eq(decoys.size(), 2)
	decoys.sort_custom(
		func(a: Node, b: Node) -> bool: return pixels(a.position).x < pixels(b.position).x
	)
	return decoys


func copy_in(decoy: Node, original: Node) -> Node:
	return decoy.find_child(original.name, true, false)


func test_a_decoy_loops_its_clip_while_the_fighter_stands_still():
	await on_each_rig(
		func(kind: Rig) -> void:
			var parts := rig(kind)
			var standing := {"animation_decoy": "phase_shift"}
			var copy := copy_in((await raise_decoys(parts, standing))[0], pointer)
			var shares := []
			for _tick in 60:
				await ticks(1)
				shares.append(shown(copy))
			# The clip takes 30 ticks, and the fighter's idle 60.
			check(shares.min() < 0.06 and shares.max() > 0.94, "it shows %s" % [shares])
			check_near(shares[40], shares[10], 0.06)
			check_near(absf(shares[25] - shares[10]), 0.5, 0.06)
	)


func test_a_parts_copy_loops_it_too():
	await on_each_rig(
		func(kind: Rig) -> void:
			var body := rig(Rig.PLAYER)
			var part: Node = BosskitPart3D.new() if is_3d else BosskitPart.new()
			rig(kind).map(part.add_child)
			part.name = "Part"
			var decoys := await raise_decoys(body + [part], {"animation_decoy": "phase_shift"})
			var copy := copy_in(copy_in(decoys[0], part), pointer)
			var before := shown(copy)
			await ticks(15)
			check_near(absf(shown(copy) - before), 0.5, 0.06)
			await ticks(15)
			check_near(shown(copy), before, 0.06)
	)


func test_its_clip_calls_no_method_and_leaves_shared_resources_alone():
	var parts := rig(Rig.PLAYER)
	pointer.material = CanvasItemMaterial.new()
	var clip: Animation = animator.get_animation("phase_shift")
	clip.track_set_path(clip.add_track(Animation.TYPE_METHOD), "Marker")
	clip.track_insert_key(1, 0.1, {"method": &"hide", "args": []})
	clip.track_set_path(clip.add_track(Animation.TYPE_VALUE), "Marker:material:blend_mode")
	clip.track_insert_key(2, 0.0, CanvasItemMaterial.BLEND_MODE_ADD)
	var copy := copy_in((await raise_decoys(parts, {"animation_decoy": "phase_shift"}))[0], pointer)
	await ticks(40)
	check_eq([copy.visible, pointer.visible], [true, true])
	check_eq(pointer.material.blend_mode, CanvasItemMaterial.BLEND_MODE_MIX)


func test_its_art_and_its_hurtbox_face_the_target():
	for in_3d: bool in [false, true]:
		for clip: String in ["", "phase_shift"]:
			clear_stage(in_3d)
			var parts := rig(Rig.PLAYER)
			pointer.position = vec(30)
			var head := area(Rect2(-5, -60, 10, 10), {"position": vec(30)}, null, "BosskitHurtbox")
			var decoys := await raise_decoys(parts + [head], {"animation_decoy": clip})
			var player: Node = get_node("Player")
			for x: float in [-900.0, 900.0]:
				player.position = vec(x)
				await ticks(2)
				for decoy: Node in decoys:
					var hurtbox := decoy.find_children("*", head.get_class(), false, false)[0]
					for node: Node in [hurtbox, copy_in(decoy, pointer)]:
						var ahead := pixels(node.global_position - decoy.global_position).x
						check_near(ahead, 30 * signf(x), 1)


func test_a_3d_decoy_has_a_faded_material_of_its_own_in_the_compatibility_renderer():
	clear_stage(true)
	var parts := rig(Rig.PLAYER)
	pointer.mesh.material = with(StandardMaterial3D.new(), {"albedo_color": Color.RED})
	var sprite: Sprite3D = with(Sprite3D.new(), {"name": "Sprite"})
	var decoy: Node = (await raise_decoys(parts + [sprite], {"decoy_alpha": 0.5}))[0]
	check_eq(RenderingServer.get_current_rendering_method(), "gl_compatibility")
	var material: BaseMaterial3D = copy_in(decoy, pointer).get_active_material(0)
	check_eq(
		[material.albedo_color, material.transparency],
		[Color(1, 0, 0, 0.5), BaseMaterial3D.TRANSPARENCY_ALPHA]
	)
	check_eq(
		[copy_in(decoy, sprite).modulate.a, pointer.mesh.material.albedo_color], [0.5, Color.RED]
	)


func test_a_tables_decoys_loop_its_first_melee_clip():
	var attacks := [
		{"id": "ring", "clip": "phase_shift", "kind": "clone"},
		{"id": "slash", "clip": "swipe_active"},
		{"id": "stab", "clip": "swipe_windup"},
	]
	var json := JSON.stringify({"schema_version": 2, "bosses": {"it": {"attacks": attacks}}})
	var boss := add_boss({}, rig(Rig.PLAYER))
	check_eq(BosskitTable.from_json(json).configure(boss, "it"), OK)
	check_eq(boss.phases[0].attacks[0].animation_decoy, &"swipe_active")
