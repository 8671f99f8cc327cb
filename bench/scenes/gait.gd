extends BenchCrowd
## Enemies on one gait, each in its own room of a tile level with its own player.

const TILE := 32
## In tiles. The walls are at the left and at the bottom.
const ROOM := Vector2i(32, 12)
const TOP_DOWN: Array[String] = ["circle", "flee", "wander"]
const WITHOUT_AGGRO: Array[String] = ["patrol", "wander"]
const NUMBERS: Dictionary[String, Dictionary] = {
	"bounce": {"height": 48.0},
	"circle": {"distance": 100.0},
	"flee": {"distance": 2000.0},
}
const JUMP_HEIGHT := 64.0
## The ticks after the run for which the fighters' ways are measured.
const MEASURED_TICKS := 180
## The contenders draw different goals, which takes longer to even out.
const MEASURED_WANDERING := 1800

var _gait := BosskitGait.new()


func build(count: int) -> void:
	if variant == "wander":
		# By then each has turned, paused and set out again for the first time.
		warm_up_frames = 180
	if variant != "jump":
		_gait.kind = ClassDB.class_get_integer_constant(
			&"BosskitGait", "KIND_" + variant.to_upper()
		)
	for number: String in NUMBERS.get(variant, {}):
		_gait.set(number, NUMBERS[variant][number])
	var tiles := _tile_map(TILE)
	for index: int in count:
		var corner := Vector2i(_cell(index)) * ROOM
		for cell: Vector2i in _solid_cells():
			tiles.set_cell(corner + cell, 0, Vector2i.ZERO)
		_fill_room(corner * TILE, index)
	add_child(tiles)


func count_work() -> Dictionary[String, int]:
	var pixels := 0.0
	for _tick: int in MEASURED_WANDERING if variant == "wander" else MEASURED_TICKS:
		var before := _fighters.map(func(it: Node2D) -> Vector2: return it.position)
		await _ticks(1)
		for index: int in _fighters.size():
			pixels += _fighters[index].position.distance_to(before[index])
	var moving := _count_playing([&"idle", &"walk"])
	if variant != "stand":
		return {"pixels gone": roundi(pixels), "rigs moving": moving}
	var turned := _fighters.filter(func(it: Node) -> bool: return it.get_node(^"Rig").scale.x < 0.0)
	return {"rigs turned": turned.size(), "rigs moving": moving}


## A patrol has a ledge to turn at, and a chaser that jumps has two pits to cross.
func _solid_cells() -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	var pits: Array = {"patrol": [22], "jump": [16, 22]}.get(variant, [])
	for y: int in ROOM.y:
		cells.append_array([Vector2i(0, y), Vector2i(ROOM.x, y)])
	for x: int in range(1, ROOM.x):
		if not x in pits:
			cells.append(Vector2i(x, ROOM.y - 1))
	return cells


func _fill_room(corner: Vector2, index: int) -> void:
	var height := ROOM.y / 2.0 * TILE if variant in TOP_DOWN else (ROOM.y - 1) * TILE - SIZE / 2.0
	var columns: Array = {"circle": [16, 12], "flee": [5, 2], "wander": [24, 2]}.get(
		variant, [28, 2]
	)
	var player := _add_player(corner + Vector2(columns[1] * TILE, height))
	var enemy := _enemy()
	if not variant in TOP_DOWN:
		enemy.motion_mode = CharacterBody2D.MOTION_MODE_GROUNDED
	enemy.set(&"target_path", player.get_path())
	if not variant in WITHOUT_AGGRO:
		enemy.set(&"aggro_radius", CHASING_RADIUS)
	enemy.set(&"random_seed", index + 1)
	enemy.set(&"idle_gait" if variant in WITHOUT_AGGRO else &"gait", _gait)
	enemy.set(&"jump_height", JUMP_HEIGHT if variant == "jump" else 0.0)
	if variant == "fly":
		height -= 6 * TILE
	# They are not all in step.
	_add_fighter(enemy, corner + Vector2(columns[0] * TILE + index % 7 * 12, height))


func _scripted_enemy() -> PlainEnemy:
	return load("res://scripts/gaits/%s.gd" % variant).new()
