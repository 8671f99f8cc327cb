extends ArenaCase
## BosskitTable, on fighters that a game has built itself.

const OURS := "res://data/boss_arenas.json"
const BITE := {"id": "bite", "clip": "atk", "max_range": 3, "hit_reach": 3, "damage_mult": 2}
const FOLDER := "user://tables"


func _ready() -> void:
	DirAccess.make_dir_absolute(FOLDER)


func after_test() -> void:
	var folder := DirAccess.open(FOLDER)
	folder.include_hidden = true
	for file in folder.get_files():
		folder.remove(file)


func table_of(bosses: Dictionary) -> BosskitTable:
	return BosskitTable.from_json(JSON.stringify({"schema_version": 2, "bosses": bosses}))


func stage_with(entry: Dictionary, view := VIEWS[1], parts := []) -> void:
	stage(view, phase(), 200, {"auto_attack": true})
	for part: Node in parts:
		boss.add_child(part)
	check_eq(table_of({"b": entry}).configure(boss, "b"), OK)


func write(called: String, text: String) -> String:
	var path := FOLDER.path_join(called)
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	return path


func test_a_boss_with_no_rig_fights_in_either_view():
	for view in VIEWS:
		stage_with({"stats": {"hp": 77}, "attacks": [BITE]}, view)
		check_eq([boss.health, boss.get_problems()], [77.0, PackedStringArray()])
		await until(boss, &"intro")
		check_eq(await until(boss, &"chase"), 48)
		await until(boss, &"windup")
		check_near(boss.get_beat_times()[0], 0.28)
		await boss.attack_finished
		await ticks(1)
		check_eq(
			[hero.hits.map(func(hit): return hit.damage), boss.get_state_name()],
			[[24.0], &"disengage"]
		)


func test_a_rig_times_the_attacks_through_its_tokens():
	var player := animation_player({"drake_atk": 2.0, "drake_wat": 1.0})
	stage_with({"attacks": [BITE]}, VIEWS[1], [marker(), player])
	check_eq([boss.get_problems(), boss.animation_death], [PackedStringArray(), &"death"])
	await until(boss, &"active")
	check_eq(player.assigned_animation, &"drake_atk")
	check_near(boss.get_attack_time(), 0.7, 0.02)
	check_near(boss.get_beat_times()[2], 0.8)
	await until(boss, &"disengage")
	check_eq([boss.get_beat_times().size(), boss.get_attack_time()], [0, 0.0])


func test_every_boss_of_ours_fights_with_no_rig_in_side_view():
	var table := BosskitTable.from_file(OURS)
	for id in table.get_boss_ids():
		stage(VIEWS[0], phase(), 200, {"auto_attack": true})
		table.configure(boss, id)
		await seconds(30)
		check(not hero.hits.is_empty(), id + " never hit")


func test_the_resources_are_ordinary_and_each_bosss_own():
	var table := BosskitTable.from_file(OURS)
	stage(VIEWS[1], phase())
	table.configure(boss, "paper_moth")
	boss.phases[0].attacks[0].damage = 99
	table.configure(boss, "paper_moth")
	var scene := PackedScene.new()
	scene.pack(boss)
	ResourceSaver.save(scene, FOLDER + "/moth.tscn")
	var copy: Boss = load(FOLDER + "/moth.tscn").instantiate()
	check_eq([copy.max_health, copy.anchors[&"north_east"]], [380.0, Vector2(352, -224)])
	check_eq(
		[copy.phases[0].attacks[0].damage, copy.phases[0].landing_attack.id], [11.0, &"pounce"]
	)
	copy.free()


func test_configuring_in_mid_fight_starts_afresh_even_from_a_signal():
	var table := BosskitTable.from_file(OURS)
	stage(VIEWS[1], phase(), 200, {"auto_attack": true})
	var started := record(boss.attack_started)
	var finished := record(boss.attack_finished)
	boss.health_changed.connect(func(_health, _most): table.get_boss_ids())
	for id in table.get_boss_ids():
		boss.attack_started.connect(func(_it): table.configure(boss, id), CONNECT_ONE_SHOT)
		await boss.attack_finished
		await ticks(3)
		check_eq(
			[boss.get_state_name(), boss.health, boss.get_phase_index()],
			[&"intro", boss.max_health, 0]
		)
		boss.take_damage(boss.max_health * 0.7)
	check_eq(started, finished.map(func(arguments): return arguments[0]))


func test_places_are_measured_from_the_arena_or_else_from_where_the_boss_starts():
	var anchors := [{"name": "pool", "pos": [5, 0, 5]}]
	var table := table_of(
		{
			"b":
			{
				"attacks": [BITE],
				"spawn_pos": [0, 0, -8],
				"anchors": anchors,
				"fsm": {"relocate_kind": "submerge"}
			}
		}
	)
	for has_arena in [true, false]:
		stage(VIEWS[1], phase(), 300, {"position": Vector2(1000, 0)})
		if has_arena:
			add_arena({}).position = Vector2(2000, 0)
		table.configure(boss, "b")
		check_eq(boss.position, Vector2(2000, -256) if has_arena else Vector2(1000, 0))
		boss.request_relocation()
		await until(boss, &"relocate")
		await until(boss, &"idle")
		check_near(boss.position.distance_to(Vector2(2160 if has_arena else 1160, 160)), 0, 1)


