class_name BenchScene
extends Node2D
## What the benchmark's scenes share. Both contenders get the same bodies, shapes and rigs.

const WALL_LAYER := 1
const PLAYER_LAYER := 2
const ENEMY_LAYER := 4
## Rocks block movement, but not line of sight.
const ROCK_LAYER := 8

var is_bosskit := false
## Whether each fighter gets the meters and rules of [BenchRules].
var has_rules := false
## Whether the script's bullets are areas, in a scene that also has a script without nodes.
var uses_areas := false
## What follows the dot in a name such as `gait.hop`.
var variant := ""
var warm_up_frames := 60
var timed_cycles := 1

var _players: Array[BenchPlayer] = []
var _boxes: Dictionary[Vector2, Shape2D] = {}
var _discs: Dictionary[float, Shape2D] = {}


## Adds `count` fighters or shots, and everything that they need.
func build(_count: int) -> void:
	pass


func start_counting() -> void:
	for player: BenchPlayer in _players:
		player.hits = 0


## The work done since `start_counting`. Bosskit and the plain script must agree on each entry, and
## none may be 0. Timing has ended by now, so this may run more ticks.
func count_work() -> Dictionary[String, int]:
	return {}


func _count_hits() -> int:
	var hits := 0
	for player: BenchPlayer in _players:
		hits += player.hits
	return hits


func _add_player(place: Vector2, size := Vector2(20, 20)) -> BenchPlayer:
	var player := BenchPlayer.new()
	player.position = place
	player.collision_layer = PLAYER_LAYER
	player.add_child(_box(Rect2(-size / 2.0, size)))
	player.add_to_group(&"player")
	_players.append(player)
	add_child(player)
	return player


func _add_wall(rect: Rect2) -> void:
	var wall := StaticBody2D.new()
	wall.collision_layer = WALL_LAYER
	wall.add_child(_box(rect))
	add_child(wall)


## An empty map, whose tile at (0, 0) of source 0 is a solid square.
func _tile_map(size: int) -> TileMapLayer:
	var source := TileSetAtlasSource.new()
	source.texture = ImageTexture.create_from_image(
		Image.create(size, size, false, Image.FORMAT_L8)
	)
	source.texture_region_size = Vector2i.ONE * size
	source.create_tile(Vector2i.ZERO)
	var tiles := TileMapLayer.new()
	tiles.tile_set = TileSet.new()
	tiles.tile_set.tile_size = Vector2i.ONE * size
	tiles.tile_set.add_physics_layer()
	tiles.tile_set.add_source(source, 0)
	var square := PackedVector2Array([Vector2(-1, -1), Vector2(1, -1), Vector2.ONE, Vector2(-1, 1)])
	var wall := source.get_tile_data(Vector2i.ZERO, 0)
	wall.add_collision_polygon(0)
	wall.set_collision_polygon_points(0, 0, Transform2D().scaled(Vector2.ONE * size / 2.0) * square)
	return tiles


func _box(rect: Rect2) -> CollisionShape2D:
	if not rect.size in _boxes:
		var shape := RectangleShape2D.new()
		shape.size = rect.size
		_boxes[rect.size] = shape
	var box := CollisionShape2D.new()
	box.shape = _boxes[rect.size]
	box.position = rect.get_center()
	return box


func _disc(radius: float) -> CollisionShape2D:
	if not radius in _discs:
		var shape := CircleShape2D.new()
		shape.radius = radius
		_discs[radius] = shape
	var disc := CollisionShape2D.new()
	disc.shape = _discs[radius]
	return disc


func _ticks(count: int) -> void:
	for _tick: int in count:
		await get_tree().physics_frame
