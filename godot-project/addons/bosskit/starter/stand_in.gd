extends CharacterBody2D
## A player for trying a boss out. It moves as the lab's usual player does, and cannot die.

const SPEED := 240.0
const JUMP_SPEED := 560.0
const GRAVITY := 1400.0
const DODGE_SPEED := 545.0
const DODGE_TIME := 0.22
const DODGE_COOLDOWN := 0.33
const STRIKE_TIME := 0.25
## From its middle to that of the boss.
const STRIKE_REACH := 112.0
const STRIKES_TO_WIN := 20.0

var _heading := Vector2.RIGHT
var _since_dodge := INF
var _since_strike := INF

@onready var _arena: BosskitArena = get_parent()
@onready var _art: Polygon2D = $Art


func _physics_process(delta: float) -> void:
	var is_top_down := motion_mode == MOTION_MODE_FLOATING
	var steering := Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down")
	if not is_top_down:
		steering = Vector2(signf(steering.x), 0.0)
	_since_dodge += delta
	_since_strike += delta
	if steering and not _is_dodging():
		_heading = steering.normalized()
	if Input.is_key_pressed(KEY_SHIFT) and _since_dodge >= DODGE_TIME + DODGE_COOLDOWN:
		_since_dodge = 0.0
	if Input.is_action_just_pressed(&"ui_accept") and _since_strike >= STRIKE_TIME:
		_strike()
	var pace := _heading * DODGE_SPEED if _is_dodging() else steering * SPEED
	if not is_top_down:
		var jumps := is_on_floor() and Input.is_action_pressed(&"ui_up")
		pace.y = -JUMP_SPEED if jumps else velocity.y + GRAVITY * delta
	velocity = pace
	move_and_slide()
	position = position.clamp(_arena.bounds.position, _arena.bounds.end)
	_art.self_modulate.a = 0.4 if _is_dodging() else 1.0
	queue_redraw()


func _draw() -> void:
	if _since_strike < STRIKE_TIME:
		var fading := Color(Color.WHITE, 1.0 - _since_strike / STRIKE_TIME)
		draw_circle(Vector2.ZERO, STRIKE_REACH * 0.7, fading, false, 3.0)


func receive_hit(_hit: BosskitHit) -> int:
	if _is_dodging():
		return BosskitHit.DODGED
	create_tween().tween_property(_art, ^"modulate", Color.WHITE, 0.5).from(Color(3.0, 0.2, 0.2))
	return BosskitHit.LANDED


func _is_dodging() -> bool:
	return _since_dodge < DODGE_TIME


func _strike() -> void:
	_since_strike = 0.0
	for boss: Boss in _arena.find_children("*", "Boss", false):
		if position.distance_to(boss.position) <= STRIKE_REACH:
			boss.apply_hit(boss.max_health / STRIKES_TO_WIN, global_position)
