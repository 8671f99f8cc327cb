@tool
extends EditorPlugin
## Opens a boss in the real editor. Any failed check logs an error.


func _ready() -> void:
	if not "check" in OS.get_cmdline_user_args():
		return
	await get_tree().process_frame
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	await get_tree().create_timer(1.0).timeout
	EditorInterface.open_scene_from_path("res://boss.tscn")
	await _check(EditorInterface.get_edited_scene_root().get_node("Boss"))
	print("The editor checks ran.")
	get_tree().quit()


func _check(boss: Boss) -> void:
	var refreshed := []
	get_tree().node_configuration_warning_changed.connect(refreshed.append)
	await get_tree().create_timer(1.5).timeout
	_expect(boss.get_problems().is_empty(), "a sound boss has problems")
	_expect(boss.position == Vector2.ZERO, "the boss moved")
	_expect(not boss.get_node("Sprite2D").flip_h, "the boss turned")
	_expect(not boss.get_node("Hitbox/Shape").disabled, "the hitbox was closed")
	_expect(boss.get_node("Hitbox").monitoring, "the hitbox was silenced")

	refreshed.clear()
	boss.phases[0].attacks[0].reach = 500
	boss.get_node("Hitbox").collision_mask = 2
	await get_tree().create_timer(1.5).timeout
	var problems := boss.get_problems()
	_expect(boss in refreshed, "the warnings were not refreshed")
	_expect("`reach` is 500" in problems[0] and "layers of Player" in problems[1], str(problems))


func _expect(holds: bool, failure: String) -> void:
	if not holds:
		push_error(failure)
