extends Node2D
## Draws under a boss, whatever its rig: a shadow, a facing arrow, and a gold ring during a punish
## window.

const RADIUS := 46.0
const Y_SCALE := 0.5
const SHADOW := Color(0.078, 0.067, 0.122, 0.45)
const POINTER := Color(1, 0.957, 0.863, 0.6)
const OPEN := Color(1, 0.82, 0.4)
const DASHES := 8

var _spin := 0.0

@onready var _boss: Boss = get_parent()


func _physics_process(delta: float) -> void:
	_spin += delta * 2.0
	visible = not _boss.get_state() in [Boss.STATE_RELOCATE, Boss.STATE_DEAD]
	queue_redraw()


func _draw() -> void:
	draw_set_transform(Vector2(0, 6), 0.0, Vector2(1, Y_SCALE))
	draw_circle(Vector2.ZERO, RADIUS, SHADOW)
	if _boss.get_state() == Boss.STATE_PUNISH:
		for dash in DASHES:
			var from := _spin + TAU * dash / DASHES
			draw_arc(Vector2.ZERO, RADIUS * 1.9, from, from + 0.7 * TAU / DASHES, 6, OPEN, 10.0)
	else:
		draw_set_transform(Vector2.ZERO, _boss.get_facing().angle())
		var tip := Vector2(RADIUS + 22.0, 0)
		draw_polyline([tip + Vector2(-9, -9), tip, tip + Vector2(-9, 9)], POINTER, 3.0, true)
