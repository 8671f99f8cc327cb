extends BosskitArena
## The bare room in which a new boss is tried out.

const FLOOR_COLOR := Color(0.13, 0.14, 0.18)
## The share of the window that the room fills.
const FILL := 0.85


func _ready() -> void:
	var camera: Camera2D = $Camera
	var fit := get_viewport_rect().size / bounds.size * FILL
	camera.position = bounds.get_center()
	camera.zoom = Vector2.ONE * minf(fit.x, fit.y)


func _draw() -> void:
	draw_rect(bounds, FLOOR_COLOR)


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_pressed() and (event as InputEventKey).keycode == KEY_R:
		get_tree().reload_current_scene()
