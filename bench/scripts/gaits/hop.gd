extends PlainGait

const LENGTH := 96.0
const HEIGHT := 48.0

var _way := 1.0


func _move(delta: float) -> void:
	if is_on_floor() and _is_walking:
		velocity.x = 0.0
		_pause = PAUSE_TIME
		_show(false, _way)
	elif is_on_floor() and _pause <= 0.0:
		_way = _next_way()
		if _has_floor(_way * LENGTH, HEIGHT):
			var climb := sqrt(2.0 * GRAVITY * HEIGHT)
			velocity = Vector2(
				_way * LENGTH * GRAVITY / (2.0 * climb), -climb - GRAVITY * delta / 2.0
			)
			_show(true, _way)
	velocity.y += GRAVITY * delta
	move_and_slide()


func _next_way() -> float:
	return signf(_last_seen.x - global_position.x)
