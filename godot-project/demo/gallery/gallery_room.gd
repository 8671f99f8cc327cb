class_name DemoGalleryRoom
extends Node
## What the gallery's rooms share: one fight at a time, the keys that pick it, and the bars.
##
## A boss may list the meters to show in its metadata `shown_meters`, and the damage of the hunter's
## strike in `strike_damage`.

const METER_BAR := preload("res://demo/gallery/meter_bar.tscn")

## Each is a boss, or a scene that holds one or more.
@export var bosses: Array[PackedScene] = []

## The root of the scene that is being fought, and its first boss.
var fight: Node
var boss: Node
var hunter: Node

var _index := 0

@onready var _title: Label = $Hud/Title
@onready var _hunter_bar: ProgressBar = $Hud/HunterBar
@onready var _boss_bar: BosskitHealthBar = $Hud/BossBar
@onready var _meter_bars: Container = $Hud/Meters


func _ready() -> void:
	start(0)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"retry"):
		start(_index)
	elif event.is_action_pressed(&"next_boss"):
		start(_index + 1)
	elif event.is_action_pressed(&"previous_boss"):
		start(_index - 1)
	elif event.is_action_pressed(&"item") and hunter.get(&"health") > 0:
		use_item()


## Starts a fresh fight with one of [member bosses].
func start(index: int) -> void:
	for node: Node in [fight, hunter]:
		if node:
			node.get_parent().remove_child(node)
			node.queue_free()
	_index = posmod(index, bosses.size())
	fight = bosses[_index].instantiate()
	var fighters := ([fight] + fight.find_children("*")).filter(_is_a_boss)
	boss = fighters[0]
	_title.text = "The " + (boss if fighters.size() == 1 else fight).name.capitalize()
	for fighter: Node in fighters:
		fighter.connect(&"cued", _on_cued)
	if fighters.size() == 1 and boss is Boss:
		boss.connect(&"phase_changed", _show_phase)
	_add_fighters()
	_boss_bar.boss = boss if fighters.size() == 1 else fight.get_node(^"Encounter")
	_show_meters()
	_hunter_bar.max_value = hunter.get(&"max_health")
	_hunter_bar.value = _hunter_bar.max_value
	hunter.connect(&"health_changed", _hunter_bar.set_value)


## Uses whatever the hunter carries in this room.
func use_item() -> void:
	pass


## Makes the [member hunter], and adds it and the [member fight] to the room.
func _add_fighters() -> void:
	pass


## Moves the camera back to rest from a jolt, with [param tween].
func _shake(_tween: Tween) -> void:
	pass


func _is_a_boss(node: Node) -> bool:
	return node is Boss or node is Boss3D


## Raises a flag of the boss, if it has one by that name.
func _tell_boss(id: StringName) -> void:
	for meter: BosskitMeter in boss.get(&"meters"):
		if meter.id == id:
			boss.call(&"set_meter", id, 1.0)


func _hit_boss(damage: float, tag: String) -> void:
	var hit := BosskitHit.new()
	hit.damage = damage
	hit.source = hunter
	hit.tags = [tag]
	boss.call(&"receive_hit", hit)


func _show_meters() -> void:
	for old: Node in _meter_bars.get_children():
		old.free()
	for id: String in boss.get_meta(&"shown_meters", PackedStringArray()):
		var bar: BosskitHealthBar = METER_BAR.instantiate()
		bar.boss = boss
		bar.meter = id
		(bar.get_node(^"Name") as Label).text = id.capitalize()
		_meter_bars.add_child(bar)


func _show_phase(index: int) -> void:
	var phase: BossPhase = boss.get(&"phases")[index]
	_title.text = "The %s: %s" % [boss.name.capitalize(), phase.display_name]


func _on_cued(cue: StringName) -> void:
	if cue == &"shake":
		_shake(create_tween().set_trans(Tween.TRANS_ELASTIC).set_ease(Tween.EASE_OUT))
	elif cue == &"bonus":
		_title.text = "Bonus!"
