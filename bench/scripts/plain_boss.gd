class_name PlainBoss
extends CharacterBody2D
## A boss as one would write it by hand: a timer, a match, a hitbox signal and a slide on each tick.

signal state_changed(from: State, to: State)

enum State { IDLE, WINDUP, ACTIVE, RECOVER }

const DURATIONS: PackedFloat64Array = [0.9, 0.55, 0.12, 0.45]
const GRAVITY := 1200.0
const SPEED := 90.0
const REACH := 96.0
const TELEGRAPH_COLOR := Color(1.4, 0.8, 0.8)
const TELEGRAPH_SCALE := Vector2(1.08, 0.94)

@export var target_path: NodePath

var _state := State.IDLE
var _elapsed := 0.0
var _facing := 1.0

@onready var _target: Node2D = get_node(target_path)
@onready var _sprite: Sprite2D = $Sprite
@onready var _hitbox: Area2D = $Hitbox
@onready var _hit_shape: CollisionShape2D = _hitbox.get_child(0)


func _ready() -> void:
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
	_move(walk, delta)


func _move(walk: float, delta: float) -> void:
	velocity = Vector2(walk, velocity.y + GRAVITY * delta)
	move_and_slide()


func _approach() -> float:
	if not is_instance_valid(_target):
		return 0.0
	var gap := _target.global_position.x - global_position.x
	if gap * _facing < 0.0:
		_facing = -_facing
		_sprite.flip_h = _facing < 0.0
		_hitbox.scale.x = _facing
	if absf(gap) > REACH:
		return _facing * SPEED
	if _elapsed >= DURATIONS[State.IDLE]:
		_elapsed = 0.0
		_enter(State.WINDUP)
	return 0.0


func _enter(state: State) -> void:
	var from := _state
	_state = state
	if State.ACTIVE in [from, state]:
		_telegraph(0.0)
		_hit_shape.set_deferred(&"disabled", state != State.ACTIVE)
	state_changed.emit(from, state)


func _telegraph(progress: float) -> void:
	_sprite.self_modulate = Color.WHITE.lerp(TELEGRAPH_COLOR, progress)
	_sprite.scale = Vector2.ONE.lerp(TELEGRAPH_SCALE, progress)


func _on_hitbox_body_entered(body: Node2D) -> void:
	if body.has_method(&"take_damage"):
		body.call(&"take_damage", 1.0)
