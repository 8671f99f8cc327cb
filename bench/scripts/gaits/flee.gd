extends PlainGait

const SAFE_DISTANCE := 2000.0


func _move(_delta: float) -> void:
	var away := global_position - _last_seen
	_show(away.length() < SAFE_DISTANCE, away.x)
	if _is_walking:
		velocity = away.normalized() * SPEED
		move_and_slide()
