extends "../setup_changes.gd"
## The setup_changes and re-entrancy tests, for a Boss3D.


func _init():
	is_deep = true
