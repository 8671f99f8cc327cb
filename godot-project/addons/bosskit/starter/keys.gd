extends RefCounted
## What the keys do to a stand-in player. It moves as the lab's usual player does.
## Distances are pixels.

const SPEED := 240.0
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


## Its velocity along the ground, `delta` seconds on.
func step(delta: float, steering: Vector2) -> Vector2:
	_since_dodge += delta
	_since_strike += delta
	if steering and not is_dodging():
		_heading = steering.normalized()
	if Input.is_key_pressed(KEY_SHIFT) and _since_dodge >= DODGE_TIME + DODGE_COOLDOWN:
		_since_dodge = 0.0
	return _heading * DODGE_SPEED if is_dodging() else steering * SPEED


func arrows() -> Vector2:
	return Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down")


## Strikes from `player`, if the key is down. One of its scene's units is `unit` pixels.
func try_strike(player: Node, unit: float) -> void:
	if not Input.is_action_just_pressed(&"ui_accept") or _since_strike < STRIKE_TIME:
		return
	_since_strike = 0.0
	for node in player.get_parent().get_children():
		var is_boss := node is Boss or node is Boss3D
		if is_boss and node.position.distance_to(player.position) * unit <= STRIKE_REACH:
			node.apply_hit(node.max_health / STRIKES_TO_WIN, player.global_position)


func is_dodging() -> bool:
	return _since_dodge < DODGE_TIME


## From 1 as a strike begins to 0 as it ends.
func get_flash() -> float:
	return maxf(1.0 - _since_strike / STRIKE_TIME, 0.0)
