class_name Dim3Case
extends AnyDimensionCase
## Builds 3D fights that attack on request.

var boss: Boss3D
var hero: Node


## A player that keeps whole hits.
class Hero:
	extends Node

	var hits: Array[BosskitHit] = []

	func receive_hit(hit: BosskitHit) -> void:
		hits.append(hit)


func _init() -> void:
	is_3d = true


## Clears the stage, and sets up a boss and a hero at `place`, in metres.
func stage(first_phase: BossPhase, place := Vector3(6, 0, 7), values := {}, parts := []) -> void:
	for child in get_children().filter(func(it: Node) -> bool: return it != ground):
		child.free()
	hero = with(add_player(0, Hero), {"position": place})
	var usual := {"phases": [first_phase], "auto_attack": false, "random_seed": 1}
	boss = add_boss(values.merged(usual), parts if parts else [with(art(), {"name": "Art"})])


## The same with one attack of `kind`, whose window is from 0.5 s to 1 s, and which has just begun.
func perform(kind: int, values := {}, place := Vector3(6, 0, 7)) -> void:
	var usual := {"kind": kind, "reach": 400, "windup_time": 0.5, "active_time": 0.5}
	stage(phase({"attacks": [attack(values.merged(usual))], "retreat": false}), place)
	boss.speed_multiplier = 1 if kind == AttackDef.KIND_CHARGE else 0
	boss.request_attack("swipe")


func add_block(block: AABB) -> StaticBody3D:
	var wall := StaticBody3D.new()
	var shape: BoxShape3D = with(BoxShape3D.new(), {"size": block.size})
	wall.add_child(with(CollisionShape3D.new(), {"shape": shape, "position": block.get_center()}))
	add_child(wall)
	return wall


func check_at(actual: Vector3, expected: Vector3, tolerance := 0.02) -> void:
	check(actual.distance_to(expected) <= tolerance, "expected %s, got %s" % [expected, actual])
