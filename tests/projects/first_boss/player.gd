extends CharacterBody2D
## Hits back each time it is hit, in a project that keeps everything on the default layer.

@onready var _boss: Boss = $"../Boss"


func take_damage(_amount: int) -> void:
	_boss.take_damage(10)
	if _boss.get_state() == Boss.STATE_DEAD and _boss.get_phase_index() == 1:
		print("The boss is down.")
		get_tree().quit()
