class_name DemoTimeline
extends Control
## Draws the beats of the current attack, above a strip of the boss's recent states.

const BEATS: Array[StringName] = [&"windup", &"active", &"recover"]
const COLORS: Dictionary[StringName, Color] = {
	&"windup": Color("e8a83a"),
	&"active": Color("e0485a"),
	&"recover": Color("4a90e2"),
	&"punish": Color("4fd08a"),
	&"stagger": Color("4fd08a"),
	&"relocate": Color("b98cf0"),
	&"phase_shift": Color("fff4dc"),
	&"chase": Color("77719f"),
}
const IDLE_COLOR := Color("453e68")
const TEXT := Color("fff4dc")
const FONT_SIZE := 13
const BAR := Rect2(0, 2, 1, 16)
const STRIP := Rect2(0, 46, 1, 9)
## How many ticks of history the strip shows.
const HISTORY_TICKS := 600

var boss: Boss:
	set(value):
		boss = value
		_states.clear()
		_beats.clear()
		queue_redraw()

var _states: Array[StringName] = []
## The beat times of the last attack, which stay visible until the next one.
var _beats: PackedFloat64Array = []


func _physics_process(_delta: float) -> void:
	if boss:
		_states.append(boss.get_state_name())
		if _states.size() > HISTORY_TICKS:
			_states.pop_front()
		if boss.get_current_attack():
			_beats = boss.get_beat_times()
		queue_redraw()


func _draw() -> void:
	_draw_span(BAR, 0.0, 1.0, IDLE_COLOR)
	_draw_span(STRIP, 0.0, 1.0, IDLE_COLOR.darkened(0.4))
	for tick in _states.size():
		var from := float(HISTORY_TICKS - _states.size() + tick) / HISTORY_TICKS
		_draw_span(STRIP, from, from + 1.0 / HISTORY_TICKS, COLORS.get(_states[tick], IDLE_COLOR))
	if _beats:
		_draw_beats(boss.get_current_attack() != null)


func _draw_beats(is_live: bool) -> void:
	var total := maxf(_beats[0] + _beats[1] + _beats[2], 0.001)
	var from := 0.0
	for beat in BEATS.size():
		var color := COLORS[BEATS[beat]]
		_draw_span(
			BAR, from, from + _beats[beat] / total, color if is_live else color.darkened(0.5)
		)
		from += _beats[beat] / total
		var label := "%s %.2f" % [BEATS[beat], _beats[beat]]
		var side := beat as HorizontalAlignment
		draw_string(get_theme_default_font(), Vector2(0, 35), label, side, size.x, FONT_SIZE, color)
	if is_live:
		var now := size.x * boss.get_attack_time() / total
		draw_line(Vector2(now, 0), Vector2(now, BAR.end.y + 2.0), TEXT, 3.0)


func _draw_span(row: Rect2, from: float, to: float, color: Color) -> void:
	draw_rect(Rect2(from * size.x, row.position.y, (to - from) * size.x, row.size.y), color)
