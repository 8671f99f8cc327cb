extends DemoTraceCase
## Traces of each boss of the demo's table, with its rig, in the 3D arena.

const ARENA := preload("res://demo/space/table_arena_3d.tscn")


func test_soot_wyvern():
	await check_table_boss(ARENA, "soot_wyvern")


func test_cistern_dowager():
	await check_table_boss(ARENA, "cistern_dowager")


func test_walking_beacon():
	await check_table_boss(ARENA, "walking_beacon")


func test_auger_nine():
	await check_table_boss(ARENA, "auger_nine")


func test_triptych():
	await check_table_boss(ARENA, "triptych")


func test_paper_moth():
	await check_table_boss(ARENA, "paper_moth")


func test_lapidary():
	await check_table_boss(ARENA, "lapidary")


func test_ink_regent():
	await check_table_boss(ARENA, "ink_regent")
