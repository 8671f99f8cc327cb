extends BosskitArena
## The bare room in which a new boss is tried out.

const Keys := preload("keys.gd")
const FLOOR_COLOR := Color(0.13, 0.14, 0.18)
## The share of the window that the room fills.
const FILL := 0.85
const SMALLEST_FONT := 8


func _ready() -> void:
	var camera: Camera2D = $Camera
	var fit := get_viewport_rect().size / bounds.size * FILL
	camera.position = bounds.get_center()
	var zoom := minf(fit.x, fit.y)
	# Pixel art is crisp only at its own size.
	camera.zoom = Vector2.ONE * (1.0 if zoom >= FILL and zoom < 1.0 / FILL else zoom)
	_resize_hud(($Player as Node2D).scale.y)


func _draw() -> void:
	draw_rect(bounds, FLOOR_COLOR)


func _input(event: InputEvent) -> void:
	if Keys.is_restart(event):
		get_tree().reload_current_scene()


func _resize_hud(factor: float) -> void:
	var bar: Control = $Hud/HealthBar
	bar.offset_top *= factor
	bar.offset_bottom *= factor
	var keys: Label = $Hud/Keys
	var font_size := roundi(keys.get_theme_font_size(&"font_size") * factor)
	keys.add_theme_font_size_override(&"font_size", maxi(font_size, SMALLEST_FONT))
	keys.offset_top *= maxf(factor, 0.5)
