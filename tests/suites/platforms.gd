extends FightCase
## One-way platforms, as a body's shape and as tiles.

const TOP := -96


## A platform from x = -320 to 320 whose top is at `TOP`.
func add_platform(of_tiles: bool, is_one_way := true) -> Node:
	if not of_tiles:
		var platform := add_wall(Rect2(-320, TOP, 640, 8))
		platform.get_child(0).one_way_collision = is_one_way
		return platform
	var texture: Texture2D = with(PlaceholderTexture2D.new(), {"size": Vector2(16, 16)})
	var atlas: TileSetAtlasSource = with(TileSetAtlasSource.new(), {"texture": texture})
	var tiles := TileSet.new()
	tiles.add_physics_layer()
	tiles.add_source(atlas, 0)
	atlas.create_tile(Vector2i.ZERO)
	var tile := atlas.get_tile_data(Vector2i.ZERO, 0)
	tile.add_collision_polygon(0)
	var corners := [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 0), Vector2(-8, 0)]
	tile.set_collision_polygon_points(0, 0, corners)
	tile.set_collision_polygon_one_way(0, 0, is_one_way)
	var map: TileMapLayer = with(TileMapLayer.new(), {"tile_set": tiles})
	for x in range(-20, 20):
		map.set_cell(Vector2i(x, floori(TOP / 16.0)), 0, Vector2i.ZERO)
	add_child(map)
	return map


func test_shots_and_beams_pass_a_one_way_platform_both_ways_but_no_solid_one():
	for of_tiles in [false, true]:
		for is_one_way in [true, false]:
			for row in [[AttackDef.KIND_PROJECTILE, 0, TOP], [AttackDef.KIND_SPOUT, TOP, 0]]:
				var platform := add_platform(of_tiles, is_one_way)
				var player: Dummy = with(add_player(), {"position": Vector2(150, row[2])})
				var boss := add_boss_with({"kind": row[0], "reach": 400})
				with(boss, {"position": Vector2(0, row[1] - 1), "speed_multiplier": 0})
				await seconds(2.5)
				check_eq([of_tiles, row, player.hits.size() > 0], [of_tiles, row, is_one_way])
				for node in [platform, player, boss]:
					node.free()


func test_a_leap_ends_on_its_targets_floor():
	for of_tiles in [false, true]:
		for heights in [[0, 0], [TOP, 0], [0, TOP]]:
			var platform := add_platform(of_tiles)
			var player: Dummy = with(add_player(), {"position": Vector2(200, heights[1])})
			var leap := {"kind": AttackDef.KIND_LEAP, "reach": 300, "active_time": 0.6}
			var boss := add_boss_with(leap.merged({"jump_height": 120}))
			boss.position.y = heights[0] - 1
			await until(boss, &"recover")
			await seconds(0.3)
			check_near(boss.position.y, heights[1], 1)
			check_eq([of_tiles, heights, player.hits.size()], [of_tiles, heights, 1])
			for node in [platform, player, boss]:
				node.free()


func test_a_lob_lands_on_a_platform_and_sight_goes_through_it():
	add_platform(true)
	var player: Dummy = with(add_player(), {"position": Vector2(200, TOP)})
	var boss := add_boss_with({"kind": AttackDef.KIND_LOB, "reach": 300, "blast_radius": 20})
	with(boss, {"line_of_sight": true, "speed_multiplier": 0})
	await seconds(3)
	check_eq(player.hits.size(), 1)
