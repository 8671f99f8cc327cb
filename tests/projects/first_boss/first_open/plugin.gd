@tool
extends EditorPlugin
## Stands in for a person who opens the project, presses F1 and quits. It does not `await`, because
## finding the extension reloads every script.

var _settled_frames := 0


func _process(_delta: float) -> void:
	var is_scanning := EditorInterface.get_resource_filesystem().is_scanning()
	if is_scanning or not "first_open" in OS.get_cmdline_user_args():
		return
	var scripts := EditorInterface.get_script_editor()
	_settled_frames += 1
	if _settled_frames == 60:
		scripts.goto_help("class_name:Boss")
	elif _settled_frames == 120:
		for page in scripts.find_children("*", "RichTextLabel", true, false):
			if "request_phase" in page.get_parsed_text():
				print("Boss has its help.")
		get_tree().quit()
