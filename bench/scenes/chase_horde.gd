extends BenchCrowd
## Top-down enemies chase a far player in a dense crowd, and keep apart from each other.

## Just under the default `spacing`.
const GAP := 31.0


func build(count: int) -> void:
	_add_player(FAR_AWAY + Vector2.DOWN * _cell(count - 1).y * GAP / 2.0)
	for index: int in count:
		_add_fighter(_chaser(), _cell(index) * GAP)


func _scripted_enemy() -> PlainEnemy:
	return PlainHordeEnemy.new()
