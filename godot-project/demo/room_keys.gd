extends Node
## The keys that every room has: on to the next room, and Bosskit's debug view.

@export_file("*.tscn") var next_room := ""
## If the room has one, it gets to ask about unsaved edits.
@export var desk: DemoDesk


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"next_room"):
		var leave := get_tree().change_scene_to_file.bind(next_room)
		if desk:
			desk.unless_edited(leave)
		else:
			leave.call()
	elif event.is_action_pressed(&"debug_view"):
		for node: Node in owner.find_children("*", "", true, false):
			if node is Boss or node is Boss3D or node is BosskitEnemy:
				node.set(&"debug", not node.get(&"debug"))
