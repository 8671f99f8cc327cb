extends "chase_rocks.gd"
## The chasers among rocks, with `line_of_sight` and a player of many nodes. A wall hides the
## player from the first rows.

const PLAYER_NODES := 30
const HIDDEN_SHARE := 0.1
## The wall is this far along the way from the first column to the player.
const WALL_PLACE := 0.1


func build(count: int) -> void:
	super(count)
	var player := _players[0]
	while player.get_child_count() < PLAYER_NODES - 1:
		player.add_child(Sprite2D.new())
	var rows := ceilf((_cell(count - 1).y + 1.0) * HIDDEN_SHARE)
	var end := _place(Vector2(0.0, rows - 0.5)).lerp(player.position, WALL_PLACE)
	_add_wall(Rect2(end.x - 20.0, -GAP, 20.0, end.y + GAP))


func _chaser() -> CharacterBody2D:
	var chaser := super()
	chaser.set(&"line_of_sight", true)
	return chaser
