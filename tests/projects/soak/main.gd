extends Node
## Lets three yards run wild, and between rounds weighs what the process holds.
##
## Arguments after `--`: the minutes of game time, and a seed.

const ROUNDS := 12
## Rounds in which caches and the allocator may still grow.
const WARM_UP_ROUNDS := 4
## A veteran makes what it draws shots with on first use, and keeps it.
const OBJECT_SLACK := 9
const MEMORY_SLACK_KB := 1024
## What has to have happened for the run to show anything.
const MUST_SEE := [
	"spawn",
	"pool",
	"unpool",
	"destroy",
	"load_state",
	"hit_landed",
	"died",
	"summoned",
	"wave_started",
	"load_room"
]

var _tally := {}


func _ready() -> void:
	var arguments := OS.get_cmdline_user_args()
	seed(int(arguments[1]))
	var yards := SoakKit.View.values().map(func(view): return SoakYard.new(view, _tally))
	yards.map(add_child)
	var objects := []
	var memory := []
	print("| Minutes | Objects | Memory |\n|---|---|---|")
	for index in ROUNDS:
		for _tick in int(arguments[0]) * 3600 / ROUNDS:
			await get_tree().physics_frame
			yards.map(func(yard): yard.stir())
		yards.map(func(yard): yard.clear())
		for _tick in 5:
			await get_tree().process_frame
		objects.append(int(Performance.get_monitor(Performance.OBJECT_COUNT)))
		memory.append(_kilobytes())
		var minutes := float(arguments[0]) * (index + 1) / ROUNDS
		print("| %.1f | %d | %d kB |" % [minutes, objects[-1], memory[-1]])
	_tally.sort()
	print("\n", _tally)
	_judge(objects, memory)
	get_tree().quit()


func _judge(objects: Array, memory: Array) -> void:
	var growth := func(counts): return counts[-1] - counts.slice(0, WARM_UP_ROUNDS).max()
	if not _tally.has_all(MUST_SEE):
		push_error("not all of %s happened" % [MUST_SEE])
	elif growth.call(objects) > OBJECT_SLACK or growth.call(memory) > MEMORY_SLACK_KB:
		push_error("it grew by %d objects and %d kB" % [objects, memory].map(growth))
	else:
		print("Both are flat.")


## Godot's own count of memory leaves out Rust's. Files' pages come and go as the system likes, and
## what it has swapped out is still held.
func _kilobytes() -> int:
	var status := FileAccess.open("/proc/self/status", FileAccess.READ)
	var total := 0
	while not status.eof_reached():
		var line := status.get_line()
		if line.begins_with("RssAnon:") or line.begins_with("VmSwap:"):
			total += line.to_int()
	return total
