extends BenchCrowd
## Top-down enemies chase a far player, and slide round rocks. They are too far apart to jostle.

const GAP := 96.0
const ROCK_RADIUS := 16.0
## Rocks alternate this far to the left and the right of a row, so that a chaser only grazes them. A
## chaser that walked straight into a rock would stop there.
const ROCK_OFFSET := 20.0
const CHASERS_PER_ROCK := 3


func build(count: int) -> void:
	_add_player(FAR_AWAY)
	for index: int in count:
		_add_fighter(_chaser(), _place(_cell(index)))
		if int(_cell(index).x) % CHASERS_PER_ROCK == 0:
			var side := Vector2.DOWN if index % 2 else Vector2.UP
			_add_rock(_place(_cell(index) + Vector2.LEFT / 2.0) + side * ROCK_OFFSET)


## The rows fan out from the player, so that each chaser stays in its own row.
func _place(cell: Vector2) -> Vector2:
	var distance := FAR_AWAY.length()
	return FAR_AWAY + Vector2.from_angle(cell.y * GAP / distance) * (distance + cell.x * GAP)


func _add_rock(place: Vector2) -> void:
	var rock := StaticBody2D.new()
	rock.position = place
	rock.collision_layer = ROCK_LAYER
	rock.add_child(_disc(ROCK_RADIUS))
	add_child(rock)
