class_name DemoMoves
extends RefCounted
## The hunter's movement and reactions to hits, shared by top-down and 3D. Distances are pixels
## along the ground.

const RUN_SPEED := 230.0
const DODGE_SPEED := 560.0
const DODGE_TIME := 0.22
## Seconds from the start of a dodge or a swing until the next.
const DODGE_PERIOD := 0.55
const SWING_PERIOD := 0.3
const SWING_TIME := 0.1
const HIT_STUN_TIME := 0.18
## Seconds of invulnerability after being hit.
const INVULNERABLE_TIME := 0.9

var velocity := Vector2.ZERO
var facing := Vector2.RIGHT

# Seconds since the last dodge, swing and hit.
var _since_dodge := INF
var _since_swing := INF
var _since_hurt := INF
## Seconds for which the last hit freezes the hunter.
var _freeze := 0.0
var _grab: BosskitHit


func advance(delta: float, is_alive: bool) -> void:
	_since_dodge += delta
	_since_swing += delta
	_since_hurt += delta
	if _since_dodge >= DODGE_TIME and _since_hurt >= HIT_STUN_TIME:
		velocity = Vector2.ZERO
		if is_alive:
			_take_input()


## Returns the outcome of `hit`, which pushes by `push`.
func receive(hit: BosskitHit, push: Vector2) -> int:
	if _since_dodge < DODGE_TIME:
		return BosskitHit.DODGED
	# A grab deals its damage in quick parts, which invulnerability must not block.
	if _since_hurt < INVULNERABLE_TIME and not (_grab != null and _grab.attack == hit.attack):
		return BosskitHit.IGNORED
	_freeze = hit.freeze
	_grab = hit if hit.hold > 0.0 else null
	velocity = push / HIT_STUN_TIME
	_since_hurt = 0.0
	return BosskitHit.LANDED


## Whether the hunter is frozen or held. A rooted hunter can still turn and strike.
func is_rooted() -> bool:
	return _since_hurt < _freeze or (_grab != null and _grab.is_holding())


func is_blinking() -> bool:
	return _since_hurt < INVULNERABLE_TIME and fmod(_since_hurt, 0.16) < 0.08


## The progress of a swing, from 0 to 1. It keeps growing after the swing ends.
func get_swing() -> float:
	return _since_swing / SWING_TIME


## The angle of the dodge roll, in radians.
func get_roll_angle() -> float:
	return minf(_since_dodge / DODGE_TIME, 1.0) * TAU


func _take_input() -> void:
	var direction := Input.get_vector(&"move_left", &"move_right", &"move_up", &"move_down")
	velocity = Vector2.ZERO if is_rooted() else direction * RUN_SPEED
	if direction and _since_swing >= SWING_TIME:
		facing = direction.normalized()
	if Input.is_action_just_pressed(&"dodge") and _since_dodge >= DODGE_PERIOD and not is_rooted():
		velocity = facing * DODGE_SPEED
		_since_dodge = 0.0
	elif Input.is_action_pressed(&"strike") and _since_swing >= SWING_PERIOD:
		_since_swing = 0.0
