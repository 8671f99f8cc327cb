extends PlainGait
## A chaser that jumps at each ledge, and trusts that there is a floor beyond it.

const JUMP_HEIGHT := 48.0


func _move(delta: float) -> void:
	var offset := _last_seen.x - global_position.x
	_show(absf(offset) > ATTACK_RANGE, offset)
	velocity.x = signf(offset) * SPEED if _is_walking else 0.0
	if _is_walking and is_on_floor() and not _has_floor(signf(offset) * 4.0, 16.0):
		velocity.y = -sqrt(2.0 * GRAVITY * JUMP_HEIGHT)
	velocity.y += GRAVITY * delta
	move_and_slide()
