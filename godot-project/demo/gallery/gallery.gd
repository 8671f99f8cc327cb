extends Node3D
## Bosses that are built from resources alone. None of them has a script.

const HUNTER := preload("res://demo/space/hunter_3d.tscn")
const HUNTER_HEALTH := 250
const STRIKE_DAMAGE := 6.0
const ENEMY_LAYER := 3
## Metres: how far from the middle each fighter starts, and the camera's least distance.
const START_DISTANCE := 4.0
const NEAREST := 12.0
const WIDENING := 0.7
const CAMERA_SPEED := 3.0

@export var bosses: Array[PackedScene] = []

var boss: Boss3D
var hunter: DemoHunter3D

var _index := 0

@onready var _camera: Camera3D = $Camera
@onready var _title: Label = $Hud/Title
@onready var _hunter_bar: ProgressBar = $Hud/HunterBar
@onready var _boss_bar: BosskitHealthBar = $Hud/BossBar


func _ready() -> void:
	start(0)


func _physics_process(delta: float) -> void:
	var middle := boss.position.lerp(hunter.position, 0.5) + Vector3.UP
	var gap := boss.position.distance_to(hunter.position)
	var goal := middle + _camera.basis.z * (NEAREST + WIDENING * gap)
	_camera.position = _camera.position.lerp(goal, minf(CAMERA_SPEED * delta, 1.0))


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"retry"):
		start(_index)
	elif event.is_action_pressed(&"next_boss"):
		start(_index + 1)
	elif event.is_action_pressed(&"previous_boss"):
		start(_index - 1)


## Starts a fresh fight with one of [member bosses].
func start(index: int) -> void:
	for fighter: Node in [boss, hunter]:
		if fighter:
			remove_child(fighter)
			fighter.queue_free()
	_index = posmod(index, bosses.size())
	hunter = HUNTER.instantiate()
	hunter.max_health = HUNTER_HEALTH
	hunter.position.x = -START_DISTANCE
	hunter.set_collision_mask_value(ENEMY_LAYER, true)
	hunter.health_changed.connect(_hunter_bar.set_value)
	add_child(hunter)
	hunter.set_strike_damage(STRIKE_DAMAGE)
	boss = bosses[_index].instantiate()
	boss.position.x = START_DISTANCE
	boss.rotation.y = -PI / 2.0
	boss.cued.connect(_on_cued)
	add_child(boss)
	_title.text = "The " + boss.name.capitalize()
	_boss_bar.boss_path = boss.get_path()
	_hunter_bar.max_value = HUNTER_HEALTH
	_hunter_bar.value = HUNTER_HEALTH


func _on_cued(cue: StringName) -> void:
	if cue == &"shake":
		var shake := create_tween().set_trans(Tween.TRANS_ELASTIC).set_ease(Tween.EASE_OUT)
		shake.tween_property(_camera, ^"v_offset", 0.0, 0.5).from(0.3)
