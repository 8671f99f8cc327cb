extends PlainGait

const RADIUS := 100.0

var _way := 1.0


func _move(_delta: float) -> void:
	var offset := global_position - _last_seen
	var outwards := offset.normalized()
	if is_on_wall():
		_way = -_way
	_show(true, -offset.x)
	velocity = outwards.orthogonal() * _way - outwards * (offset.length() - RADIUS) / 10.0
	velocity = velocity.normalized() * SPEED
	move_and_slide()
