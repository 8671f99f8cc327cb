class_name DemoPlacer
extends Node2D
## Shows a boss's anchors and spawn point, and turns clicks into new places for them.

signal spawn_placed(point: Vector3)
signal anchor_placed(anchor: String, point: Vector3)
signal anchor_removed(anchor: String)

enum Tool { NONE, ANCHOR, SPAWN }

const ANCHOR_COLOR := Color("7fe3d4")
const SPAWN_COLOR := Color("ffd166")
## Pixels within which a click picks an anchor up.
const GRIP := 24.0
## Pixels that a hand may shake by in a click that is no drag.
const TREMOR := 4.0
## Units that a place is rounded to.
const SNAP := 0.5

@export var pit: DemoPit

var tool := Tool.NONE:
	set(value):
		tool = value
		_carried = ""
		queue_redraw()

var _carried := ""
var _picked_up_at := Vector2.ZERO
var _pointer := Vector2.ZERO


func _unhandled_input(event: InputEvent) -> void:
	if tool == Tool.NONE or not pit.sheet or not event is InputEventMouse:
		return
	var inside := pit.bounds.grow(-DemoPit.ELBOW_ROOM)
	_pointer = (pit.make_input_local(event) as InputEventMouse).position.clamp(
		inside.position, inside.end
	)
	if event is InputEventMouseButton:
		_click(event as InputEventMouseButton)
	queue_redraw()


func _draw() -> void:
	if tool == Tool.NONE or not pit.sheet:
		return
	_draw_pin(pit.to_pixels(pit.sheet.spawn), "spawn", SPAWN_COLOR)
	for anchor in pit.sheet.anchors:
		if anchor != _carried:
			_draw_pin(pit.to_pixels(pit.sheet.anchors[anchor]), anchor, ANCHOR_COLOR)
	if _carried:
		_draw_pin(_pointer, _carried, ANCHOR_COLOR)


func _click(event: InputEventMouseButton) -> void:
	var point := pit.to_units(_pointer).snappedf(SNAP)
	match [tool, event.button_index, event.pressed]:
		[Tool.SPAWN, MOUSE_BUTTON_LEFT, true]:
			spawn_placed.emit(point + Vector3.UP * pit.sheet.spawn.y)
		[Tool.ANCHOR, MOUSE_BUTTON_LEFT, true]:
			_carried = _anchor_at_pointer() if _anchor_at_pointer() else _fresh_name()
			_picked_up_at = _pointer
		[Tool.ANCHOR, MOUSE_BUTTON_LEFT, false] when _carried:
			var old: Vector3 = pit.sheet.anchors.get(_carried, Vector3.ZERO)
			if not _carried in pit.sheet.anchors or _pointer.distance_to(_picked_up_at) > TREMOR:
				anchor_placed.emit(_carried, point + Vector3.UP * old.y)
			_carried = ""
		[Tool.ANCHOR, MOUSE_BUTTON_RIGHT, true] when _anchor_at_pointer():
			anchor_removed.emit(_anchor_at_pointer())


func _anchor_at_pointer() -> String:
	for anchor in pit.sheet.anchors:
		if pit.to_pixels(pit.sheet.anchors[anchor]).distance_to(_pointer) <= GRIP:
			return anchor
	return ""


func _fresh_name() -> String:
	var number := 1
	while "anchor_%d" % number in pit.sheet.anchors:
		number += 1
	return "anchor_%d" % number


func _draw_pin(place: Vector2, label: String, color: Color) -> void:
	var font := ThemeDB.fallback_font
	var corner := place + Vector2(-150, 42)
	draw_circle(place, 16.0, color, false, 4.0, true)
	draw_circle(place, 5.0, color)
	draw_string_outline(font, corner, label, HORIZONTAL_ALIGNMENT_CENTER, 300, 20, 8, Color.BLACK)
	draw_string(font, corner, label, HORIZONTAL_ALIGNMENT_CENTER, 300, 20, color)
