class_name InputCase
extends TestCase
## A mouse and keys for the headless editor.

const PATIENCE_MSEC := 40_000


func frames(count := 4) -> void:
	for _frame in count:
		await get_tree().process_frame


## Waits for `holds`, which may depend on another thread or process.
func soon(holds: Callable, failure := "it never happened") -> void:
	var limit := Time.get_ticks_msec() + PATIENCE_MSEC
	while not holds.call() and Time.get_ticks_msec() < limit:
		OS.delay_msec(8)
		await frames(1)
	check(true if holds.call() else false, failure)


## The middle of the first place on `chart`, from the top, whose tooltip begins with `text`.
func spot(chart: Control, text: String) -> Vector2:
	for y in range(1, chart.size.y, 4):
		var row := range(chart.size.x).filter(
			func(x): return chart.get_tooltip(Vector2(x, y)).begins_with(text)
		)
		if row:
			return Vector2((row[0] + row[-1]) / 2.0, y + 2)
	return Vector2.INF


func mouse(control: Control, at: Vector2, is_down: Variant = null) -> void:
	var event: InputEventMouse = InputEventMouseMotion.new()
	if is_down != null:
		event = InputEventMouseButton.new()
		event.button_index = MOUSE_BUTTON_LEFT
		event.pressed = is_down
	event.position = control.global_position + at
	event.global_position = event.position
	get_tree().root.push_input(event)
	await frames()


func click(chart: Control, text: String) -> void:
	var at := spot(chart, text)
	check(at.is_finite(), "nothing says " + text)
	await mouse(chart, at, true)
	await mouse(chart, at, false)


## Takes the first handle of `field` and moves it by `pixels`, in two steps.
func drag(chart: Control, field: String, pixels: float, lets_go := true) -> void:
	var at := spot(chart, "Drag to set " + field)
	check(at.is_finite(), "there is no handle for " + field)
	await mouse(chart, at, true)
	await mouse(chart, at + Vector2(pixels / 2.0, 0))
	await mouse(chart, at + Vector2(pixels, 0))
	if lets_go:
		await mouse(chart, at + Vector2(pixels, 0), false)


func key(code: Key, with_control := false, with_shift := false) -> void:
	for is_down in [true, false]:
		var event := InputEventKey.new()
		event.keycode = code
		event.command_or_control_autoremap = with_control
		event.shift_pressed = with_shift
		event.pressed = is_down
		get_tree().root.push_input(event)
	await frames()
