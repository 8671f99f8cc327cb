extends "../taking_hits.gd"
## The damage tests, for a Boss3D.


func _init():
	is_3d = true
