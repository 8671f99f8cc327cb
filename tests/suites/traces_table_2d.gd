extends DemoTraceCase
## Traces of each boss of the demo's table, with its rig, in the 2D arena.

var arena_scene := preload("res://demo/room/table_arena.tscn")


func test_soot_wyvern():
	await check_table_boss(arena_scene, "soot_wyvern")


func test_cistern_dowager():
	await check_table_boss(arena_scene, "cistern_dowager")


func test_walking_beacon():
	await check_table_boss(arena_scene, "walking_beacon")


func test_auger_nine():
	await check_table_boss(arena_scene, "auger_nine")


func test_triptych():
	await check_table_boss(arena_scene, "triptych")


func test_paper_moth():
	await check_table_boss(arena_scene, "paper_moth")


func test_lapidary():
	await check_table_boss(arena_scene, "lapidary")


func test_ink_regent():
	await check_table_boss(arena_scene, "ink_regent")
