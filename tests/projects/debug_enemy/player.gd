extends CharacterBody2D


func take_damage(_amount: float) -> void:
	print("The enemy hit.")
	get_tree().quit()
