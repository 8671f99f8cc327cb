class_name PlainBullets3D
extends MultiMeshInstance3D
## As [PlainBullets], with the nearest of the terrain's heights in place of physics.

const STRIDE := 12
const METRE := 32.0
## The metres from a player's middle within which a bullet hits.
const REACH := 0.3 + BenchBulletHell.RADIUS / METRE

var count := 0

var _places := PackedVector3Array()
var _headings := PackedVector3Array()
var _ages := PackedFloat32Array()
var _buffer := PackedFloat32Array()
var _heights: PackedFloat32Array
var _columns := 0
var _players: Array[BenchPlayer3D]


func _init(
	land: HeightMapShape3D, players: Array[BenchPlayer3D], art: Texture2D, most: int
) -> void:
	_players = players
	_heights = land.map_data
	_columns = land.map_width
	_places.resize(most)
	_headings.resize(most)
	_ages.resize(most)
	_buffer.resize(most * STRIDE)
	for index: int in most:
		_buffer[index * STRIDE + 5] = 1.0
	var material := StandardMaterial3D.new()
	material.albedo_texture = art
	material_override = material
	multimesh = MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.mesh = QuadMesh.new()
	multimesh.instance_count = most


func _physics_process(delta: float) -> void:
	var turn := Basis(Vector3.DOWN, deg_to_rad(BenchBulletHell.TURN_RATE) * delta)
	var step := BenchBulletHell.SPEED * delta / METRE
	var gain := BenchBulletHell.ACCELERATION * delta / METRE
	var corner := Vector3.ONE * _columns / 2.0
	var first := AABB(_players[0].position, Vector3.UP * 2.0).grow(REACH)
	var second := AABB(_players[1].position, Vector3.UP * 2.0).grow(REACH)
	for index: int in range(count - 1, -1, -1):
		var age := _ages[index] + delta
		var heading := turn * _headings[index]
		var place := _places[index] + heading * (step + gain * age)
		var cell := Vector3i(place + corner)
		var has_ended := (
			age > BenchBulletHell.LIFE or place.y < _heights[cell.z * _columns + cell.x]
		)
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
		_buffer[slot + 2] = -heading.z
		_buffer[slot + 3] = place.x
		_buffer[slot + 7] = place.y
		_buffer[slot + 8] = heading.z
		_buffer[slot + 10] = heading.x
		_buffer[slot + 11] = place.z
	multimesh.buffer = _buffer
	multimesh.visible_instance_count = count


func fire(from: Vector3, angle: float) -> void:
	_places[count] = from
	_headings[count] = Vector3(cos(angle), 0.0, sin(angle))
	_ages[count] = 0.0
	count += 1
