extends PlainGait


func _move(delta: float) -> void:
	_show(false, _last_seen.x - global_position.x)
	velocity.y += GRAVITY * delta
	move_and_slide()
