@tool
extends EditorPlugin
## Starts the runner inside the editor, once that has settled.


func _ready() -> void:
	await get_tree().process_frame
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	await get_tree().create_timer(1.0).timeout
	get_tree().root.size = Vector2i(1800, 1400)
	add_child(preload("runner.gd").new())
