class_name LevelCase
extends AnyDimensionCase
## Builds levels of 16 px tiles from rows of text, and fighters of that scale: in a TileMapLayer or,
## if `is_3d`, in a GridMap that is three cells deep.
##
## `#` is solid, `=` is a one-way platform, and `/` and `\` are slopes. A letter is a place.

const TILE := 16
const SHAPES := {
	"#": [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)],
	"=": [Vector2(-8, -8), Vector2(8, -8), Vector2(8, -4), Vector2(-8, -4)],
	"/": [Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)],
	"\\": [Vector2(-8, -8), Vector2(8, 8), Vector2(-8, 8)],
}
const BODY := Rect2(-6, -14, 12, 14)

## The floor of the cell of each letter of the last level.
var places := {}


func _ready() -> void:
	pass


func clear() -> void:
	for child in get_children():
		child.free()


## `corner` is the cell of the first character.
func add_level(rows: Array, corner := Vector2i.ZERO) -> Node:
	var level: Node = _grid_map() if is_3d else _tile_map()
	for y in rows.size():
		for x in rows[y].length():
			var cell := corner + Vector2i(x, y)
			var index := SHAPES.keys().find(rows[y][x])
			if index < 0:
				places[rows[y][x]] = vec((cell.x + 0.5) * TILE, (cell.y + 1) * TILE)
			elif is_3d:
				for depth in [-1, 0, 1]:
					level.set_cell_item(Vector3i(depth, -cell.y - 1, cell.x), index)
			else:
				level.set_cell(cell, 0, Vector2i(index, 0))
	add_child(level)
	return level


## An enemy 12 by 14 px that walks at 80 px/s and has aggro at any distance. `values` are in the
## pixels of its resources, which are a quarter of the level's.
func add_enemy(at: Variant, values := {}, parts := [], body := box(BODY)) -> Node:
	var enemy := make("BosskitEnemy")
	var usual := {"move_speed": 320, "gravity": 3600, "aggro_radius": 0, "attack_range": 64}
	for key: String in values.merged(usual):
		var value: Variant = values.merged(usual)[key]
		var is_a_length: bool = key in usual or key in ["jump_height", "leash_radius", "lane_depth"]
		with(enemy, {key: units(value) if is_a_length else value})
	with(enemy, {"position": at, "distance_scale": 0.25, "collision_layer": BOSS_LAYER})
	enemy.motion_mode = 0
	enemy.random_seed = values.get("random_seed", 1)
	for part: Node in [body] + parts:
		enemy.add_child(part)
	add_child(enemy)
	return enemy


## A player 8 by 14 px.
func add_target(at: Variant) -> Node:
	var player := make("CharacterBody", Victim)
	with(player, {"position": at, "collision_layer": PLAYER_LAYER})
	player.add_child(box(Rect2(-4, -14, 8, 14)))
	player.add_to_group("player")
	add_child(player)
	return player


func gait(kind: String, values := {}) -> BosskitGait:
	var number := ClassDB.class_get_integer_constant("BosskitGait", "KIND_" + kind.to_upper())
	return effect("Gait", values.merged({"kind": number}))


## A platform that goes back and forth between two places of the middle of its top.
func add_ferry(from: Variant, to: Variant, duration: float, width := 40.0) -> Node:
	var ferry: Node = with(make("AnimatableBody"), {"position": from})
	ferry.add_child(box(Rect2(-width / 2, 0, width, 6), 48))
	add_child(ferry)
	var tween := ferry.create_tween().set_loops().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	tween.tween_property(ferry, "position", to, duration)
	tween.tween_property(ferry, "position", from, duration)
	return ferry


## Where `node` is on each tick, in pixels.
func track(node: Node, duration: float) -> Array[Vector2]:
	var points: Array[Vector2] = []
	for tick in roundi(duration * Engine.physics_ticks_per_second):
		await ticks(1)
		points.append(pixels(node.position))
	return points


func bounds_of(points: Array[Vector2]) -> Rect2:
	var bounds := Rect2(points[0], Vector2.ZERO)
	for point in points:
		bounds = bounds.expand(point)
	return bounds


## Waits for `player` to be hit, and fails if `enemy` falls below `lowest` or takes `limit` seconds.
func check_reaches(enemy: Node, player: Node, limit: float, lowest := 200.0) -> void:
	player.hits.clear()
	for tick in roundi(limit * Engine.physics_ticks_per_second):
		await ticks(1)
		if player.hits or pixels(enemy.position).y > lowest:
			break
	check(not player.hits.is_empty(), "it got no farther than %s" % pixels(enemy.position))


func _tile_map() -> TileMapLayer:
	var source := TileSetAtlasSource.new()
	var sheet := Image.create(TILE * SHAPES.size(), TILE, false, Image.FORMAT_L8)
	source.texture = ImageTexture.create_from_image(sheet)
	var tiles: TileMapLayer = with(TileMapLayer.new(), {"tile_set": TileSet.new()})
	tiles.tile_set.add_physics_layer()
	tiles.tile_set.add_source(source, 0)
	for index in SHAPES.size():
		source.create_tile(Vector2i(index, 0))
		var tile := source.get_tile_data(Vector2i(index, 0), 0)
		tile.add_collision_polygon(0)
		tile.set_collision_polygon_points(0, 0, SHAPES.values()[index])
		tile.set_collision_polygon_one_way(0, 0, SHAPES.keys()[index] == "=")
	return tiles


func _grid_map() -> GridMap:
	var library := MeshLibrary.new()
	for index in SHAPES.size():
		var points := []
		for corner: Vector2 in SHAPES.values()[index]:
			points += [vec(corner.x, corner.y) + Vector3.LEFT / 4]
			points += [vec(corner.x, corner.y) + Vector3.RIGHT / 4]
		var shape: Shape3D = with(ConvexPolygonShape3D.new(), {"points": points})
		if index == 0:
			shape = with(BoxShape3D.new(), {"size": Vector3.ONE / 2})
		library.create_item(index)
		library.set_item_shapes(index, [shape, Transform3D.IDENTITY])
	var values := {"mesh_library": library, "cell_size": Vector3.ONE / 2, "cell_center_x": false}
	return with(GridMap.new(), values)
