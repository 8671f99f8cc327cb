class_name BenchLab
extends RefCounted
## Times the lab. Each figure is in seconds of the clock.

## The benchmark adds this script and the demo to the project.
const LAB_SCENE := "res://lab_scene.gd"
const KINDS: Array[int] = [
	AttackDef.KIND_MELEE,
	AttackDef.KIND_PROJECTILE,
	AttackDef.KIND_LOB,
	AttackDef.KIND_CHARGE,
	AttackDef.KIND_AOE_BURST,
]
## What each boss of the gallery is tuned for.
const TARGETS := {"win_rate": 0.6, "seconds": 90}


## The `arguments` are `table`, a path and how many fights; `gallery` and a fight; or `attacks`
## and how many.
func measure(parent: Node, arguments: PackedStringArray) -> Dictionary:
	match arguments[0]:
		"table":
			return _play_table(arguments[1], int(arguments[2]))
		"gallery":
			return _examine_and_tune(parent, arguments[1])
		_:
			return _audit_attacks(int(arguments[1]))


func _play_table(path: String, fights: int) -> Dictionary:
	var table := BosskitTable.from_file(path)
	var total := {"played": 0.0, "spent": 0.0}
	for id in table.get_boss_ids():
		var boss := Boss.new()
		boss.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
		table.configure(boss, id)
		var figures := _play(boss, fights)
		total.played += figures.played
		total.spent += figures.spent
		boss.free()
	return total


## The seconds of fight that the bots play on one thread, and those that they and the audit take.
func _play(boss: Node, fights: int) -> Dictionary:
	var start := Time.get_ticks_usec()
	var report := BosskitLab.audit_with(boss, {"fights": fights, "threads": 1})
	var played := 0.0
	for test: Dictionary in report.stats.playtests:
		played += test.seconds.value * fights
	return {"played": played, "spent": _seconds_since(start)}


func _examine_and_tune(parent: Node, fight: String) -> Dictionary:
	var scene: Node = load(LAB_SCENE).of_gallery(fight, true)
	parent.add_child(scene)
	var boss: Node = scene.get(&"boss")
	var figures := _play(boss, 100)
	figures.spent -= _play(boss, 0).spent
	figures.audit = _time_report(boss, {"fights": 0})
	figures.report = _time_report(boss, {})
	var start := Time.get_ticks_usec()
	var tuning := BosskitLab.tune(boss, TARGETS)
	figures.tune = _seconds_since(start)
	BosskitLab.apply(boss, tuning)
	var check := BosskitLab.audit_with(boss, {"fights": 500, "seed": 2})
	figures.win_rate = check.stats.playtests[1].win_rate.value if tuning.is_reached else null
	return figures


func _audit_attacks(count: int) -> Dictionary:
	var attacks: Array[AttackDef] = []
	for index in count:
		var attack := AttackDef.new()
		attack.id = "attack_%d" % index
		attack.set(&"kind", KINDS[index % KINDS.size()])
		attack.windup_time = 0.2 + 0.05 * (index % 10)
		attacks.append(attack)
	var phase := BossPhase.new()
	phase.attacks = attacks
	var boss := Boss.new()
	boss.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	boss.phases = [phase]
	var spent := _time_report(boss, {"fights": 0})
	boss.free()
	return {"spent": spent}


func _time_report(boss: Node, options: Dictionary) -> float:
	var start := Time.get_ticks_usec()
	BosskitLab.audit_with(boss, options)
	return _seconds_since(start)


func _seconds_since(start: int) -> float:
	return (Time.get_ticks_usec() - start) / 1e6
