class_name DemoPlayer
extends CharacterBody2D
## An ordinary platformer character. All that it knows of Bosskit is `receive_hit`, and that what
## it strikes has `apply_hit`.

signal health_changed(health: int)
signal hurt
signal died

enum Action { FREE, STRIKE, DODGE, HIT_STUN, DEAD }

# Speeds are multiplied by the node's scale.
const RUN_SPEED := 330.0
const RUN_ACCELERATION := 3600.0
const GRAVITY := 2200.0
const JUMP_SPEED := 840.0
const DODGE_SPEED := 620.0
const DODGE_TIME := 0.32
const DODGE_COOLDOWN := 0.25
const STRIKE_TIME := 0.34
## Seconds into a strike at which the blade connects.
const STRIKE_CONTACT := 0.09
const HIT_STUN_TIME := 0.25
## Seconds of invulnerability after being hit.
const INVULNERABLE_TIME := 1.0
## Seconds for which a press that came too early is remembered.
const BUFFER_TIME := 0.15

@export var max_health := 6

var action := Action.FREE
var facing := 1.0

var _action_time := 0.0
var _dodge_wait := 0.0
var _invulnerable_left := 0.0
var _buffered := &""
var _buffer_left := 0.0

@onready var health := max_health
@onready var _pivot: Node2D = $Facing
@onready var _reach: Area2D = $Facing/Reach
@onready var _clips: AnimationPlayer = $AnimationPlayer


func _physics_process(delta: float) -> void:
	_action_time += delta
	_dodge_wait -= delta
	_invulnerable_left -= delta
	_buffer_presses(delta)
	match action:
		Action.FREE:
			_run(delta)
			_act_on_press()
		Action.STRIKE:
			_strike(delta)
		Action.DODGE:
			_end_after(DODGE_TIME)
		Action.HIT_STUN:
			_end_after(HIT_STUN_TIME)
		Action.DEAD:
			_accelerate_to(0.0, delta / 3.0)
	# Letting go of the button cuts a jump short.
	var cut := velocity.y < 0.0 and not Input.is_action_pressed(&"jump")
	velocity.y += GRAVITY * scale.y * delta * (2.0 if cut else 1.0)
	move_and_slide()
	_pivot.scale.x = facing
	var is_blinking := _invulnerable_left > 0.0 and fmod(_invulnerable_left, 0.16) < 0.08
	_pivot.modulate.a = 0.45 if is_blinking else 1.0


func receive_hit(hit: BosskitHit) -> int:
	if action == Action.DODGE:
		return BosskitHit.DODGED
	if action == Action.DEAD or _invulnerable_left > 0.0:
		return BosskitHit.IGNORED
	health = maxi(health - ceili(hit.damage), 0)
	# Knockback is a distance, which the player covers during the hit stun.
	velocity = hit.knockback / HIT_STUN_TIME + Vector2.UP * 360.0 * scale.y
	health_changed.emit(health)
	hurt.emit()
	if health > 0:
		_invulnerable_left = INVULNERABLE_TIME
		_begin(Action.HIT_STUN, &"hurt")
	else:
		_begin(Action.DEAD, &"fall")
		# The boss targets only nodes in this group.
		remove_from_group(&"player")
		died.emit()
	return BosskitHit.LANDED


func _buffer_presses(delta: float) -> void:
	_buffer_left -= delta
	if _buffer_left <= 0.0:
		_buffered = &""
	for press: StringName in [&"strike", &"jump", &"dodge"]:
		if Input.is_action_just_pressed(press):
			_buffered = press
			_buffer_left = BUFFER_TIME


func _run(delta: float) -> void:
	var direction := Input.get_axis(&"move_left", &"move_right")
	_accelerate_to(direction * RUN_SPEED, delta)
	if not is_on_floor():
		_clips.play(&"jump")
	else:
		_clips.play(&"run" if direction else &"idle")


func _act_on_press() -> void:
	var direction := Input.get_axis(&"move_left", &"move_right")
	if direction:
		facing = signf(direction)
	if _buffered == &"jump" and is_on_floor():
		velocity.y = -JUMP_SPEED * scale.y
		_begin(Action.FREE, &"jump")
	elif _buffered == &"dodge" and _dodge_wait <= 0.0:
		velocity.x = facing * DODGE_SPEED * scale.x
		_dodge_wait = DODGE_TIME + DODGE_COOLDOWN
		_begin(Action.DODGE, &"dodge")
	elif _buffered == &"strike":
		_begin(Action.STRIKE, &"strike")


func _strike(delta: float) -> void:
	if is_on_floor():
		_accelerate_to(0.0, delta)
	if _action_time >= STRIKE_CONTACT and _action_time - delta < STRIKE_CONTACT:
		_land_blow()
	# Once the blade has swung, a jump or dodge may cut the follow-through.
	if _action_time > STRIKE_CONTACT and _buffered in [&"jump", &"dodge"]:
		_act_on_press()
	else:
		_end_after(STRIKE_TIME)


func _land_blow() -> void:
	for body: Node2D in _reach.get_overlapping_bodies():
		body.call(&"apply_hit", 1.0, global_position)


func _accelerate_to(speed: float, delta: float) -> void:
	velocity.x = move_toward(velocity.x, speed * scale.x, RUN_ACCELERATION * scale.x * delta)


func _begin(next: Action, clip: StringName) -> void:
	action = next
	_action_time = 0.0
	_buffered = &""
	_clips.play(clip)


func _end_after(duration: float) -> void:
	if _action_time >= duration:
		action = Action.FREE
