class_name BenchPlayer3D
extends CharacterBody3D
## Stands still and counts the hits that it takes.

var hits := 0


func take_damage(_amount: float) -> void:
	hits += 1
