extends Dim3Case
## A Boss3D on slopes and under ceilings, and one whose origin is not at its feet.


## Tilts the floor about the origin, so that it rises towards +Z.
func tilt(degrees: float) -> void:
	ground.rotation_degrees.x = -degrees


func relocating(kind: int, values := {}) -> BossPhase:
	return phase(values.merged({"relocation": kind, "relocate_interval": 0, "move_speed": 0}))


## Makes it `height` metres tall, with its origin in the middle.
func center(height: float) -> void:
	boss.get_child(0).shape.size.y = height
	boss.get_child(0).position.y = 0
	boss.position.y += height / 2
	boss.reset()


## Where it is on each tick of a relocation.
func journey() -> Array:
	await ticks(20)
	boss.request_relocation()
	await until(boss, &"relocate")
	var places := []
	while boss.get_state() == Boss3D.STATE_RELOCATE:
		places.append(boss.position)
		await ticks(1)
	return places


func test_a_fly_pass_stays_under_a_ceiling():
	perform(AttackDef.KIND_FLY_PASS)
	add_block(AABB(Vector3(-50, 4, -50), Vector3(100, 0.2, 100)))
	await seconds(3)
	check_eq([hero.hits.size(), roundi(boss.position.y)], [1, 0])


func test_a_fly_pass_follows_a_slope():
	for degrees in [-15, 5, 15]:
		tilt(degrees)
		perform(AttackDef.KIND_FLY_PASS, {}, Vector3(0, 10 * tan(deg_to_rad(degrees)), 10))
		boss.position.y = 0.2
		await seconds(3)
		check(hero.hits.size() == 1 and boss.position.z > 14 and boss.is_on_floor(), str(degrees))


func test_a_teleport_finds_room_on_a_slope():
	tilt(17)
	for number in range(1, 6):
		var values := {"position": Vector3.UP * 0.3, "random_seed": number}
		stage(relocating(BossPhase.RELOCATION_TELEPORT), Vector3(0, 3, 10), values)
		var end: Vector3 = (await journey())[-1]
		check(end.distance_to(hero.position) < 11 and end.z > 1, str(end))
		check_near(end.y, end.z * tan(deg_to_rad(17)), 0.35)


func test_a_teleport_goes_into_a_room_of_csg_and_never_into_solid_csg():
	var spot := Vector3(-15, 0, 0)
	for is_hollow in [true, false]:
		var away := relocating(BossPhase.RELOCATION_TELEPORT, {"relocate_distance": 128})
		stage(away, Vector3(0, 0, 2), {"anchors": {"spot": spot}})
		var rock: CSGBox3D = with(CSGBox3D.new(), {"size": Vector3(6, 8, 6), "use_collision": true})
		var room: CSGBox3D = with(CSGBox3D.new(), {"size": Vector3(4, 5, 8), "visible": is_hollow})
		room.operation = CSGShape3D.OPERATION_SUBTRACTION
		rock.add_child(room)
		add_child(with(rock, {"position": spot + Vector3(0, 2, 0)}))
		await journey()
		check_eq(boss.position.distance_to(spot) < 3, is_hollow)


func test_a_flight_keeps_above_rising_ground():
	tilt(17)
	stage(relocating(BossPhase.RELOCATION_FLIGHT), Vector3(5, 9.2, 30), {"position": Vector3.UP})
	boss.anchors = {"Up": Vector3(0, 7.7, 25)}
	var heights := (await journey()).map(func(it): return it.y - it.z * tan(deg_to_rad(17)))
	check(heights.min() > -0.1 and heights.max() < 6.5, str([heights.min(), heights.max()]))
	check(boss.position.distance_to(hero.position) < 2)


func test_a_flight_goes_over_a_hill_and_not_through_it():
	stage(relocating(BossPhase.RELOCATION_FLIGHT, {"relocate_height": 32}), Vector3(9, 0, 30))
	boss.anchors = {"Beyond": Vector3(0, 0, 30)}
	var hill := add_block(AABB(Vector3(-9, -9, -9), Vector3(18, 18, 18)))
	with(hill, {"position": Vector3(0, -9, 15), "rotation_degrees": Vector3(45, 0, 0)})
	var depths := (await journey()).map(func(it): return 9 * sqrt(2) - 9 - abs(it.z - 15) - it.y)
	check_near(depths.max(), 0, 0.05)


func test_its_feet_stand_on_a_post():
	stage(relocating(BossPhase.RELOCATION_POST))
	add_arena({"Post": Vector3(-9, 3, 0)})
	center(2.4)
	check_at((await journey())[60], Vector3(-9, 4.2, 0))


func test_it_takes_the_arena_of_its_own_storey():
	stage(relocating(BossPhase.RELOCATION_TELEPORT), Vector3(0, 10, 5), {"position": vec(0, -320)})
	add_block(AABB(Vector3(-20, 9, -20), Vector3(40, 1, 40)))
	for height in [0, 10, 20]:
		var bounds := AABB(Vector3(-20, 0, -20), Vector3(40, 8, 40))
		with(
			add_arena({"Far": Vector3(9, 0, 0)}),
			{"bounds": bounds, "position": Vector3.UP * height}
		)
	boss.reset()
	check_at((await journey())[-1], Vector3(9, 10, 0))


func test_a_tall_or_hovering_boss_follows_a_baked_path():
	for hover in [0, 64]:
		var first := phase({"move_speed": 200, "hover_height": hover})
		stage(first, Vector3(0, 0, 10), {}, [NavigationAgent3D.new()])
		center(4)
		var mesh: NavigationMesh = with(NavigationMesh.new(), {"agent_radius": 1})
		var source := NavigationMeshSourceGeometryData3D.new()
		var floor_mesh: PlaneMesh = with(PlaneMesh.new(), {"size": Vector2(30, 30)})
		source.add_mesh_array(floor_mesh.get_mesh_arrays(), Transform3D())
		var outline := [Vector3(-7, 0, 3), Vector3(7, 0, 3), Vector3(7, 0, 6), Vector3(-7, 0, 6)]
		source.add_projected_obstruction(outline, -1, 9, true)
		NavigationServer3D.bake_from_source_geometry_data(mesh, source)
		add_child(with(NavigationRegion3D.new(), {"navigation_mesh": mesh}))
		add_block(AABB(Vector3(-6, 0, 4), Vector3(12, 9, 1)))
		await seconds(8)
		check(boss.position.z > 6 and absf(boss.position.x) < 4, str(hover, boss.position))


func test_a_ray_for_a_foot_climbs_a_step_and_leaps():
	var foot := CollisionShape3D.new()
	foot.shape = with(SeparationRayShape3D.new(), {"length": 0.6})
	with(foot, {"position": Vector3.UP * 0.6, "rotation_degrees": Vector3(90, 0, 0)})
	var leap := attack({"kind": AttackDef.KIND_LEAP, "reach": 400, "active_time": 0.5})
	stage(phase({"attacks": [leap], "retreat": false}), Vector3(0, 0.2, 20), {}, [foot])
	boss.get_child(0).position.y += 0.5
	add_block(AABB(Vector3(-9, 0, 2), Vector3(18, 0.2, 40)))
	await seconds(4)
	check(boss.position.z > 4 and boss.position.z < 12, str(boss.position))
	boss.request_attack("swipe")
	await until(boss, &"recover")
	check(hero.hits.size() == 1 and boss.position.z > 18, str(boss.position))
