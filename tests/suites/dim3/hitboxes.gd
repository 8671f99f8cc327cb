extends "../hitboxes.gd"
## The hitbox tests, for a Boss3D.


func _init():
	is_3d = true
