class_name TestCase
extends Node2D
## The checks that a test can make, and ways to let time pass.

var report := Report.new()


## What a test found. It outlives the test's nodes, whose removal may log errors too.
class Report:
	var checks := 0
	var failures: Array[String] = []
	var expected_logs: Array[String] = []
	## Any number of messages may contain this, if it is set.
	var allowed_log := ""

	func faults(logged: Array[String]) -> Array[String]:
		var found := failures.duplicate()
		var unexplained := logged.filter(func(it): return not allowed_log or not allowed_log in it)
		for text in expected_logs:
			var index := unexplained.find_custom(func(line: String) -> bool: return text in line)
			if index < 0:
				found.append("never logged: " + text)
			else:
				unexplained.remove_at(index)
		for line: String in unexplained:
			found.append("unexpected: " + line)
		if checks == 0:
			found.append("the test checked nothing")
		return found


## Frees what the test made and never added to the tree.
func after_test() -> void:
	pass


func check(holds: bool, failure := "the check does not hold") -> void:
	report.checks += 1
	if not holds:
		var callers := get_stack().filter(
			func(frame: Dictionary) -> bool: return not "/harness/" in frame.source
		)
		report.failures.append("line %s: %s" % [callers[0].line if callers else "?", failure])


func check_eq(actual: Variant, expected: Variant) -> void:
	check(actual == expected, "expected %s, got %s" % [expected, actual])


func check_near(actual: float, expected: float, tolerance := 0.001) -> void:
	check(absf(actual - expected) <= tolerance, "expected about %s, got %s" % [expected, actual])


## Exactly one error or warning must contain `text`, for each call.
func expect_log(text: String) -> void:
	report.checks += 1
	report.expected_logs.append(text)


## Resumes after `count` physics ticks and their deferred calls.
func ticks(count: int) -> void:
	var goal := Engine.get_physics_frames() + count
	while Engine.get_physics_frames() < goal:
		await get_tree().process_frame


func seconds(duration: float) -> void:
	await ticks(roundi(duration * Engine.physics_ticks_per_second))


## Waits until `fighter` is in `state`, and returns how many ticks that took.
func until(fighter: Node, state: StringName) -> int:
	for waited in 3000:
		if fighter.get_state_name() == state:
			return waited
		await ticks(1)
	check(false, "never reached %s; it is in %s" % [state, fighter.get_state_name()])
	return -1
