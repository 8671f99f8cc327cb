extends "../freeing.gd"
## The freeing and re-entrancy tests, for a Boss3D.


func _init():
	is_deep = true
