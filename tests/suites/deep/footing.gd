extends "../footing.gd"
## The footing and re-entrancy tests, for a Boss3D.


func _init():
	is_deep = true
