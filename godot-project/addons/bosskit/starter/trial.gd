extends BosskitArena
## The bare room in which a new boss is tried out.

const Keys := preload("keys.gd")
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


func _input(event: InputEvent) -> void:
	if Keys.is_restart(event):
		get_tree().reload_current_scene()
