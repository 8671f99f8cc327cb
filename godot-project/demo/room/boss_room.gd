extends Node2D
## The boss room: pick a boss from a table, fight it, force its moves, and edit its anchors.

## Where on the screen the arena goes. The panel has the rest.
const VIEW := Rect2(0, 0, 960, 720)
const HINTS: Dictionary[DemoPlacer.Tool, String] = {
	DemoPlacer.Tool.NONE:
	"Move: WASD     Strike: J     Dodge: K     Again: R     Other boss: Q, E     Next room: Tab",
	DemoPlacer.Tool.ANCHOR: "Click to add an anchor, drag to move one, right-click to remove one",
	DemoPlacer.Tool.SPAWN: "Click where the boss starts",
}

var _is_stepping := false
## The boss's state when its latest phase began.
var _checkpoint := ""

@onready var _arena: DemoTableArena = $Arena
@onready var _placer: DemoPlacer = $Placer
@onready var _camera: Camera2D = $Camera
@onready var _table_file: DemoTableFile = $TableFile
@onready var _picker: OptionButton = %Picker
@onready var _boss_buttons: DemoBossButtons = %BossButtons
@onready var _timeline: DemoTimeline = %Timeline
@onready var _pause: Button = %Pause
@onready var _tools: Dictionary[DemoPlacer.Tool, Button] = {
	DemoPlacer.Tool.ANCHOR: %Anchors, DemoPlacer.Tool.SPAWN: %Spawn
}
@onready var _hud: DemoRoomHud = $Hud


func _ready() -> void:
	_table_file.open(DemoTableFile.first_path())


func _exit_tree() -> void:
	get_tree().paused = false


func _process(_delta: float) -> void:
	var is_editing := _placer.tool != DemoPlacer.Tool.NONE or _table_file.is_busy()
	get_tree().paused = (is_editing or _pause.button_pressed) and not _is_stepping
	if _arena.boss:
		var attack := _arena.boss.get_current_attack()
		(%State as Label).text = _arena.boss.get_state_name()
		(%Phase as Label).text = _arena.boss.phases[_arena.boss.get_phase_index()].display_name
		(%Attack as Label).text = attack.id if attack else &""


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"retry"):
		_start()
	elif event.is_action_pressed(&"retry_phase"):
		_retry_phase()
	elif event.is_action_pressed(&"pause"):
		_pause.button_pressed = not _pause.button_pressed
	elif event.is_action_pressed(&"step", true):
		_step()
	elif event.is_action_pressed(&"next_boss"):
		_pick(_picker.selected + 1)
	elif event.is_action_pressed(&"previous_boss"):
		_pick(_picker.selected - 1)


func _pick(index: int) -> void:
	if _picker.item_count > 0:
		_picker.select(posmod(index, _picker.item_count))
	_start()


func _start() -> void:
	var id := _boss_id()
	var notices := _table_file.table.get_errors() + _table_file.table.get_warnings()
	if _picker.selected >= 0 and _table_file.table.can_configure(id):
		_arena.start(_table_file.table, id)
		_apply_switches()
		_keep_checkpoint()
		_arena.boss.phase_changed.connect(_keep_checkpoint.unbind(1))
		_arena.boss.state_loaded.connect(_keep_checkpoint)
		notices += _arena.boss.get_problems()
	else:
		_arena.clear()
	_hud.show_fight(_arena, _table_file.table.get_errors())
	_boss_buttons.show_boss(_arena.boss, _arena.info)
	_timeline.boss = _arena.boss
	_frame(_arena.get_outline())
	_placer.queue_redraw()
	(%Fight as Control).visible = _arena.boss != null
	(%Note as Label).text = _arena.info.note if _arena.info else ""
	(%Notices as Label).text = "\n\n".join(notices)
	_show_file()


func _keep_checkpoint() -> void:
	_checkpoint = _arena.boss.save_state()


func _retry_phase() -> void:
	var checkpoint := _checkpoint
	_start()
	if _arena.boss:
		_arena.boss.load_state(checkpoint)


func _boss_id() -> String:
	return _picker.get_selected_metadata() if _picker.selected >= 0 else ""


func _frame(outline: Rect2) -> void:
	var fit := VIEW.size / outline.size
	_camera.zoom = Vector2.ONE * minf(fit.x, fit.y)
	_camera.position = outline.get_center() - VIEW.get_center() / _camera.zoom


## Lets exactly one physics tick pass. `physics_frame` is emitted before nodes are processed.
func _step() -> void:
	_pause.button_pressed = true
	if _is_stepping:
		return
	await get_tree().physics_frame
	_is_stepping = true
	get_tree().paused = false
	await get_tree().physics_frame
	_is_stepping = false
	get_tree().paused = true


func _apply_switches() -> void:
	if _arena.boss:
		_arena.boss.auto_attack = not (%Passive as Button).button_pressed
		_arena.hunter.is_immortal = (%Immortal as Button).button_pressed


func _show_file() -> void:
	var mark := " (edited)" if _table_file.is_edited() else ""
	(%File as Label).text = _table_file.path.get_file() + mark


func _select_tool(is_on: bool, tool: DemoPlacer.Tool) -> void:
	_placer.tool = tool if is_on else DemoPlacer.Tool.NONE
	for other in _tools:
		_tools[other].set_pressed_no_signal(other == _placer.tool)
	_hud.show_hint(HINTS[_placer.tool])


func _on_table_file_opened() -> void:
	_picker.clear()
	for id in _table_file.table.get_boss_ids():
		_picker.add_item(
			id.capitalize() + ("" if _table_file.table.can_configure(id) else " (has errors)")
		)
		_picker.set_item_metadata(-1, id)
	_select_tool(false, DemoPlacer.Tool.NONE)
	_pick(0)


func _on_table_file_exported(path: String) -> void:
	_hud.show_hint("Exported to " + path)
	_show_file()


func _on_table_file_export_failed(path: String) -> void:
	_hud.show_hint("Could not write %s. The edits are still here." % path)


func _on_placer_spawn_placed(point: Vector3) -> void:
	_table_file.table.set_spawn(_boss_id(), point)
	_start()


func _on_placer_anchor_placed(anchor: String, point: Vector3) -> void:
	_table_file.table.set_anchor(_boss_id(), anchor, point)
	_start()


func _on_placer_anchor_removed(anchor: String) -> void:
	if anchor in _arena.info.needed_anchors:
		_hud.show_hint("An attack names %s, so it stays" % anchor)
	else:
		_table_file.table.remove_anchor(_boss_id(), anchor)
		_start()
