extends SceneTree
## Starts the lab's command. It names no Bosskit class, so it runs even if Bosskit is not loaded.


func _initialize() -> void:
	if ClassDB.class_exists(&"BosskitLab"):
		var folder: String = get_script().resource_path.get_base_dir()
		root.add_child(load(folder.path_join("lab/command.gd")).new())
	else:
		printerr("Bosskit is not loaded. Run `godot --headless --import` in the project first.")
		quit(2)
