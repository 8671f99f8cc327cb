class_name BenchPlayer
extends CharacterBody2D
## Stands still and counts the hits that it takes.

var hits := 0


func take_damage(_amount: float) -> void:
	hits += 1
