extends Node
## A fighter's script whose hooks call back in.


func _modify_damage(_hit):
	call("heal", 0.1)


func _choose_attack(candidates):
	if randf() < 0.05:
		call("reset")
	return candidates.pick_random()
