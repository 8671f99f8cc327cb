extends BenchCrowd
## Top-down enemies chase a far player, elbow to elbow, and keep their distance.

## Just under the default `spacing`.
const PITCH := 31.0


func build(count: int) -> void:
	_add_player(FAR_AWAY + Vector2.DOWN * _cell(count - 1).y * PITCH / 2.0)
	for index: int in count:
		_add_fighter(_chaser(), _cell(index) * PITCH)


func _scripted_enemy() -> PlainEnemy:
	return PlainHordeEnemy.new()
