extends "../change_costs.gd"
## The same tests, for a Boss3D.


func _init():
	is_3d = true
