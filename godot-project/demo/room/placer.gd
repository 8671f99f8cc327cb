class_name DemoPlacer
extends Node2D
## Draws a boss's anchors and spawn point, and lets the mouse move them.

signal spawn_placed(point: Vector3)
signal anchor_placed(anchor: String, point: Vector3)
signal anchor_removed(anchor: String)

enum Tool { NONE, ANCHOR, SPAWN }

const ANCHOR_COLOR := Color("7fe3d4")
const SPAWN_COLOR := Color("ffd166")
## Pixels within which a click picks an anchor up.
const PICK_RADIUS := 24.0
## Pixels that the pointer must move for a click to count as a drag.
const DRAG_THRESHOLD := 4.0
## Positions are rounded to this many of the table's units.
const SNAP := 0.5

@export var arena: DemoTableArena

var tool := Tool.NONE:
	set(value):
		tool = value
		_dragged = ""
		queue_redraw()

var _dragged := ""
var _picked_up_at := Vector2.ZERO
var _pointer := Vector2.ZERO


func _unhandled_input(event: InputEvent) -> void:
	if tool == Tool.NONE or not arena.info or not event is InputEventMouse:
		return
	var inside := arena.bounds.grow(-DemoTableArena.FLOOR_MARGIN)
	_pointer = (arena.make_input_local(event) as InputEventMouse).position.clamp(
		inside.position, inside.end
	)
	if event is InputEventMouseButton:
		_click(event as InputEventMouseButton)
	queue_redraw()


func _draw() -> void:
	if tool == Tool.NONE or not arena.info:
		return
	_draw_pin(arena.to_pixels(arena.info.spawn), "spawn", SPAWN_COLOR)
	for anchor in arena.info.anchors:
		if anchor != _dragged:
			_draw_pin(arena.to_pixels(arena.info.anchors[anchor]), anchor, ANCHOR_COLOR)
	if _dragged:
		_draw_pin(_pointer, _dragged, ANCHOR_COLOR)


func _click(event: InputEventMouseButton) -> void:
	var point := arena.to_units(_pointer).snappedf(SNAP)
	match [tool, event.button_index, event.pressed]:
		[Tool.SPAWN, MOUSE_BUTTON_LEFT, true]:
			spawn_placed.emit(point + Vector3.UP * arena.info.spawn.y)
		[Tool.ANCHOR, MOUSE_BUTTON_LEFT, true]:
			_dragged = _anchor_at_pointer() if _anchor_at_pointer() else _fresh_name()
			_picked_up_at = _pointer
		[Tool.ANCHOR, MOUSE_BUTTON_LEFT, false] when _dragged:
			var old: Vector3 = arena.info.anchors.get(_dragged, Vector3.ZERO)
			var has_moved := _pointer.distance_to(_picked_up_at) > DRAG_THRESHOLD
			if has_moved or not _dragged in arena.info.anchors:
				anchor_placed.emit(_dragged, point + Vector3.UP * old.y)
			_dragged = ""
		[Tool.ANCHOR, MOUSE_BUTTON_RIGHT, true] when _anchor_at_pointer():
			anchor_removed.emit(_anchor_at_pointer())


func _anchor_at_pointer() -> String:
	for anchor in arena.info.anchors:
		if arena.to_pixels(arena.info.anchors[anchor]).distance_to(_pointer) <= PICK_RADIUS:
			return anchor
	return ""


func _fresh_name() -> String:
	var number := 1
	while "anchor_%d" % number in arena.info.anchors:
		number += 1
	return "anchor_%d" % number


func _draw_pin(place: Vector2, label: String, color: Color) -> void:
	var font := ThemeDB.fallback_font
	var corner := place + Vector2(-150, 42)
	draw_circle(place, 16.0, color, false, 4.0, true)
	draw_circle(place, 5.0, color)
	draw_string_outline(font, corner, label, HORIZONTAL_ALIGNMENT_CENTER, 300, 20, 8, Color.BLACK)
	draw_string(font, corner, label, HORIZONTAL_ALIGNMENT_CENTER, 300, 20, color)