func test_a_marker_in_the_arena_comes_before_the_bosss_own_anchor():
	stage(VIEWS[1], phase({"relocation": BossPhase.RELOCATION_TELEPORT, "move_speed": 0}))
	boss.set("anchors", {"A": Vector2(500, 500)})
	add_arena({"A": Vector2(-200, 0)})
	for _turn in 4:
		boss.position = Vector2.ZERO
		boss.request_relocation()
		await seconds(1)
		check_eq([boss.position, boss.anchors.size()], [Vector2(-200, 0), 1])


func test_an_untargetable_flight_takes_no_damage():
	for is_safe in [true, false]:
		stage_with(
			{"attacks": [BITE], "fsm": {"flight_interval": 0.1, "relocate_untargetable": is_safe}}
		)
		await until(boss, &"relocate")
		check_eq(boss.take_damage(1), BosskitHit.IGNORED if is_safe else BosskitHit.LANDED)


func test_a_refusal_says_why_and_leaves_the_boss_untouched():
	var table := table_of({"bad": {"stats": {"hp": 0}}, "good": {"attacks": [BITE]}})
	stage(VIEWS[1], phase())
	boss.take_damage(1)
	var before := [boss.phases.duplicate(), boss.health]
	for text in [
		"bosses.bad.stats.hp: found 0", "the ids are: bad, good", "is null", "pixels_per_unit"
	]:
		expect_log(text)
	check_eq(table.configure(boss, "bad"), ERR_INVALID_DATA)
	check_eq(table.configure(boss, "ugly"), ERR_DOES_NOT_EXIST)
	check_eq(table.configure(null, "good"), ERR_INVALID_PARAMETER)
	table.pixels_per_unit = 0
	check_eq(table.configure(boss, "good"), ERR_INVALID_PARAMETER)
	check_eq([boss.phases, boss.health], before)
	table.pixels_per_unit = 16
	check_eq([table.can_configure("bad"), table.configure(boss, "good")], [false, OK])
	check_eq(boss.phases[0].move_speed, 64.0)


func test_a_typo_is_logged_once():
	var table := table_of({"b": {"attacks": [BITE], "stats": {"move_sped": 1}}})
	stage(VIEWS[1], phase())
	expect_log("Did you mean `move_speed`?")
	for _turn in 2:
		table.configure(boss, "b")
	check_eq(table.get_warnings().size(), 1)


func test_a_file_that_cannot_be_read_gives_a_table_that_says_so_and_saves_nothing():
	var kept := write("kept.json", "precious")
	var huge := write("huge.json", " ".repeat(9_000_000))
	for case in [
		["res://none.json", "file not found"], [FOLDER, "cannot be opened"], [huge, "8 MB"]
	]:
		var table := BosskitTable.from_file(case[0])
		check(table.get_errors()[0].begins_with(case[0]) and case[1] in table.get_errors()[0])
		expect_log(case[1])
		check_eq([table.save(kept), table.get_boss_ids().size()], [ERR_INVALID_DATA, 0])
	check_eq(FileAccess.get_file_as_string(kept), "precious")


func test_saving_gives_the_same_bytes_and_keeps_the_edits():
	var table := BosskitTable.from_file(OURS)
	var path := write("copy.json", "old")
	check_eq(table.save(path), OK)
	check_eq(FileAccess.get_file_as_bytes(path), FileAccess.get_file_as_bytes(OURS))
	check_eq(table.set_spawn("lapidary", Vector3(0.1, 0, 2)), OK)
	check_eq(table.set_anchor("lapidary", "é", Vector3.ONE), OK)
	check_eq(table.remove_anchor("paper_moth", "north_east"), OK)
	table.save(path)
	var bosses = JSON.parse_string(FileAccess.get_file_as_string(path)).bosses
	check_eq([bosses.lapidary.spawn_pos, bosses.lapidary.anchors[0].name], [[0.1, 0.0, 2.0], "é"])
	check_eq([bosses.paper_moth.anchors.size(), DirAccess.get_files_at(FOLDER).size()], [3, 1])


func test_a_reader_of_the_old_file_never_sees_half_of_the_new():
	var path := write("busy.json", "old and whole")
	var reader := FileAccess.open(path, FileAccess.READ)
	if BosskitTable.from_file(OURS).save(path) == OK:
		check(FileAccess.get_file_as_string(path).begins_with("{"))
	check_eq(reader.get_as_text(), "old and whole")


func test_a_save_that_fails_says_why():
	expect_log("cannot write user://tables/none/x.json")
	check_eq(BosskitTable.from_file(OURS).save(FOLDER + "/none/x.json"), ERR_FILE_BAD_PATH)
