class_name DemoMoves
extends RefCounted
## What the hunter does with the input and with hits, top-down and in 3D. Distances are pixels
## along the ground.

const RUN_SPEED := 230.0
const DODGE_SPEED := 560.0
const DODGE_TIME := 0.22
## Seconds from the start of a dodge or a swing until the next.
const DODGE_PERIOD := 0.55
const SWING_PERIOD := 0.3
const SWING_TIME := 0.1
const REEL_TIME := 0.18
## Seconds of safety after being hit.
const MERCY_TIME := 0.9

var velocity := Vector2.ZERO
var facing := Vector2.RIGHT

# Seconds since each began.
var _dodged := INF
var _swung := INF
var _hurt := INF
## Seconds for which the last hit freezes.
var _freeze := 0.0
var _grip: BosskitHit


func advance(delta: float, is_alive: bool) -> void:
	_dodged += delta
	_swung += delta
	_hurt += delta
	if _dodged >= DODGE_TIME and _hurt >= REEL_TIME:
		velocity = Vector2.ZERO
		if is_alive:
			_take_input()


## Returns the outcome of `hit`, which pushes by `push`.
func receive(hit: BosskitHit, push: Vector2) -> int:
	if _dodged < DODGE_TIME:
		return BosskitHit.DODGED
	# A hold deals its damage in parts, which come too fast for mercy.
	if _hurt < MERCY_TIME and not (_grip != null and _grip.attack == hit.attack):
		return BosskitHit.IGNORED
	_freeze = hit.freeze
	_grip = hit if hit.hold > 0.0 else null
	velocity = push / REEL_TIME
	_hurt = 0.0
	return BosskitHit.LANDED


## Frozen or held, it can still turn and strike.
func is_rooted() -> bool:
	return _hurt < _freeze or (_grip != null and _grip.is_holding())


func is_blinking() -> bool:
	return _hurt < MERCY_TIME and fmod(_hurt, 0.16) < 0.08


## From 0 as a swing begins to 1 as it ends, and on from there.
func get_swing() -> float:
	return _swung / SWING_TIME


## Radians that a dodge has rolled it.
func get_tumble() -> float:
	return minf(_dodged / DODGE_TIME, 1.0) * TAU


func _take_input() -> void:
	var direction := Input.get_vector(&"move_left", &"move_right", &"move_up", &"move_down")
	velocity = Vector2.ZERO if is_rooted() else direction * RUN_SPEED
	if direction and _swung >= SWING_TIME:
		facing = direction.normalized()
	if Input.is_action_just_pressed(&"dodge") and _dodged >= DODGE_PERIOD and not is_rooted():
		velocity = facing * DODGE_SPEED
		_dodged = 0.0
	elif Input.is_action_pressed(&"strike") and _swung >= SWING_PERIOD:
		_swung = 0.0
