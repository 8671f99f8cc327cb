extends Node
## The keys that every room has: go to the next room, and toggle Bosskit's debug view.

@export_file("*.tscn") var next_room := ""
## Optional. If set, it asks about unsaved edits before the room is left.
@export var table_file: DemoTableFile


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"next_room"):
		var leave := get_tree().change_scene_to_file.bind(next_room)
		if table_file:
			table_file.unless_edited(leave)
		else:
			leave.call()
	elif event.is_action_pressed(&"debug_view"):
		for node: Node in owner.find_children("*", "", true, false):
			if node is Boss or node is Boss3D or node is BosskitEnemy or node is BosskitEnemy3D:
				node.set(&"debug", not node.get(&"debug"))
