extends Node
## Has the bot fight each boss of a table, prints what it saw, and quits with 1 on any failure.
##
## Arguments after `--`: `--table=PATH`, `--boss=ID`, `--seed=N` and `--3d`.

const PIT := preload("res://demo/room/pit.tscn")
const PIT_3D := preload("res://demo/space/pit_3d.tscn")

var _pit: Node


func _ready() -> void:
	if OS.has_feature("jolt"):
		add_child(preload("res://demo/probe/pacer.gd").new())
	var is_3d := "--3d" in OS.get_cmdline_user_args()
	_pit = (PIT_3D if is_3d else PIT).instantiate()
	add_child(_pit)
	if is_3d:
		var is_jolt := "Jolt" in get_viewport().world_3d.direct_space_state.get_class()
		print("In 3D, under ", "Jolt" if is_jolt else "Godot Physics")
	var table := BosskitTable.from_file(DemoDesk.first_path())
	var ids := table.get_boss_ids()
	var only := DemoDesk.option("boss", "")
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
	_pit.start(table, id)
	var bout := DemoBout.new(_pit, int(DemoDesk.option("seed", "1")))
	add_child(bout)
	await bout.finished
	print(bout.describe())
	var is_cleared := bout.fault.is_empty()
	bout.queue_free()
	_pit.clear.call_deferred()
	await get_tree().process_frame
	return is_cleared
