extends BenchCrowd
## Top-down enemies, each with a navigation agent, chase a far player round the end of a wall.

const GAP := 96.0
## The wall is this wide and this far from the first column, and the way round it is this wide.
const WALL := 600.0


func build(count: int) -> void:
	var corner := Vector2(ROW_LENGTH, _cell(count - 1).y + 1.0) * GAP
	var wall := Rect2(-2.0 * WALL, -GAP, WALL, corner.y + 2.0 * GAP)
	var level := Rect2(FAR_AWAY, Vector2.ZERO).grow(GAP).expand(corner + Vector2.ONE * WALL)
	_add_player(FAR_AWAY)
	_add_wall(wall)
	_add_region(level, wall)
	for index: int in count:
		var chaser := _chaser()
		var agent := NavigationAgent2D.new()
		agent.name = &"Agent"
		chaser.add_child(agent)
		_add_fighter(chaser, _cell(index) * GAP)


func _scripted_enemy() -> PlainEnemy:
	return PlainNavigatingEnemy.new()


func _add_region(level: Rect2, wall: Rect2) -> void:
	var geometry := NavigationMeshSourceGeometryData2D.new()
	geometry.add_traversable_outline(_corners(level))
	geometry.add_obstruction_outline(_corners(wall))
	var region := NavigationRegion2D.new()
	var mesh := NavigationPolygon.new()
	NavigationServer2D.bake_from_source_geometry_data(mesh, geometry)
	region.navigation_polygon = mesh
	# Frames run faster than a thread would build the map.
	NavigationServer2D.map_set_use_async_iterations(get_world_2d().navigation_map, false)
	NavigationServer2D.region_set_use_async_iterations(region.get_rid(), false)
	add_child(region)


func _corners(rect: Rect2) -> PackedVector2Array:
	var unit := PackedVector2Array([Vector2.ZERO, Vector2.RIGHT, Vector2.ONE, Vector2.DOWN])
	return Transform2D(0.0, rect.size, 0.0, rect.position) * unit
