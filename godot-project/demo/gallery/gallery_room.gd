class_name DemoGalleryRoom
extends Node
## What the gallery's rooms share: one fight at a time, the keys that pick it, and the health bars.

@export var bosses: Array[PackedScene] = []

var boss: Node
var hunter: Node

var _index := 0

@onready var _title: Label = $Hud/Title
@onready var _hunter_bar: ProgressBar = $Hud/HunterBar
@onready var _boss_bar: BosskitHealthBar = $Hud/BossBar


func _ready() -> void:
	start(0)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"retry"):
		start(_index)
	elif event.is_action_pressed(&"next_boss"):
		start(_index + 1)
	elif event.is_action_pressed(&"previous_boss"):
		start(_index - 1)


## Starts a fresh fight with one of [member bosses].
func start(index: int) -> void:
	for fighter: Node in [boss, hunter]:
		if fighter:
			fighter.get_parent().remove_child(fighter)
			fighter.queue_free()
	_index = posmod(index, bosses.size())
	boss = bosses[_index].instantiate()
	boss.connect(&"cued", _on_cued)
	_add_fighters()
	_boss_bar.boss_path = boss.get_path()
	_hunter_bar.max_value = hunter.get(&"max_health")
	_hunter_bar.value = _hunter_bar.max_value
	hunter.connect(&"health_changed", _hunter_bar.set_value)


## Makes the [member hunter], and adds it and the [member boss] to the room.
func _add_fighters() -> void:
	pass


## Moves the camera back to rest from a jolt, with [param tween].
func _shake(_tween: Tween) -> void:
	pass


func _show_phase(index: int) -> void:
	var phase: BossPhase = boss.get(&"phases")[index]
	_title.text = "The %s: %s" % [boss.name.capitalize(), phase.display_name]


func _on_cued(cue: StringName) -> void:
	if cue == &"shake":
		_shake(create_tween().set_trans(Tween.TRANS_ELASTIC).set_ease(Tween.EASE_OUT))
