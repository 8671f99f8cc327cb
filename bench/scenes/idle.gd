extends BenchCrowd
## Top-down enemies stand out of aggro, and play their idle clip.

const GAP := 48.0


func build(count: int) -> void:
	_add_player(FAR_AWAY)
	for index: int in count:
		_add_fighter(_enemy(), _cell(index) * GAP)


## After the run, the player approaches the first enemy to check that it notices.
func count_work() -> Dictionary[String, int]:
	var idling := _count_playing([&"idle"])
	_players[0].position = Vector2(-200, 0)
	await _ticks(20)
	return {"rigs idling": idling, "woken": int(_fighters[0].position.x < _starts[0].x - 5.0)}
