extends "traces_table_2d.gd"
## The same bosses, in the 3D arena.


func _init():
	arena_scene = preload("res://demo/space/table_arena_3d.tscn")
