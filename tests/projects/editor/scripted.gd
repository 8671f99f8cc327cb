extends Boss
## Not a tool script, so none of it may run in the editor.


func _choose_target() -> Node2D:
	push_error("a hook ran in the editor")
	return null
