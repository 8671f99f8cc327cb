class_name BenchGallery
extends Node
## Times one fight of the gallery against a bot, and what a game does to its boss now and then.
## Each figure is in milliseconds of the clock.

const FIGHT_FRAMES := 600
const REPEATS := 5

var _boss: Node
var _frame := 0.0


func measure(fight: String) -> Dictionary:
	var scene: Node = load(BenchLab.LAB_SCENE).of_gallery(fight, true)
	add_child(scene)
	_boss = scene.get(&"boss")
	var bot: Node = scene.get(&"bot")
	var options := {"health": 1e6, "attack_damage": 1e-3}
	bot.call(&"place", _boss, {}, options)
	bot.call(&"fight", _boss, "novice", options)
	await _frames(60)
	var start := Time.get_ticks_usec()
	await _frames(FIGHT_FRAMES)
	_frame = (Time.get_ticks_usec() - start) / 1000.0 / FIGHT_FRAMES
	var saved: String = _boss.call(&"save_state")
	return {
		"frame": _frame,
		"save": await _time(_boss.call.bind(&"save_state")),
		"load": await _time(_boss.call.bind(&"load_state", saved)),
		"edit": await _time(_edit),
		"shift": await _time_shift(),
		"spawn": await _time(_spawn.bind(load(_boss.scene_file_path))),
	}


## The median time of `act` and of what it adds to the next frame.
func _time(act: Callable) -> float:
	var times: Array[float] = []
	for _repeat: int in REPEATS:
		var start := Time.get_ticks_usec()
		var result: Variant = act.call()
		await _frames(1)
		times.append(maxf((Time.get_ticks_usec() - start) / 1000.0 - _frame, 0.0))
		if result is Node:
			(result as Node).free()
		await _frames(2)
	times.sort()
	return times[REPEATS >> 1]


func _edit() -> void:
	var first: BossPhase = _boss.get(&"phases")[0]
	first.move_speed += 1.0


## The median of the longest frames from a request for the second phase until the boss is in it.
## A boss with one phase has none.
func _time_shift() -> Variant:
	if (_boss.get(&"phases") as Array).size() == 1:
		return null
	var times: Array[float] = []
	for _repeat: int in REPEATS:
		_boss.call(&"reset")
		await _frames(2)
		var longest := 0.0
		var start := Time.get_ticks_usec()
		_boss.call(&"request_phase", 1)
		var is_over := false
		while not is_over:
			await _frames(1)
			longest = maxf(longest, (Time.get_ticks_usec() - start) / 1000.0)
			is_over = _boss.call(&"get_phase_index") == 1
			start = Time.get_ticks_usec()
		times.append(maxf(longest - _frame, 0.0))
	times.sort()
	return times[REPEATS >> 1]


func _spawn(scene: PackedScene) -> Node:
	var boss := scene.instantiate()
	boss.set(&"position", _boss.get(&"position"))
	_boss.get_parent().add_child(boss)
	return boss


func _frames(count: int) -> void:
	for _index: int in count:
		await get_tree().process_frame
