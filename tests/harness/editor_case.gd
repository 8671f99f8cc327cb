class_name EditorCase
extends InputCase
## Works the real editor as a designer does: through its controls, the mouse and the keys.


func after_test() -> void:
	EditorInterface.stop_playing_scene()
	for _scene in EditorInterface.get_open_scenes():
		EditorInterface.close_scene()
		await frames(1)


func part(called: String, within: Node = EditorInterface.get_base_control()) -> Node:
	return within.find_child(called, true, false)


func panel() -> Control:
	return part("Bands").find_parent("Fight")


func button(text: String, within: Node = panel()) -> Button:
	var buttons := within.find_children("*", "Button", true, false)
	return buttons.filter(func(it): return it.text == text).front()


func press(text: String, within: Node = panel()) -> void:
	check(not button(text, within).disabled, "%s is disabled" % text)
	button(text, within).pressed.emit()
	await frames()


## Opens a scene, and selects the fighter at `path` in it.
func open(scene: String, path := ".") -> Node:
	EditorInterface.open_scene_from_path(scene)
	await frames()
	var fighter := EditorInterface.get_edited_scene_root().get_node(path)
	EditorInterface.edit_node(fighter)
	await frames()
	return fighter


## Opens a dialog by its button, and fills in its fields, which go by their labels.
func fill(opener: String, title: String, fields: Dictionary) -> ConfirmationDialog:
	await press(opener)
	var dialog: ConfirmationDialog = part(title)
	for label: String in fields:
		var field := part(label, dialog)
		if field is OptionButton:
			var texts := range(field.item_count).map(field.get_item_text)
			field.select(texts.find(fields[label]))
			field.item_selected.emit(field.selected)
		else:
			field = field if field is LineEdit else field.get_child(0)
			field.text = fields[label]
			field.text_changed.emit(field.text)
		await frames()
	return dialog


func create(called: String, view := "Side view") -> Boss:
	var fields := {"Name": called, "View": view, "Folder": "res://bosses"}
	await press("Create", await fill("Create...", "Create Boss", fields))
	await frames(12)
	return EditorInterface.get_edited_scene_root()


## Without the thumbnail, which a headless editor cannot draw.
func save() -> void:
	EditorInterface.save_scene_as(EditorInterface.get_edited_scene_root().scene_file_path, false)
	await frames()


func undo() -> void:
	await key(KEY_Z, true)


func redo() -> void:
	await key(KEY_Z, true, true)


func notes() -> String:
	return part("Notes", panel()).get_parsed_text()


## The checksum of each file below `folder`, by path.
func checksums(folder: String) -> Dictionary:
	var sums := {}
	for file in DirAccess.get_files_at(folder):
		sums[folder.path_join(file)] = FileAccess.get_md5(folder.path_join(file))
	for inner in DirAccess.get_directories_at(folder):
		if not inner.begins_with("."):
			sums.merge(checksums(folder.path_join(inner)))
	return sums


func on_disk(path: String) -> Resource:
	return ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE_DEEP)


func timeline_of(attack: AttackDef) -> Control:
	EditorInterface.edit_resource(attack)
	await frames()
	return part("Timeline", EditorInterface.get_inspector())
