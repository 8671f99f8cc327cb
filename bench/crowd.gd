class_name BenchCrowd
extends BenchScene
## A scene of fighters in rows, each with an animated rig.

const RIG := preload("rig.tscn")
const ROW_LENGTH := 20
## Pixels across an enemy, and across the rig as it is drawn.
const SIZE := 20.0
## Far enough that no enemy arrives before the run ends.
const FAR_AWAY := Vector2(-6000, 0)
const CHASING_RADIUS := 20000.0

var _fighters: Array[CharacterBody2D] = []
var _starts: PackedVector2Array = []


func start_counting() -> void:
	super()
	for fighter: CharacterBody2D in _fighters:
		_starts.append(fighter.position)


func count_work() -> Dictionary[String, int]:
	var pixels := 0.0
	for index: int in _fighters.size():
		pixels += _fighters[index].position.distance_to(_starts[index])
	return {"pixels walked": roundi(pixels), "rigs walking": _count_playing([&"walk"])}


## Counts the rigs that are playing one of `clips`, each of which moves the arm off its rest pose.
func _count_playing(clips: Array[StringName]) -> int:
	var playing := 0
	for fighter: CharacterBody2D in _fighters:
		var animator: AnimationPlayer = fighter.get_node(^"Rig/AnimationPlayer")
		var arm: Node2D = fighter.get_node(^"Rig/Body/Arm")
		playing += int(StringName(animator.assigned_animation) in clips and arm.rotation != 0.0)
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
	var rig: Node2D = RIG.instantiate()
	rig.scale *= size / SIZE
	fighter.add_child(rig)
	fighter.add_child(_disc(size / 2.0))
	fighter.position = place
	fighter.collision_layer = ENEMY_LAYER
	fighter.collision_mask = WALL_LAYER | ROCK_LAYER
	if has_rules:
		BenchRules.give_to(fighter)
	_fighters.append(fighter)
	add_child(fighter)
