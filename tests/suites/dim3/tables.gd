extends TestCase
## The demo's table, in 3D.

const ARENA := preload("res://demo/room/table_arena.tscn")
const ARENA_3D := preload("res://demo/space/table_arena_3d.tscn")

var table := BosskitTable.from_file(DemoTableFile.OWN_TABLE)


## A fight with a target that is only moved by `walk`, and that nothing bumps into or pushes.
func start(scene: PackedScene, id: String) -> Node:
	var arena := scene.instantiate()
	add_child(arena)
	arena.start(table, id)
	arena.hunter.set_physics_process(false)
	arena.hunter.is_immortal = true
	arena.boss.collision_mask = 1
	arena.boss.random_seed = 7
	return arena


func walk(arena: Node, tick: int) -> void:
	var place := Vector2(cos(tick / 170.0) * 9, sin(tick / 110.0) * 6)
	arena.hunter.position = place * 32 if arena is DemoTableArena else Vector3(place.x, 0, place.y)
	arena.hunter.moves = DemoMoves.new()
	if tick % 400 == 399:
		arena.boss.take_damage(arena.boss.max_health / 9)


func test_each_boss_makes_the_same_attacks_as_top_down():
	for id in table.get_boss_ids():
		var arenas := [start(ARENA, id), start(ARENA_3D, id)]
		var made := [[], []]
		for index in 2:
			arenas[index].boss.attack_started.connect(func(it): made[index].append(it.id))
		check_eq(arenas[1].boss.get_problems(), PackedStringArray())
		for tick in 3000:
			arenas.map(walk.bind(tick))
			await ticks(1)
		check(made[0].size() >= 6, "%s made only %s" % [id, made[0]])
		check_eq([id, made[1]], [id, made[0]])
		arenas.map(func(arena): arena.free())


func test_a_loaded_snapshot_carries_on_as_the_fight_did():
	for id in table.get_boss_ids():
		var courses := [[], []]
		var text := ""
		for run in 2:
			var arena := start(ARENA_3D, id)
			for tick in range(700 * run, 1300):
				walk(arena, tick)
				if tick == 700 and run == 0:
					text = arena.boss.save_state()
				elif tick == 700:
					await ticks(2)
					check_eq(arena.boss.load_state(text), OK)
				await ticks(1)
				if tick >= 700:
					courses[run].append(
						[arena.boss.get_state(), arena.boss.position, arena.boss.basis.z]
					)
			arena.free()
		var strays := func(tick):
			var pair := courses.map(func(it): return it[tick])
			return (
				pair[0][0] != pair[1][0]
				or [1, 2].any(func(it): return pair[0][it].distance_to(pair[1][it]) > 0.02)
			)
		check_eq([id, range(600).find_custom(strays)], [id, -1])


func test_a_2d_snapshot_is_refused():
	var text: String = start(ARENA, "paper_moth").boss.save_state()
	expect_log("Boss.load_state: ")
	check_eq(start(ARENA_3D, "paper_moth").boss.load_state(text), ERR_INVALID_DATA)


func test_the_kraken_has_its_four_tentacles_in_both_rooms():
	var boss_2d: Boss = start(ARENA, "cistern_dowager").boss
	var boss_3d: Boss3D = start(ARENA_3D, "cistern_dowager").boss
	var tips := {}
	for skeleton: Skeleton3D in boss_3d.find_children("*", "Skeleton3D", true, false):
		skeleton.skeleton_updated.connect(
			func(): tips[skeleton] = skeleton.get_bone_global_pose(skeleton.get_bone_count() - 1)
		)
	var parts := boss_2d.find_children("*", "BosskitPart", false, false)
	check_eq(parts.size(), 4)
	boss_2d.get_parent().hunter.position = boss_2d.position + Vector2(-100, 100)
	await seconds(4)
	# As modelled, each lies boss_2d along X.
	check_eq(
		tips.values().map(func(it): return absf(it.basis.x.x) < 0.95), [true, true, true, true]
	)
	var tip: Vector2 = parts[0].to_global(parts[0].get_node("Path").curve.get_point_position(3))
	check_near((tip - boss_2d.position).dot(boss_2d.get_facing()), 2.2 * 32, 0.1)


func test_the_room_opens_on_each_boss():
	var room: Node = load("res://demo/space/room_3d.tscn").instantiate()
	add_child(room)
	for id in table.get_boss_ids():
		await ticks(5)
		check_eq(room.get_node("Arena").info.id, id)
		var event := InputEventAction.new()
		event.action = &"next_boss"
		event.pressed = true
		get_viewport().push_input(event)
