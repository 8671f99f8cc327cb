extends DemoTraceCase
## Traces of each boss of the demo's table, with its rig, in the 3D pit.

const PIT := preload("res://demo/space/table_arena_3d.tscn")


func test_soot_wyvern():
	await check_pit(PIT, "soot_wyvern")


func test_cistern_dowager():
	await check_pit(PIT, "cistern_dowager")


func test_walking_beacon():
	await check_pit(PIT, "walking_beacon")


func test_auger_nine():
	await check_pit(PIT, "auger_nine")


func test_triptych():
	await check_pit(PIT, "triptych")


func test_paper_moth():
	await check_pit(PIT, "paper_moth")


func test_lapidary():
	await check_pit(PIT, "lapidary")


func test_ink_regent():
	await check_pit(PIT, "ink_regent")
