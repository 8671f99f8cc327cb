class_name TraceCase
extends ViewCase
## Plays scripted fights, and compares the digest of each `Trace` with the one that is stored in
## tests/fixtures/traces, in the file that has the suite's name. A digest that differs means that a
## game would see some change. Two environment variables each name a folder:
##
## - With BOSSKIT_RECORD_TRACES, the suites write their json files there instead of comparing.
##   A file that is there already keeps its other entries, so use an empty folder to drop old ones.
## - With BOSSKIT_DUMP_TRACES, they also write the lines of each trace there as text. Dump with two
##   builds and diff the folders to find the first tick that differs.
##
## The digests are those of Linux on x86-64. Godot's physics may round differently elsewhere, so
## there the suites only check that each fight has what it is named for.

const FOLDER := "res://tests/fixtures/traces"
const SEEDS := [1, 2]
## The usual route of a player: pixels along and across, and the ticks for which it rests there.
const ROUTE := [[90, 30, 90], [220, -90, 20], [-120, 60, 110], [-280, -40, 40]]

var trace: Trace

var _walkers: Array[Node] = []


## A player that walks a route round and round, and stands while it is held.
class Walker:
	extends Node

	## Each stop is a place and the ticks for which it rests there.
	var stops := []
	var stride := 0.0
	## Its answers to hits, in turn.
	var outcomes := [BosskitHit.LANDED, BosskitHit.LANDED, BosskitHit.DODGED]

	var _hits := 0
	var _stop := 0
	var _rested := 0
	var _grip: BosskitHit

	func receive_hit(hit: BosskitHit) -> int:
		_grip = hit
		_hits += 1
		return outcomes[(_hits - 1) % outcomes.size()]

	func walk() -> void:
		if _grip and _grip.is_holding():
			return
		var goal: Variant = stops[_stop][0]
		set("position", get("position").move_toward(goal, stride))
		_rested += int(get("position") == goal)
		if _rested > stops[_stop][1]:
			_rested = 0
			_stop = (_stop + 1) % stops.size()


func clear() -> void:
	super.clear()
	_walkers.clear()
	trace = Trace.new()


func after_test() -> void:
	clear()


## As `ViewCase.add_fighter`, and the trace watches it. Its marks are not drawn, which is faster.
func add_fighter(phases: Array, values := {}, parts := []) -> Node:
	var fighter := super.add_fighter(phases, values.merged({"draw_marks": false}), parts)
	trace.watch(fighter)
	return fighter


## A player that starts at the first stop of `route`.
func add_walker(route := ROUTE, values := {}) -> Node:
	var stops := route.map(func(it: Array) -> Array: return [spot(it[0], it[1]), it[2]])
	var walker := add_target(stops[0][0], Walker)
	_walkers.append(with(walker, values.merged({"stops": stops, "stride": units(5)})))
	return walker


## Has `player` hit `fighter` on each `period`th tick. It is for `play`.
func strikes(player: Node, fighter: Node, period: int, damage := 1.0) -> Callable:
	return func(tick: int) -> void:
		if tick % period == period - 1:
			fighter.apply_hit(damage, player.global_position)


## Traces `count` ticks. Before each, the players walk and each of `actions` gets its number.
func play(count: int, ...actions: Array) -> void:
	for _tick in count:
		for walker in _walkers:
			walker.walk()
		for action: Callable in actions:
			action.call(trace.tick)
		await ticks(1)
		trace.sample()


## Checks that each of `wanted` is in `Trace.seen`, and that the digest is the stored one.
func check_trace(subject: String, wanted: Array, random_seed := 1) -> void:
	var title := "%s, %s, seed %d" % [subject, VIEW_NAMES[view], random_seed]
	var missing := wanted.filter(func(what: String) -> bool: return not what in trace.seen)
	check(missing.is_empty(), '"%s" never had %s' % [title, missing])
	var suite: String = get_script().resource_path.get_file().get_basename()
	var dumps := OS.get_environment("BOSSKIT_DUMP_TRACES")
	if dumps:
		var file := title.replace(",", "").replace(" ", "_") + ".txt"
		_write(dumps.path_join(suite).path_join(file), "\n".join(trace.lines))
	var records := OS.get_environment("BOSSKIT_RECORD_TRACES")
	var path := (records if records else FOLDER).path_join(suite + ".json")
	var digests := {}
	if FileAccess.file_exists(path):
		digests = JSON.parse_string(FileAccess.get_file_as_string(path))
	if records:
		digests[title] = trace.digest()
		_write(path, JSON.stringify(digests, "\t"))
	elif OS.has_feature("linux") and OS.has_feature("x86_64"):
		var stored: String = digests.get(title, "missing")
		var failure := '"%s" has the digest %s, and the stored one is %s. See trace_case.gd.'
		check(trace.digest() == stored, failure % [title, trace.digest(), stored])


func _write(path: String, text: String) -> void:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	var file := FileAccess.open(path, FileAccess.WRITE)
	check(file != null and file.store_string(text + "\n"), "cannot write " + path)
