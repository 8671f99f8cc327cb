extends BenchCrowd
## Side-view enemies chase a far player along each floor. They are too far apart to queue.

## Pixels from one enemy to the next, and from one floor to the next.
const GAP := Vector2(96, 200)


func build(count: int) -> void:
	for index: int in count:
		var place := _cell(index) * GAP
		if place.x == 0.0:
			var start := place + FAR_AWAY + Vector2(-GAP.x, SIZE / 2.0)
			_add_wall(Rect2(start, Vector2(GAP.x * ROW_LENGTH - start.x, 20)))
			_add_player(place + FAR_AWAY)
		var chaser := _chaser()
		chaser.motion_mode = CharacterBody2D.MOTION_MODE_GROUNDED
		chaser.set(&"target_path", _players[-1].get_path())
		_add_fighter(chaser, place)
