extends BenchBulletHell
## Bullets skim over rolling terrain under Jolt, until they meet a hill. The terrain and the two
## players share the default layer. The script reads the terrain's heights from an array.

## Metres: the width of the terrain, and the heights of its hills and of the guns.
const SIZE := 129
const HILL_HEIGHT := 1.6
const GUN_HEIGHT := 1.0
const GUNS: Array[Vector3] = [Vector3(-12, 0, 0), Vector3(12, 0, 0)]
const PLAYERS: Array[Vector3] = [Vector3(-3, 0, 2), Vector3(17, 0, -4)]
const MEAN_LIFE := 5.52

var _batch: PlainBullets3D
var _players_3d: Array[BenchPlayer3D] = []


func build(count: int) -> void:
	_set_rate(count, MEAN_LIFE)
	var heights := _add_terrain()
	for place: Vector3 in PLAYERS:
		var player := BenchPlayer3D.new()
		player.add_to_group(&"player")
		_players_3d.append(player)
		_add_body(player, place, Vector3(0.6, 2.0, 0.6))
	if is_bosskit:
		for gun: Vector3 in GUNS:
			var boss := Boss3D.new()
			boss.phases = _spiral()
			boss.auto_attack = false
			_bosses.append(boss)
			_add_body(boss, gun, Vector3(1.0, 2.0 * GUN_HEIGHT, 1.0))
	else:
		_batch = PlainBullets3D.new(heights, _players_3d, texture, 2 * count)
		add_child(_batch)


func start_counting() -> void:
	for player: BenchPlayer3D in _players_3d:
		player.hits = 0


func _count_hits() -> int:
	return _players_3d[0].hits + _players_3d[1].hits


func _fire(angle: float) -> void:
	for gun: Vector3 in GUNS:
		_batch.fire(gun + Vector3.UP * GUN_HEIGHT, angle)


func _count_bullets() -> int:
	return super() + (_batch.count if _batch else 0)


func _add_body(body: CharacterBody3D, place: Vector3, size: Vector3) -> void:
	var box := BoxShape3D.new()
	box.size = size
	var shape := CollisionShape3D.new()
	shape.shape = box
	shape.position.y = size.y / 2.0
	body.add_child(shape)
	body.position = place
	add_child(body)


## The ground is level along the row of the guns and the players.
func _add_terrain() -> HeightMapShape3D:
	var heights := PackedFloat32Array()
	for z: int in SIZE:
		for x: int in SIZE:
			var place := Vector2(x, z) - Vector2.ONE * (SIZE - 1) / 2.0
			var rise := smoothstep(5.0, 10.0, absf(place.y))
			heights.append(HILL_HEIGHT * rise * sin(place.x * 0.35) * sin(place.y * 0.3))
	var terrain := HeightMapShape3D.new()
	terrain.map_width = SIZE
	terrain.map_depth = SIZE
	terrain.map_data = heights
	var shape := CollisionShape3D.new()
	shape.shape = terrain
	var ground := StaticBody3D.new()
	ground.add_child(shape)
	add_child(ground)
	return terrain
