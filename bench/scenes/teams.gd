extends BenchCrowd
## Two teams face each other along a line, and each fighter goes for the nearest of the other team.
## It has no script to compare with.

const GAP := 48.0

var _hits := 0


func build(count: int) -> void:
	for index: int in count:
		var teams: Array[StringName] = [&"red", &"blue"]
		var fighter: BosskitEnemy = _enemy()
		fighter.team = teams[index % 2]
		fighter.target_group = teams[1 - index % 2]
		fighter.max_health = 1e6
		fighter.add_to_group(fighter.team)
		fighter.hit_landed.connect(_on_hit_landed)
		var rank := 1 + (index >> 1) % 2
		_add_fighter(fighter, Vector2(rank if index % 2 else -rank, index >> 2) * GAP)


func count_work() -> Dictionary[String, int]:
	return {"hits": _hits}


func _on_hit_landed(_hit: BosskitHit) -> void:
	_hits += 1
