extends Node2D
## Builds one scene, times its frames and prints a line of JSON.
##
## Arguments after `--`: the scene, the contender (bosskit, rules, script or areas) and a count.
## Or else `lab` and the arguments of BenchLab, or `gallery` and a fight.

## One whole cycle of a boss's attack.
const TIMED_FRAMES := 121
## So few fighters take too little time in one cycle to be measured.
const FEW := 30
## The size of a new project's window.
const WINDOW := Vector2i(1152, 648)


func _ready() -> void:
	var arguments := OS.get_cmdline_user_args()
	# A headless window is tiny, which would leave nearly everything off screen.
	get_window().size = WINDOW
	await _frames(2)
	if arguments[0] == "lab":
		var figures: Dictionary = BenchLab.new().measure(self, arguments.slice(1))
		print(JSON.stringify(figures.merged({"peak": _kilobytes("VmHWM:")})))
		get_tree().quit()
		return
	if arguments[0] == "gallery":
		var gallery := BenchGallery.new()
		add_child(gallery)
		print(JSON.stringify(await gallery.measure(arguments[1])))
		get_tree().quit()
		return
	var empty_memory := _kilobytes("VmRSS:")
	var scene: BenchScene = load("res://scenes/%s.gd" % arguments[0].get_basename()).new()
	scene.variant = arguments[0].get_extension()
	scene.is_bosskit = arguments[1] in ["bosskit", "rules"]
	scene.has_rules = arguments[1] == "rules"
	scene.uses_areas = arguments[1] == "areas"
	scene.timed_cycles = 10 if int(arguments[2]) <= FEW else 1
	add_child(scene)
	scene.build(int(arguments[2]))
	await _frames(scene.warm_up_frames)
	scene.start_counting()
	var start := _cpu_microseconds()
	await _frames(TIMED_FRAMES * scene.timed_cycles)
	var frame := (_cpu_microseconds() - start) / TIMED_FRAMES / scene.timed_cycles
	var memory := _kilobytes("VmRSS:") - empty_memory
	@warning_ignore("redundant_await")
	var work: Dictionary[String, int] = await scene.count_work()
	print(JSON.stringify({"frame": frame, "memory": memory, "work": work}))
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
