extends "res://tests/suites/shortcuts/off_screen.gd"


func _init() -> void:
	is_3d = true
