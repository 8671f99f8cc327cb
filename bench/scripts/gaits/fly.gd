extends PlainGait


func _move(_delta: float) -> void:
	var offset := _last_seen - global_position
	_show(offset.length() > ATTACK_RANGE, offset.x)
	if _is_walking:
		velocity = offset.normalized() * SPEED
		move_and_slide()
