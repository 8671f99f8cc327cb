extends BenchBulletHell
## Bullets fill a walled room of tiles, with pillars and two players. The script keeps its bullets
## in packed arrays and a MultiMesh, or else gives each an Area2D.

const TILE := 32
const ROOM := Vector2i(60, 34)
## A pillar of 2 by 2 tiles stands at each multiple of this.
const PILLAR_GAP := Vector2i(12, 11)
const GUNS: Array[Vector2] = [Vector2(600, 544), Vector2(1360, 544)]
const PLAYERS: Array[Vector2] = [Vector2(900, 600), Vector2(1500, 860)]
const MEAN_LIFE := 4.5

var _batch: PlainBullets
var _areas := Node2D.new()


func build(count: int) -> void:
	_set_rate(count, MEAN_LIFE)
	var tiles := _add_tiles()
	for place: Vector2 in PLAYERS:
		_add_player(place)
	add_child(_areas)
	if is_bosskit:
		for gun: Vector2 in GUNS:
			_add_boss(gun)
	elif not uses_areas:
		_batch = PlainBullets.new(tiles, _players, texture, 2 * count)
		add_child(_batch)


func _fire(angle: float) -> void:
	for gun: Vector2 in GUNS:
		if uses_areas:
			_areas.add_child(PlainCurvingShot.new(gun, angle, texture))
		else:
			_batch.fire(gun, angle)


func _count_bullets() -> int:
	return super() + _areas.get_child_count() + (_batch.count if _batch else 0)


func _add_boss(place: Vector2) -> void:
	var boss := Boss.new()
	boss.position = place
	boss.phases = _spiral()
	boss.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	boss.collision_layer = ENEMY_LAYER
	boss.auto_attack = false
	boss.add_child(_disc(24.0))
	_bosses.append(boss)
	add_child(boss)


func _add_tiles() -> TileMapLayer:
	var tiles := _tile_map(TILE)
	for x: int in ROOM.x:
		for y: int in ROOM.y:
			var is_edge := x in [0, ROOM.x - 1] or y in [0, ROOM.y - 1]
			if is_edge or (x % PILLAR_GAP.x < 2 and y % PILLAR_GAP.y < 2):
				tiles.set_cell(Vector2i(x, y), 0, Vector2i.ZERO)
	add_child(tiles)
	return tiles
