extends Dim3Case
## The kinds of attack, relocation, facing and scale of a Boss3D.

const Kinds := preload("../kinds.gd")


func test_the_engine_is_the_one_that_was_asked_for():
	await get_tree().physics_frame
	var space := get_viewport().world_3d.direct_space_state.get_class()
	check_eq("Jolt" in space, OS.has_feature("jolt"))


func test_with_every_default_it_fights_at_human_scale():
	stage(phase(), Vector3(-8, 0, 6), {"auto_attack": true, "position": Vector3.UP * 3})
	await seconds(1)
	check(boss.is_on_floor())
	check_near(boss.get_real_velocity().length(), 90 / 32.0, 0.01)
	await until(boss, &"recover")
	check(boss.position.distance_to(hero.position) <= 3 and hero.hits.size() == 1)
	check_at(boss.basis.z, boss.position.direction_to(hero.position))
	check_at(boss.get_facing(), boss.basis.z)


func test_pixels_per_unit_sizes_the_resources_and_not_the_node():
	var values := {"auto_attack": true, "pixels_per_unit": 16, "aggro_radius": 10}
	stage(phase({"move_speed": 0}), Vector3(5.9, 0, 0), values)
	await until(boss, &"recover")
	check_eq(hero.hits.size(), 1)
	hero.position.x = 12
	await seconds(5)
	check_eq(boss.target, null)
	expect_log("Boss.pixels_per_unit: 0 is not a number above 0")
	boss.pixels_per_unit = 0
	check_eq(boss.pixels_per_unit, 16.0)


func test_it_keeps_the_heading_that_it_was_placed_with():
	stage(phase(), Vector3(50, 0, 0), {"rotation": Vector3(0, -2, 0), "aggro_radius": 3})
	await seconds(0.5)
	check_near(boss.rotation.y, -2)
	check_at(boss.get_facing(), boss.basis.z)


func test_a_model_may_face_backwards():
	var behind := hitbox(Rect2(-90, -60, 70, 60))
	stage(phase(), Vector3(2, 0, 0), {"auto_attack": true}, [behind])
	await check_problem(boss, "switch the fighter's `drawn_facing_back`")
	boss.drawn_facing_back = true
	await until(boss, &"recover")
	check_eq(hero.hits.size(), 1)
	check_at(boss.basis.z, Vector3.LEFT)


func test_each_kind_hits_once_in_any_direction():
	for kind in Kinds.HARMFUL:
		for place in [Vector3(6, 0, 7), Vector3(-9, 0, -1)]:
			perform(kind, Kinds.HARMFUL[kind].merged({"knockback": 32}), place)
			await seconds(2.5)
			var pushes: Array = hero.hits.map(
				func(hit): return snappedf(hit.knockback.length(), 0.01)
			)
			check(pushes == [1.0], "kind %d at %s pushed by %s" % [kind, place, pushes])
			check_eq(
				[boss.get_state_name(), boss.get_hazard_count(), boss.is_on_floor()],
				[&"idle", 0, true]
			)


func test_a_shot_reaches_a_ledge_and_passes_no_wall():
	for walled in [false, true]:
		perform(AttackDef.KIND_PROJECTILE, {"shot_speed": 5000}, Vector3(0, 5, 9))
		if walled:
			add_block(AABB(Vector3(-9, 0, 4), Vector3(18, 20, 0.05)))
		await seconds(1.5)
		check_eq(hero.hits.size(), 0 if walled else 1)


func test_a_leap_lands_on_a_ledge_and_a_jump_clears_a_swing():
	perform(AttackDef.KIND_LEAP, {}, Vector3(0, 1.5, 9))
	add_block(AABB(Vector3(-4, 1.2, 7.5), Vector3(8, 0.3, 6)))
	await seconds(2)
	check_eq([hero.hits.size(), roundi(boss.position.y * 10)], [1, 15])
	perform(AttackDef.KIND_MELEE, {"reach": 96}, Vector3(0, 2.6, 2))
	await seconds(1.5)
	check_eq(hero.hits, [])


func test_a_telegraph_lies_on_the_floor_and_ends_where_the_hit_does():
	for kind in [AttackDef.KIND_MELEE, AttackDef.KIND_LOB, AttackDef.KIND_AOE_BURST]:
		for beyond in [-0.05, 0.05]:
			perform(kind, {"hit_radius": 320, "reach": 300}, Vector3(0, 0, 6))
			var marks := record(boss.mark_added)
			await seconds(0.6 if kind == AttackDef.KIND_LOB else 0.4)
			var outline := Array(
				marks.filter(func(it): return it.kind == BosskitMark.TELEGRAPH)[-1].outline
			)
			check(outline.all(func(corner): return absf(corner.y) < 0.01))
			hero.position.z = outline.map(func(corner): return corner.z).max() + units(10) + beyond
			await seconds(1.5)
			check(hero.hits.size() == int(beyond < 0), "kind %d, %s m out" % [kind, beyond])


