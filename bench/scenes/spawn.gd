extends BenchCrowd
## Each tick spawns `count` chasers from a scene, and frees those of three ticks before.

const LIFE := 3
const GAP := 96.0

var _count := 0
var _scene := PackedScene.new()
var _spawned := 0


func build(count: int) -> void:
	_count = count
	timed_cycles = 1
	_add_player(FAR_AWAY)
	var model := _chaser()
	_equip(model, SIZE)
	for child: Node in model.get_children():
		child.owner = model
	_scene.pack(model)
	model.free()


func _physics_process(_delta: float) -> void:
	for index: int in _count:
		var enemy: CharacterBody2D = _scene.instantiate()
		enemy.position = _cell(_spawned % (_count * (LIFE + 1))) * GAP
		_fighters.append(enemy)
		add_child(enemy)
		_spawned += 1
	while _fighters.size() > LIFE * _count:
		_fighters.pop_front().queue_free()


func count_work() -> Dictionary[String, int]:
	var walking := _fighters.filter(func(it: CharacterBody2D) -> bool: return it.velocity.x < 0.0)
	return {"spawned": _spawned, "walking": mini(walking.size(), _count)}
