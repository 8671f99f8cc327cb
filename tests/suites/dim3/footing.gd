extends "../footing.gd"
## The same tests, for a Boss3D.


func _init():
	is_3d = true


## Adds floors with these outlines, in metres along x and z, and returns a mesh to navigate them.
func add_floors(outlines: Array[Rect2]) -> NavigationMesh:
	clear()
	var source := NavigationMeshSourceGeometryData3D.new()
	for outline in outlines:
		var size := Vector3(outline.size.x, 1, outline.size.y)
		var center := Vector3(outline.get_center().x, -0.5, outline.get_center().y)
		var slab: Node = with(add_wall(Rect2(-1, -1, 2, 2)), {"position": center})
		slab.get_child(0).shape.size = size
		var block: BoxMesh = with(BoxMesh.new(), {"size": size})
		source.add_mesh_array(block.get_mesh_arrays(), slab.transform)
	var mesh := NavigationMesh.new()
	NavigationServer3D.bake_from_source_geometry_data(mesh, source)
	return mesh


func test_it_follows_an_edge_past_the_corner_of_a_pit():
	add_floors([Rect2(-2, -1.5, 14, 3), Rect2(7, -1, 6, 8)])
	var player: Node = with(add_player(), {"position": Vector3(11, 0, 3)})
	add_boss()
	await seconds(10)
	check(player.hits.size() > 0)


func test_it_follows_a_path_round_a_pit():
	var mesh := add_floors([Rect2(-1.5, -2, 3, 12), Rect2(8.5, -2, 3, 12), Rect2(-1, 7, 12, 3)])
	add_child(with(NavigationRegion3D.new(), {"navigation_mesh": mesh}))
	var player: Node = with(add_player(), {"position": Vector3(10, 0, 0)})
	var boss := add_boss({"speed_multiplier": 2}, [NavigationAgent3D.new()])
	await seconds(15)
	check(player.hits.size() > 0, "it is at %s" % boss.position)
