class_name DemoRoomHud
extends CanvasLayer
## What lies over the arena: both health bars, a hint, and how the fight ended or why there is none.

@onready var _bars: Control = $Bars
@onready var _boss_bar: BosskitHealthBar = $Bars/BossBar
@onready var _hunter_bar: ProgressBar = $Bars/HunterBar
@onready var _title: Label = $Bars/Title
@onready var _hint: Label = $Hint
@onready var _banner: Label = $Banner
@onready var _errors: TextEdit = $Errors


## `errors` take the place of the fight if `pit` has none. It is a DemoPit or a DemoPit3D.
func show_fight(pit: Node, errors: PackedStringArray) -> void:
	_banner.text = ""
	_boss_bar.boss = pit.boss
	_bars.visible = pit.boss != null
	_errors.visible = pit.boss == null
	_errors.text = "\n\n".join(errors) if errors else "This table has no bosses."
	if not pit.boss:
		return
	_title.text = pit.sheet.id.capitalize()
	if pit.sheet.arena_label:
		_title.text += "  ·  " + pit.sheet.arena_label
	_hunter_bar.max_value = pit.hunter.max_health
	_hunter_bar.value = pit.hunter.health
	pit.hunter.health_changed.connect(_hunter_bar.set_value)
	pit.hunter.died.connect(_banner.set_text.bind("Defeat"))
	pit.boss.died.connect(_banner.set_text.bind("Victory"))


func show_hint(hint: String) -> void:
	_hint.text = hint
