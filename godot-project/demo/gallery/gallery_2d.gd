extends Node2D
## Top-down bosses that are built from resources alone. None of them has a script.

const HUNTER := preload("res://demo/player/hunter.tscn")
const HUNTER_HEALTH := 60
const HUNTER_START := Vector2(0, 200)
const BOSS_START := Vector2(0, -150)

@export var bosses: Array[PackedScene] = []

var boss: Boss
var hunter: DemoHunter

var _index := 0

@onready var _camera: Camera2D = $Camera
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
			remove_child(fighter)
			fighter.queue_free()
	_index = posmod(index, bosses.size())
	hunter = HUNTER.instantiate()
	hunter.max_health = HUNTER_HEALTH
	hunter.position = HUNTER_START
	hunter.health_changed.connect(_hunter_bar.set_value)
	add_child(hunter)
	boss = bosses[_index].instantiate()
	boss.position = BOSS_START
	boss.cued.connect(_on_cued)
	boss.phase_changed.connect(_on_phase_changed)
	add_child(boss)
	_boss_bar.boss_path = boss.get_path()
	_hunter_bar.max_value = HUNTER_HEALTH
	_hunter_bar.value = HUNTER_HEALTH


func _on_phase_changed(index: int) -> void:
	_title.text = "The %s: %s" % [boss.name.capitalize(), boss.phases[index].display_name]


func _on_cued(cue: StringName) -> void:
	if cue == &"shake":
		var shake := create_tween().set_trans(Tween.TRANS_ELASTIC).set_ease(Tween.EASE_OUT)
		shake.tween_property(_camera, ^"offset:y", 0.0, 0.5).from(12.0)
