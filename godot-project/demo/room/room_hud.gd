class_name DemoRoomHud
extends CanvasLayer
## The HUD over the arena: both health bars, a hint, and the fight's outcome or the table's errors.

@onready var _bars: Control = $Bars
@onready var _boss_bar: BosskitHealthBar = $Bars/BossBar
@onready var _hunter_bar: ProgressBar = $Bars/HunterBar
@onready var _title: Label = $Bars/Title
@onready var _hint: Label = $Hint
@onready var _banner: Label = $Banner
@onready var _errors: TextEdit = $Errors


## Shows the fight in `arena`, a DemoTableArena or DemoTableArena3D, or `errors` if it has no boss.
func show_fight(arena: Node, errors: PackedStringArray) -> void:
	_banner.text = ""
	_boss_bar.boss = arena.boss
	_bars.visible = arena.boss != null
	_errors.visible = arena.boss == null
	_errors.text = "\n\n".join(errors) if errors else "This table has no bosses."
	if not arena.boss:
		return
	_title.text = arena.info.id.capitalize()
	if arena.info.arena_label:
		_title.text += "  ·  " + arena.info.arena_label
	_hunter_bar.max_value = arena.hunter.max_health
	_hunter_bar.value = arena.hunter.health
	arena.hunter.health_changed.connect(_hunter_bar.set_value)
	arena.hunter.died.connect(_banner.set_text.bind("Defeat"))
	arena.boss.died.connect(_banner.set_text.bind("Victory"))


func show_hint(hint: String) -> void:
	_hint.text = hint
