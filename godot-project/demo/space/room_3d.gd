extends Node3D
## The bosses of a table, in 3D.

const HINT := "Move: WASD    Strike: J    Dodge: K    Again: R    Other boss: Q, E    Next: Tab"
## The camera's distance in metres, and how much it grows for each metre between the fighters.
const NEAREST := 15.0
const WIDENING := 0.8
const CAMERA_SPEED := 3.0

var _table := BosskitTable.from_file(DemoTableFile.first_path())
var _index := 0

@onready var _arena: DemoTableArena3D = $Arena
@onready var _camera: Camera3D = $Camera
@onready var _hud: DemoRoomHud = $Hud


func _ready() -> void:
	_hud.show_hint(HINT)
	_start(maxi(_table.get_boss_ids().find(DemoTableFile.option("boss", "")), 0))


func _physics_process(delta: float) -> void:
	if _arena.boss:
		var middle := _arena.boss.position.lerp(_arena.hunter.position, 0.5)
		var gap := _arena.boss.position.distance_to(_arena.hunter.position)
		var goal := middle + _camera.basis.z * (NEAREST + WIDENING * gap)
		_camera.position = _camera.position.lerp(goal, minf(CAMERA_SPEED * delta, 1.0))


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"retry"):
		_start(_index)
	elif event.is_action_pressed(&"next_boss"):
		_start(_index + 1)
	elif event.is_action_pressed(&"previous_boss"):
		_start(_index - 1)


func _start(index: int) -> void:
	var ids := _table.get_boss_ids()
	_index = posmod(index, maxi(ids.size(), 1))
	if ids and _table.can_configure(ids[_index]):
		_arena.start(_table, ids[_index])
	else:
		_arena.clear()
	_hud.show_fight(_arena, _table.get_errors())