func test_a_marks_scene_is_put_on_it_and_points_along_it():
	var scene := PackedScene.new()
	var shot: Node3D = with(Node3D.new(), {"name": "Shot"})
	scene.pack(shot)
	shot.free()
	perform(
		AttackDef.KIND_PROJECTILE,
		{"effect_scene": scene, "shot_speed": 64, "reach": 200},
		Vector3(9, 0.5, 0)
	)
	await seconds(1.5)
	shot = boss.find_child("Shot", true, false)
	check_at(shot.global_position, Vector3(2, 1.25, 0), 0.1)
	check_at(shot.global_basis.z, Vector3.RIGHT)


func test_decoys_stand_around_the_target_and_pop():
	perform(AttackDef.KIND_CLONE, {"split": 4, "ring_radius": 128})
	await seconds(1)
	var decoys := find_children("*", "BosskitDecoy3D", true, false)
	check_eq(decoys.size(), 4)
	for decoy in decoys:
		check_near(decoy.global_position.distance_to(hero.position), 4, 0.01)
		check_at(
			decoy.find_child("Art", true, false).global_basis.z,
			decoy.global_position.direction_to(hero.position)
		)
	decoys[0].apply_hit(1, Vector3.ZERO)
	check_eq(boss.get_hazard_count(), 3)


func test_each_relocation_goes_by_a_marker_and_leaves_the_rig_as_it_was():
	for kind in range(BossPhase.RELOCATION_FLIGHT, BossPhase.RELOCATION_TELEPORT + 1):
		stage(phase({"relocation": kind, "relocate_interval": 0, "move_speed": 0}))
		add_arena({"Far": Vector3(-9, 2 if kind == BossPhase.RELOCATION_POST else 0, 4)})
		boss.reset()
		boss.request_relocation()
		await until(boss, &"relocate")
		var nearest := INF
		while boss.get_state() == Boss3D.STATE_RELOCATE:
			nearest = minf(nearest, Vector2(boss.position.x + 9, boss.position.z - 4).length())
			await ticks(1)
		await seconds(0.5)
		check(nearest < 0.01 and boss.is_on_floor(), "relocation %d" % kind)
		check_eq(
			[boss.get_node("Art").transform, boss.get_node("Art").transparency],
			[Transform3D(), 0.0]
		)


func test_it_stays_inside_its_arena():
	stage(phase(), Vector3(20, 0, -20))
	add_arena({}).bounds = AABB(Vector3(-5, 0, -5), Vector3(10, 0, 10))
	boss.reset()
	await seconds(6)
	check_at(boss.position, Vector3(4.375, 0, -4.375))


func test_an_agent_takes_it_around_a_wall():
	var mesh := NavigationMesh.new()
	var corners := [
		[-9, -3], [9, -3], [9, 2], [6, 2], [-9, 2], [9, 7], [6, 7], [9, 12], [-9, 12], [-9, 7]
	]
	mesh.vertices = corners.map(func(it): return Vector3(it[0], 0, it[1]))
	for polygon in [[0, 1, 2, 3, 4], [3, 2, 5, 6], [9, 6, 5, 7, 8]]:
		mesh.add_polygon(polygon)
	stage(
		phase({"move_speed": 200}),
		Vector3(0, 0, 10),
		{"auto_attack": true},
		[NavigationAgent3D.new()]
	)
	add_child(with(NavigationRegion3D.new(), {"navigation_mesh": mesh}))
	add_block(AABB(Vector3(-30, 0, 4), Vector3(34.5, 4, 1)))
	await until(boss, &"recover")
	check(boss.position.z > 5 and hero.hits.size() == 1)


func test_hooks_get_vectors_in_metres():
	var steer := GDScript.new()
	steer.source_code = "extends Boss3D\nfunc _steer(v: Vector3, _d): return Vector3(2, v.y, 0)"
	steer.reload()
	var steered := add_boss({}, [], steer)
	await seconds(1)
	check_at(steered.position, Vector3(2, 0, 0), 0.05)


func test_the_telegraph_tints_only_while_it_lasts_and_spares_the_games_overlay():
	var own := StandardMaterial3D.new()
	var meshes := [art(), with(art(), {"material_overlay": own})]
	stage(phase({"telegraph_scale": Vector2(2, 0.5)}), Vector3(0, 0, 2), {"debug": true}, meshes)
	boss.request_attack("swipe")
	await seconds(0.3)
	check(meshes[0].material_overlay.albedo_color.g < 0.95 and meshes[0].scale.z > 1.4)
	check_eq(meshes[1].material_overlay, own)
	boss.interrupt()
	check_eq(
		[meshes[0].material_overlay == null, meshes[0].scale, meshes[1].material_overlay],
		[true, Vector3.ONE, own]
	)


func test_the_lab_and_the_health_bar_take_it():
	stage(phase({"attacks": [attack({"windup_time": 0.1})]}), Vector3.ONE, {"auto_attack": true})
	var finding: Dictionary = BosskitLab.audit_with(boss, {"fights": 2}).findings[0]
	check_eq(finding.rule, "unreactable")
	BosskitLab.apply(boss, finding)
	check(boss.phases[0].attacks[0].windup_time > 0.25)
	var bar: BosskitHealthBar = with(BosskitHealthBar.new(), {"boss": boss})
	add_child(bar)
	boss.take_damage(10)
	await ticks(2)
	check_eq(bar.value, 30.0)
