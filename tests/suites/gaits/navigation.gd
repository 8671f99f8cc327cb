extends LevelCase
## Fighters that jump and fly use the level's navigation, with its links.


## A region over each of `rects`: from the side, or in 3D over their tops.
func add_navigation(rects: Array) -> void:
	# A map that is built on another thread is ready after any number of ticks.
	var server: Object = NavigationServer3D if is_3d else NavigationServer2D
	var world: Resource = get_viewport().world_3d if is_3d else get_viewport().world_2d
	server.map_set_use_async_iterations(world.navigation_map, false)
	for rect: Rect2 in rects:
		var region := make("NavigationRegion")
		server.region_set_use_async_iterations(region.get_rid(), false)
		var mesh: Resource = NavigationMesh.new() if is_3d else NavigationPolygon.new()
		var corners := []
		for share: Vector2 in [Vector2.ZERO, Vector2.RIGHT, Vector2.ONE, Vector2.DOWN]:
			var corner := rect.position + rect.size * share
			var on_top: Variant = vec(corner.x, rect.get_center().y)
			corners.append(on_top + Vector3.RIGHT * (share.y - 0.5) if is_3d else corner)
		mesh.vertices = corners
		mesh.add_polygon([0, 1, 2, 3])
		region.set("navigation_mesh" if is_3d else "navigation_polygon", mesh)
		add_child(region)


func add_link(from: Variant, to: Variant) -> void:
	add_child(with(make("NavigationLink"), {"start_position": from, "end_position": to}))


func agent() -> Node:
	var distances := {"path_desired_distance": units(6), "target_desired_distance": units(6)}
	return with(make("NavigationAgent"), distances)


func test_a_link_takes_it_over_a_gap_that_it_would_not_try_by_itself() -> void:
	add_level([" E              P ", "#####       ######"])
	add_navigation([Rect2(4, 12, 70, 8), Rect2(198, 12, 80, 8)])
	add_link(vec(70, 16), vec(202, 16))
	var enemy := add_enemy(places.E, {"jump_height": 160}, [agent()])
	await check_reaches(enemy, add_target(places.P), 6)


func test_it_does_not_try_a_link_that_is_too_high() -> void:
	add_level(["          P ", "        ####", "", "", "", " E", "######"])
	add_navigation([Rect2(4, 92, 86, 8), Rect2(134, 12, 54, 8)])
	add_link(vec(86, 96), vec(138, 16))
	var enemy := add_enemy(places.E, {"jump_height": 160}, [agent()])
	add_target(places.P)
	check(bounds_of(await track(enemy, 6)).size.y < 1)


func test_where_the_navigation_gives_out_it_finds_its_own_way() -> void:
	add_level([" E         P ", "#####  ######"])
	add_navigation([Rect2(4, 12, 70, 8)])
	var enemy := add_enemy(places.E, {"jump_height": 160}, [agent()])
	await check_reaches(enemy, add_target(places.P), 6)


func test_a_side_view_flyer_keeps_to_the_navigation() -> void:
	if is_3d:
		return check(true, "a 3D mesh lies on the floor")
	add_navigation([Rect2(0, 0, 20, 100), Rect2(0, 100, 20, 20), Rect2(20, 100, 100, 20)])
	var enemy := add_enemy(vec(10, 10), {"gait": gait("fly")}, [agent()])
	var player := add_target(vec(110, 110))
	await ticks(5)
	for point in await track(enemy, 3):
		check(point.x < 28 or point.y > 92, str(point))
	check(not player.hits.is_empty())
