class_name PlainNavigatingEnemy
extends PlainEnemy
## An enemy that follows its navigation agent, and asks for a new path when the player has moved.

const REPATH_DISTANCE := 32.0

@onready var _agent: NavigationAgent2D = $Agent


func _steer(here: Vector2, _walk: Vector2) -> Vector2:
	if (
		_agent.target_position.distance_to(_last_seen) > REPATH_DISTANCE
		or _agent.is_navigation_finished()
	):
		_agent.target_position = _last_seen
	return here.direction_to(_agent.get_next_path_position()) * SPEED
