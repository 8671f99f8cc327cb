class_name Dummy
extends CharacterBody2D
## A player that stands still and notes the damage that it takes.

var hits: Array[float] = []
var on_hit := func() -> void: pass


func take_damage(amount: float) -> void:
	hits.append(amount)
	on_hit.call()
