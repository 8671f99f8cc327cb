class_name PlainBoss
extends CharacterBody2D
## A boss as one would write it by hand: a timer, clips, a hitbox signal, a telegraph that it draws
## on the ground, and a slide on each tick.

signal state_changed(from: State, to: State)
signal telegraph_shown

enum State { IDLE, WINDUP, ACTIVE, RECOVER }

const DURATIONS: PackedFloat64Array = [0.9, 0.55, 0.12, 0.45]
const GRAVITY := 1200.0
const SPEED := 90.0
const REACH := 96.0
const TELEGRAPH_COLOR := Color(1.4, 0.8, 0.8)
const TELEGRAPH_SCALE := Vector2(1.08, 0.94)
const MARK_COLOR := Color(1.0, 0.3, 0.2)

@export var target_path: NodePath

var _state := State.IDLE
var _elapsed := 0.0
var _facing := 1.0
var _progress := 0.0

@onready var _target: Node2D = get_node(target_path)
@onready var _rig: Node2D = $Rig
@onready var _rig_scale := _rig.scale
@onready var _animator: AnimationPlayer = $Rig/AnimationPlayer
@onready var _hitbox: Area2D = $Hitbox
@onready var _hit_shape: CollisionShape2D = _hitbox.get_child(0)


func _ready() -> void:
	_animator.play(&"idle")
	_hit_shape.disabled = true
	_hitbox.body_entered.connect(_on_hitbox_body_entered)


func _physics_process(delta: float) -> void:
	_elapsed += delta
	var walk := 0.0
	if _state == State.IDLE:
		walk = _approach()
	elif _elapsed >= DURATIONS[_state]:
		_elapsed -= DURATIONS[_state]
		_enter((_state + 1) % State.size() as State)
	elif _state == State.WINDUP:
		_telegraph(_elapsed / DURATIONS[_state])
	velocity = Vector2(walk + _attack_velocity(), velocity.y + GRAVITY * delta)
	move_and_slide()


## Draws the outline of the area that will be hit, which fills during the windup.
func _draw() -> void:
	if _state != State.WINDUP:
		return
	var area := _hitbox.transform * _hit_shape.transform * _hit_shape.shape.get_rect()
	var unfilled := -area.size.x * (1.0 - _progress)
	draw_rect(area, Color(MARK_COLOR, 0.15))
	draw_rect(area.grow_side(SIDE_RIGHT if _facing > 0.0 else SIDE_LEFT, unfilled), MARK_COLOR)
	draw_rect(area, MARK_COLOR, false, 2.0)


func _attack_velocity() -> float:
	return 0.0


func _approach() -> float:
	if not is_instance_valid(_target):
		return 0.0
	var gap := _target.global_position.x - global_position.x
	if gap * _facing < 0.0:
		_facing = -_facing
		_rig.scale.x = -_rig.scale.x
		_hitbox.scale.x = _facing
	var walks := absf(gap) > REACH
	_animator.play(&"walk" if walks else &"idle")
	if walks:
		return _facing * SPEED
	if _elapsed >= DURATIONS[State.IDLE]:
		_elapsed = 0.0
		_enter(State.WINDUP)
	return 0.0


func _enter(state: State) -> void:
	var from := _state
	_state = state
	match state:
		State.WINDUP:
			_animator.play(&"swipe_windup")
			telegraph_shown.emit()
		State.ACTIVE:
			_animator.play(&"swipe_active")
			_telegraph(0.0)
			_hit_shape.set_deferred(&"disabled", false)
		State.RECOVER:
			_hit_shape.set_deferred(&"disabled", true)
	state_changed.emit(from, state)


func _telegraph(progress: float) -> void:
	_progress = progress
	_rig.modulate = Color.WHITE.lerp(TELEGRAPH_COLOR, progress)
	_rig.scale = _rig_scale * Vector2(_facing, 1.0) * Vector2.ONE.lerp(TELEGRAPH_SCALE, progress)
	queue_redraw()


func _on_hitbox_body_entered(body: Node2D) -> void:
	if body.has_method(&"take_damage"):
		body.call(&"take_damage", 1.0)
