extends "../shortcuts/crowds.gd"
## The same tests, in 3D.


func _init() -> void:
	is_3d = true
