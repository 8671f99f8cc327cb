class_name BenchCrowd
extends BenchScene
## A scene of fighters in rows, each with an animated rig.
##
## Its variant may be `sprite` or `tree` for another rig, `on_screen` for a view of every fighter,
## or `one_layer` for Godot's default collision layers.

const ROW_LENGTH := 20
## Pixels across an enemy, and across the rig as it is drawn.
const SIZE := 20.0
## Far enough that no enemy arrives before the run ends.
const FAR_AWAY := Vector2(-6000, 0)
const CHASING_RADIUS := 20000.0
const WIDE_VIEW := Transform2D(Vector2(0.02, 0), Vector2(0, 0.02), Vector2(200, 20))

var _fighters: Array[CharacterBody2D] = []
var _starts: PackedVector2Array = []


func _ready() -> void:
	if variant == "on_screen":
		get_viewport().canvas_transform = WIDE_VIEW


func start_counting() -> void:
	super()
	for fighter: CharacterBody2D in _fighters:
		_starts.append(fighter.position)


func count_work() -> Dictionary[String, int]:
	var pixels := 0.0
	for index: int in _fighters.size():
		pixels += _fighters[index].position.distance_to(_starts[index])
	return {"pixels walked": roundi(pixels), "rigs walking": _count_playing([&"walk"])}


## Counts the rigs that are playing one of `clips`.
func _count_playing(clips: Array[StringName]) -> int:
	var playing := 0
	for fighter: CharacterBody2D in _fighters:
		playing += int(BenchRig.is_playing(fighter.get_node(^"Rig"), clips))
	return playing


## The column and the row of a fighter.
func _cell(index: int) -> Vector2:
	return Vector2(index % ROW_LENGTH, floori(float(index) / ROW_LENGTH))


## A top-down enemy with the default settings.
func _enemy() -> CharacterBody2D:
	var enemy: CharacterBody2D = BosskitEnemy.new() if is_bosskit else _scripted_enemy()
	enemy.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	return enemy


func _scripted_enemy() -> PlainEnemy:
	return PlainEnemy.new()


## A top-down enemy that notices the player from far away.
func _chaser() -> CharacterBody2D:
	var chaser := _enemy()
	chaser.set(&"aggro_radius", CHASING_RADIUS)
	return chaser


func _add_fighter(fighter: CharacterBody2D, place: Vector2, size := SIZE) -> void:
	_equip(fighter, size)
	fighter.position = place
	_fighters.append(fighter)
	add_child(fighter)


func _equip(fighter: CharacterBody2D, size: float) -> void:
	var rig := BenchRig.make(variant)
	rig.scale *= size / SIZE
	fighter.add_child(rig)
	fighter.add_child(_disc(size / 2.0))
	fighter.collision_layer = WALL_LAYER if variant == "one_layer" else ENEMY_LAYER
	fighter.collision_mask = WALL_LAYER | ROCK_LAYER
	if has_rules:
		BenchRules.give_to(fighter)
