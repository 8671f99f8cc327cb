class_name DemoCase
extends TestCase
## Plays a room of the demo with real input events.


## Makes `scene` the current scene.
func enter(scene: PackedScene) -> Node2D:
	var room: Node2D = scene.instantiate()
	get_tree().root.add_child(room)
	get_tree().current_scene = room
	await ticks(5)
	return room


func _exit_tree():
	if get_tree().current_scene != get_parent():
		get_tree().current_scene.queue_free()
		get_tree().current_scene = get_parent()


func key(code: Key) -> InputEvent:
	var event := InputEventKey.new()
	event.physical_keycode = code
	return event


func button(index: JoyButton) -> InputEvent:
	var event := InputEventJoypadButton.new()
	event.button_index = index
	return event


func hold(event: InputEvent, count: int) -> void:
	for pressed in [true, false]:
		event = event.duplicate()
		event.pressed = pressed
		Input.parse_input_event(event)
		await ticks(count if pressed else 2)
