extends PlainGait

var _way := 1.0


func _move(delta: float) -> void:
	if _pause <= 0.0 and is_on_floor():
		if (is_on_wall() and get_wall_normal().x * _way < 0.0) or not _has_floor(_way * 12.0, 16.0):
			_way = -_way
			_pause = PAUSE_TIME
	_show(_pause <= 0.0, _way)
	velocity = Vector2(_way * SPEED if _is_walking else 0.0, velocity.y + GRAVITY * delta)
	move_and_slide()
