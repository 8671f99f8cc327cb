extends "../lifetime.gd"
## The lifetime and re-entrancy tests, for a Boss3D.


func _init():
	is_3d = true
