class_name DemoHud
extends CanvasLayer
## The player's hearts, the boss's health bar and the banner text.

const LOST_HEART := Color(0.3, 0.25, 0.4, 0.8)

var _fade: Tween

@onready var boss_bar: BosskitHealthBar = $BossBar
@onready var _hearts: HBoxContainer = $Hearts
@onready var _phase_name: Label = $PhaseName
@onready var _banner: Label = $Banner
@onready var _retry: Label = $Retry


func show_hearts(health: int) -> void:
	for heart: TextureRect in _hearts.get_children():
		heart.modulate = Color.WHITE if heart.get_index() < health else LOST_HEART


func show_phase(title: String) -> void:
	_phase_name.text = title
	_show_banner(title)
	_fade.tween_property(_banner, ^"modulate:a", 0.0, 0.6).set_delay(1.1)


func show_count(left: int) -> void:
	_phase_name.text = "%d left" % left


func show_outcome(title: String, hint: String) -> void:
	_show_banner(title)
	_retry.text = hint
	_retry.show()


func _show_banner(title: String) -> void:
	if _fade:
		_fade.kill()
	_banner.text = title
	_fade = create_tween()
	_fade.tween_property(_banner, ^"modulate:a", 1.0, 0.25)
