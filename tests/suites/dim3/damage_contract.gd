extends "../damage_contract.gd"
## The damage contract tests, for a Boss3D.


func _init():
	is_3d = true
