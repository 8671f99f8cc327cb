extends StaticBody2D


func take_damage(_amount: float) -> void:
	pass
