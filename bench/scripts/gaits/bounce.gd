extends "hop.gd"


func _move(delta: float) -> void:
	var pace := velocity.x
	super(delta)
	if is_on_wall() and velocity.y < 0.0 and get_wall_normal().x * _way < 0.0:
		_way = -_way
		velocity.x = -pace
		_show(true, _way)


func _next_way() -> float:
	return _way


## The test for a floor starts inside a wall, from which the enemy will rebound.
func _has_floor(ahead: float, depth: float) -> bool:
	return super(ahead, depth) or super(0.0, depth)
