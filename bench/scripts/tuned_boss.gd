class_name TunedBoss
extends PlainBoss
## The same with Bosskit's shortcut: at rest it does not slide, and tests its floor on one tick
## in three.

const REST_PERIOD := 3
const FLOOR_PROBE := Vector2(0.0, 0.5)

## Ticks at rest, or -1 while it moves.
var _rested := -1


func _move(walk: float, delta: float) -> void:
	if walk == 0.0 and _rested >= 0:
		_rested += 1
		if _rested % REST_PERIOD != 0 or test_move(global_transform, FLOOR_PROBE):
			return
	super(walk, delta)
	var is_at_rest := walk == 0.0 and is_on_floor() and get_platform_velocity() == Vector2.ZERO
	_rested = 0 if is_at_rest else -1
