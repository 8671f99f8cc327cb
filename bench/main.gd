extends Node2D
## Builds one scene, times its frames and prints a line of JSON.
##
## Arguments after `--`: the scene, the contender (bosskit, rules, script or areas) and a count.
## Or else `lab`, a table and how many fights.

## One whole cycle of a boss's attack.
const TIMED_FRAMES := 121


func _ready() -> void:
	var arguments := OS.get_cmdline_user_args()
	await _frames(2)
	if arguments[0] == "lab":
		_time_the_lab(arguments[1], int(arguments[2]))
		return
	var empty_memory := _kilobytes("VmRSS:")
	var scene: BenchScene = load("res://scenes/%s.gd" % arguments[0].get_basename()).new()
	scene.variant = arguments[0].get_extension()
	scene.is_bosskit = arguments[1] in ["bosskit", "rules"]
	scene.has_rules = arguments[1] == "rules"
	scene.uses_areas = arguments[1] == "areas"
	add_child(scene)
	scene.build(int(arguments[2]))
	await _frames(scene.warm_up_frames)
	scene.start_counting()
	var start := _cpu_microseconds()
	await _frames(TIMED_FRAMES)
	var frame := (_cpu_microseconds() - start) / TIMED_FRAMES
	var memory := _kilobytes("VmRSS:") - empty_memory
	@warning_ignore("redundant_await")
	var work: Dictionary[String, int] = await scene.count_work()
	print(JSON.stringify({"frame": frame, "memory": memory, "work": work}))
	get_tree().quit()


## Audits and playtests each boss of a table on one thread.
func _time_the_lab(path: String, fights: int) -> void:
	var table := BosskitTable.from_file(path)
	var start := Time.get_ticks_usec()
	var played := 0.0
	for id in table.get_boss_ids():
		var boss := Boss.new()
		boss.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
		table.configure(boss, id)
		var report := BosskitLab.audit_with(boss, {"fights": fights, "threads": 1})
		for test: Dictionary in report.stats.playtests:
			played += test.seconds.value * fights
		boss.free()
	var spent := (Time.get_ticks_usec() - start) / 1e6
	print(JSON.stringify({"played": played, "spent": spent, "peak": _kilobytes("VmHWM:")}))
	get_tree().quit()


func _frames(count: int) -> void:
	for _frame: int in count:
		await get_tree().process_frame


## The time that all threads have spent on a CPU, which leaves out other programs' share.
func _cpu_microseconds() -> float:
	# The kernel updates a thread's CPU time when the thread sleeps.
	OS.delay_usec(1)
	var nanoseconds := 0
	for thread: String in DirAccess.get_directories_at("/proc/self/task"):
		nanoseconds += int(_first_line("/proc/self/task/%s/schedstat" % thread)[0])
	return nanoseconds / 1000.0


func _kilobytes(entry: String) -> int:
	var status := FileAccess.open("/proc/self/status", FileAccess.READ)
	var line := status.get_line()
	while not line.begins_with(entry):
		line = status.get_line()
	return line.to_int()


func _first_line(path: String) -> PackedStringArray:
	return FileAccess.open(path, FileAccess.READ).get_line().split(" ")
