class_name DemoArena
extends Node2D
## The hall, which heats up with each phase. All that it knows of the boss is `phase_changed`.

const FADE_TIME := 0.9
const BRAZIERS_PER_PHASE := 2
## Pixels a second by which a shake dies down.
const SHAKE_DECAY := 45.0

## The glow from the floor in each phase.
@export var glows: Array[Color] = [
	Color(1.0, 0.54, 0.17, 0.07), Color(1.0, 0.46, 0.14, 0.2), Color(1.0, 0.36, 0.1, 0.4)
]

var _shake := 0.0

@onready var _glow: Sprite2D = $Glow
@onready var _braziers: Node2D = $Braziers
@onready var _embers: CPUParticles2D = $Embers
@onready var _camera: Camera2D = $Camera


func _process(delta: float) -> void:
	_shake = move_toward(_shake, 0.0, SHAKE_DECAY * delta)
	_camera.offset = Vector2.from_angle(randf() * TAU) * _shake


func heat_to(phase_index: int) -> void:
	var last := glows.size() - 1
	var heat := mini(phase_index, last)
	_fade_to(glows[heat], (heat + 1) * BRAZIERS_PER_PHASE, float(heat) / last)


func cool_down() -> void:
	_fade_to(Color(0.3, 0.6, 1.0, 0.1), 0, 0.0)


func shake(pixels: float) -> void:
	_shake = maxf(_shake, pixels)


func _fade_to(glow: Color, lit_braziers: int, embers: float) -> void:
	var tween := create_tween().set_parallel()
	tween.tween_property(_glow, ^"modulate", glow, FADE_TIME)
	tween.tween_property(_embers, ^"modulate:a", embers, FADE_TIME)
	for brazier: Node in _braziers.get_children():
		var size := 1.0 + embers * 0.4 if brazier.get_index() < lit_braziers else 0.0
		tween.tween_property(brazier.get_node(^"Flame"), ^"scale", Vector2.ONE * size, FADE_TIME)
