class_name HazardCase
extends EffectCase
## Fires hazards, and measures them from outside.


func hazard(values := {}) -> BosskitHazard:
	return with(BosskitHazard.new(), values)


## An Emit of a hazard with `numbers`, along the stage unless `values` says otherwise.
func emit(numbers: Variant, values := {}) -> BosskitEmit:
	var it: BosskitHazard = numbers if numbers is BosskitHazard else hazard(numbers)
	var along := {"aim": BosskitEmit.AIM_FIXED, "angle": 90 if is_3d else 0}
	var usual := {} if "aim" in values else along
	return effect("Emit", values.merged(usual).merged({"hazard": it}))


## Starts an attack that has only `effects`, with the hero `along` pixels ahead.
func fire(effects: Array, along := 3000.0, values := {}, parts := []) -> void:
	await perform(timeline(effects, {"reach": 1}), along, values, parts)


## Where the hazards are, in pixels: along the stage, up, and across.
func places() -> Array:
	return Array(boss.get_hazard_positions()).map(measure)


## The height of the middle of the boss, from which its shots start.
func muzzle_height() -> float:
	return 0.0 if view == View.TOP_DOWN else 40.0


## A wall across the stage, from `along` on.
func wall_at(along: float, thickness := 20.0) -> Node:
	return add_wall(Rect2(along, -1000, thickness, 2000))


## A curve through `values`, which are evenly spaced.
func curve(values: Array) -> Curve:
	var made := Curve.new()
	made.min_value = minf(values.min(), 0)
	made.max_value = maxf(values.max(), 1)
	for index in values.size():
		var point := Vector2(index / (values.size() - 1.0), values[index])
		made.add_point(point, 0, 0, Curve.TANGENT_LINEAR, Curve.TANGENT_LINEAR)
	return made


## The nodes through which the player hits the boss's hazards.
func bodies() -> Array:
	var all := boss.find_children("*", "BosskitHazardBody" + ("3D" if is_3d else ""), true, false)
	return all.filter(func(it: Node) -> bool: return not it.is_queued_for_deletion())


## A TileMapLayer of 16 px tiles, which are solid in `cells`, or else one-way.
func add_tiles(cells: Array[Rect2i], is_one_way := false) -> TileMapLayer:
	var source := TileSetAtlasSource.new()
	source.texture = ImageTexture.create_from_image(Image.create(16, 16, false, Image.FORMAT_L8))
	source.create_tile(Vector2i.ZERO)
	var tiles := TileMapLayer.new()
	tiles.tile_set = TileSet.new()
	tiles.tile_set.add_physics_layer()
	tiles.tile_set.add_source(source, 0)
	var tile := source.get_tile_data(Vector2i.ZERO, 0)
	tile.add_collision_polygon(0)
	tile.set_collision_polygon_points(
		0, 0, [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]
	)
	tile.set_collision_polygon_one_way(0, 0, is_one_way)
	for rect in cells:
		for index in rect.get_area():
			@warning_ignore("integer_division")
			var cell := rect.position + Vector2i(index % rect.size.x, index / rect.size.x)
			tiles.set_cell(cell, 0, Vector2i.ZERO)
	add_child(tiles)
	return tiles


func add_polygon(corners: Array) -> void:
	var wall := StaticBody2D.new()
	wall.add_child(with(CollisionPolygon2D.new(), {"polygon": corners}))
	add_child(wall)


## In side view, a hill that is 64 px high, from 200 px to 464 px along the stage.
func add_hill() -> void:
	add_polygon([Vector2(200, 0), Vector2(264, -64), Vector2(400, -64), Vector2(464, 0)])
