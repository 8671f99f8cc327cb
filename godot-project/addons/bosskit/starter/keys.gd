extends RefCounted
## The keys of the stand-in player. They are read directly from the keyboard, so they need no input
## actions and work while a control has the focus.

const HELP := "Arrows or WASD: move     %sJ: strike     K or Shift: dodge     R: again"


static func get_help(can_jump: bool) -> String:
	return HELP % ("Space: jump     " if can_jump else "")


static func get_steering() -> Vector2:
	var right := int(_is_down([KEY_RIGHT, KEY_D])) - int(_is_down([KEY_LEFT, KEY_A]))
	var down := int(_is_down([KEY_DOWN, KEY_S])) - int(_is_down([KEY_UP, KEY_W]))
	return Vector2(right, down).normalized()


static func wants_jump() -> bool:
	return _is_down([KEY_SPACE])


static func wants_strike() -> bool:
	return _is_down([KEY_J])


static func wants_dodge() -> bool:
	return _is_down([KEY_K, KEY_SHIFT])


static func is_restart(event: InputEvent) -> bool:
	var key := event as InputEventKey
	return key and key.pressed and not key.echo and key.physical_keycode == KEY_R


static func _is_down(keys: Array[Key]) -> bool:
	return keys.any(Input.is_physical_key_pressed)
