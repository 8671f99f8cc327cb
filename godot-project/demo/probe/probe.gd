extends Node
## Runs the bot against each boss of a table, prints the results, and quits with 1 on any failure.
##
## Arguments after `--`: `--table=PATH`, `--boss=ID`, `--seed=N` and `--3d`.

const ARENA := preload("res://demo/room/table_arena.tscn")
const ARENA_3D := preload("res://demo/space/table_arena_3d.tscn")

var _arena: Node


func _ready() -> void:
	if OS.has_feature("jolt"):
		add_child(preload("res://demo/probe/pacer.gd").new())
	var is_3d := "--3d" in OS.get_cmdline_user_args()
	_arena = (ARENA_3D if is_3d else ARENA).instantiate()
	add_child(_arena)
	if is_3d:
		var is_jolt := "Jolt" in get_viewport().world_3d.direct_space_state.get_class()
		print("In 3D, under ", "Jolt" if is_jolt else "Godot Physics")
	var table := BosskitTable.from_file(DemoTableFile.first_path())
	var ids := table.get_boss_ids()
	var only := DemoTableFile.option("boss", "")
	var errors := table.get_errors()
	if only and ids and not only in ids:
		errors.append("There is no boss %s. The ids are: %s" % [only, ", ".join(ids)])
		ids = []
	elif only and ids:
		ids = [only]
	elif ids.is_empty() and errors.is_empty():
		errors.append("The table has no bosses.")
	for error in errors:
		print("Error: ", error)
	if ids.is_empty():
		for warning in table.get_warnings():
			print("Warning: ", warning)
	var cleared := 0
	for id in ids:
		cleared += int(await _clears(table, id))
	print("%d of %d bosses cleared" % [cleared, ids.size()])
	var has_errors := not errors.is_empty() and not (only and cleared == 1)
	if has_errors:
		print("The errors above fail the probe.")
	get_tree().quit(1 if has_errors or cleared < ids.size() else 0)


func _clears(table: BosskitTable, id: String) -> bool:
	if not table.can_configure(id):
		print("%s: has errors" % id)
		return false
	_arena.start(table, id)
	var fight := DemoBotFight.new(_arena, int(DemoTableFile.option("seed", "1")))
	add_child(fight)
	await fight.finished
	print(fight.describe())
	var is_cleared := fight.fault.is_empty()
	fight.queue_free()
	_arena.clear.call_deferred()
	await get_tree().process_frame
	return is_cleared
