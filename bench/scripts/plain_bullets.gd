class_name PlainBullets
extends MultiMeshInstance2D
## Bullets as fast as a script has them: packed arrays, one buffer, and a grid in place of physics.

const STRIDE := 8
## The pixels from a player's middle within which a bullet hits.
const REACH := 10.0 + BenchBulletHell.RADIUS

var count := 0

var _places := PackedVector2Array()
var _headings := PackedVector2Array()
var _ages := PackedFloat32Array()
var _buffer := PackedFloat32Array()
var _solid := PackedByteArray()
var _columns := 0
var _tiles_per_pixel := 0.0
var _players: Array[BenchPlayer]


func _init(tiles: TileMapLayer, players: Array[BenchPlayer], art: Texture2D, most: int) -> void:
	_players = players
	_columns = tiles.get_used_rect().size.x
	_tiles_per_pixel = 1.0 / tiles.tile_set.tile_size.x
	_solid.resize(tiles.get_used_rect().get_area())
	for cell: Vector2i in tiles.get_used_cells():
		_solid[cell.y * _columns + cell.x] = 1
	_places.resize(most)
	_headings.resize(most)
	_ages.resize(most)
	_buffer.resize(most * STRIDE)
	var quad := QuadMesh.new()
	quad.size = art.get_size()
	texture = art
	multimesh = MultiMesh.new()
	multimesh.mesh = quad
	multimesh.instance_count = most


func _physics_process(delta: float) -> void:
	var turn := Transform2D(deg_to_rad(BenchBulletHell.TURN_RATE) * delta, Vector2.ZERO)
	var step := BenchBulletHell.SPEED * delta
	var gain := BenchBulletHell.ACCELERATION * delta
	var first := Rect2(_players[0].position, Vector2.ZERO).grow(REACH)
	var second := Rect2(_players[1].position, Vector2.ZERO).grow(REACH)
	for index: int in range(count - 1, -1, -1):
		var age := _ages[index] + delta
		var heading := turn * _headings[index]
		var place := _places[index] + heading * (step + gain * age)
		var cell := Vector2i(place * _tiles_per_pixel)
		var has_ended := age > BenchBulletHell.LIFE or _solid[cell.y * _columns + cell.x] == 1
		if first.has_point(place) or second.has_point(place):
			_players[int(second.has_point(place))].take_damage(1.0)
			has_ended = true
		if has_ended:
			count -= 1
			age = _ages[count]
			heading = _headings[count]
			place = _places[count]
		_ages[index] = age
		_headings[index] = heading
		_places[index] = place
		var slot := index * STRIDE
		_buffer[slot] = heading.x
		_buffer[slot + 1] = -heading.y
		_buffer[slot + 3] = place.x
		_buffer[slot + 4] = heading.y
		_buffer[slot + 5] = heading.x
		_buffer[slot + 7] = place.y
	multimesh.buffer = _buffer
	multimesh.visible_instance_count = count


func fire(from: Vector2, angle: float) -> void:
	_places[count] = from
	_headings[count] = Vector2.from_angle(angle)
	_ages[count] = 0.0
	count += 1
