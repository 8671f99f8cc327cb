extends Node
## Runs each `test_` method of one script on a fresh instance of it, and prints the verdicts.
##
## Arguments after `--`: the script's path, and optionally a filter for the tests' names.


## Collects every error and warning, whether it comes from the engine, a script or a Rust panic.
class Catcher:
	extends Logger

	var messages: Array[String] = []

	func _log_error(_function, _file, _line, code, rationale, _notify, _type, _backtraces) -> void:
		messages.append(rationale if rationale else code)


var _has_played_sound := false


func _ready() -> void:
	var arguments := OS.get_cmdline_user_args()
	var filter := arguments[1] if arguments.size() > 1 else ""
	var suite: GDScript = load(arguments[0])
	var catcher := Catcher.new()
	OS.add_logger(catcher)
	if OS.has_feature("jolt"):
		add_child(load("res://demo/probe/pacer.gd").new())
	await get_tree().process_frame
	get_tree().node_added.connect(
		func(node: Node) -> void:
			_has_played_sound = (
				_has_played_sound or node.get_class().begins_with("AudioStreamPlayer")
			)
	)
	print("[runner] begin")
	for method in suite.get_script_method_list():
		var title := "%s::%s" % [arguments[0].trim_prefix("res://").get_basename(), method.name]
		if method.name.begins_with("test_") and (filter.is_empty() or filter in title):
			var passed := await _run(suite, method.name, catcher)
			print("[runner] %s %s" % ["pass" if passed else "fail", title])
	if _has_played_sound:
		# The audio thread lets go of a stopped sound in real time, which the tests outrun.
		for _mix in 4:
			OS.delay_msec(150)
			await get_tree().process_frame
	print("[runner] end")
	OS.remove_logger(catcher)
	get_tree().quit()


func _run(suite: GDScript, method: String, catcher: Catcher) -> bool:
	var case: TestCase = suite.new()
	var report := case.report
	add_child(case)
	await case.call(method)
	await case.after_test()
	case.queue_free()
	get_tree().paused = false
	Engine.time_scale = 1.0
	Engine.physics_ticks_per_second = 60
	for _frame in 3:
		await get_tree().process_frame
	var faults := report.faults(catcher.messages)
	catcher.messages.clear()
	for fault in faults:
		print(fault)
	return faults.is_empty()
