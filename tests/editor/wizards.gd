extends EditorCase
## "Create Boss" and "Import Fight Table".

const TABLE := "res://data/boss_arenas.json"


func ask_to_import(fields: Dictionary) -> ConfirmationDialog:
	var usual := {"Table": TABLE, "Rigs": "", "Folder": "res://bosses"}
	return await fill("Import...", "Import Fight Table", usual.merged(fields, true))


func import(fields: Dictionary) -> Boss:
	await press("Import", await ask_to_import(fields))
	await frames(12)
	return EditorInterface.get_edited_scene_root()


func write(path: String, text: String) -> String:
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	return path


func test_a_new_boss_has_a_rig_a_hitbox_two_phase_files_and_nothing_to_fix():
	for view in ["Side view", "Top-down"]:
		var boss := await create("Ogre " + view, view)
		var folder := boss.scene_file_path.get_base_dir()
		check_eq(boss.motion_mode == CharacterBody2D.MOTION_MODE_FLOATING, view == "Top-down")
		check_eq(
			boss.phases.map(func(it): return it.resource_path),
			[folder + "/phases/calm.tres", folder + "/phases/angry.tres"]
		)
		check_eq(boss.phases[0].attacks[0], boss.phases[1].attacks[0])
		check(boss.has_node("AnimationPlayer") and boss.has_node("Hitbox/Shape"))
		check_eq(boss.get_problems(), PackedStringArray())
		check_eq(BosskitLab.audit_with(boss, {"fights": 0}).findings, [])
		check(not "addons" in FileAccess.get_file_as_string(boss.scene_file_path))
		check(panel().is_visible_in_tree())


func test_a_new_boss_suits_the_viewport():
	var height := "display/window/size/viewport_height"
	var usual: int = ProjectSettings.get_setting(height)
	for pair in [[180, 0.25], [360, 0.5], [648, 1.0], [1080, 1.5]]:
		ProjectSettings.set_setting(height, pair[0])
		var boss := await create("Ogre %d" % pair[0], "Side view")
		check_eq([boss.distance_scale, boss.get_node("Art").scale.y], [pair[1], pair[1]])
		check_eq(boss.get_node("Shape").shape.radius, 32 * pair[1])
		check_eq(boss.get_node("Hitbox/Shape").shape.size.x, 80 * pair[1])
		check_eq(boss.get_problems(), PackedStringArray())
		check_eq(BosskitLab.audit_with(boss, {"fights": 0}).findings, [])
		var trial: Node = load(boss.scene_file_path.replace(".tscn", "_trial.tscn")).instantiate()
		check_eq(trial.bounds.size.x, 1040 * pair[1])
		check_eq(trial.get_node("Floor").position.y, 32 * pair[1])
		trial.free()
	ProjectSettings.set_setting(height, usual)


func test_two_new_bosses_share_nothing():
	var first := await create("First")
	first.phases[0].attacks[0].damage = 9
	first.get_node("Shape").shape.radius = 9
	var second := await create("Second")
	check_eq(
		[second.phases[0].attacks[0].damage, second.get_node("Shape").shape.radius], [1.0, 32.0]
	)


func test_what_cannot_be_made_says_why():
	for case in [
		[{"Name": " "}, "Give it a name"],
		[{"Name": "Imp", "Folder": "/tmp"}, "Choose a folder in the project"],
		[{"Folder": "res://../up"}, "Choose a folder in the project"],
		[{"Folder": "res://.godot"}, "Choose a folder in the project"],
		[{"Folder": "res://a\u0007b"}, "Windows cannot store"],
		[{"Folder": "res://what?"}, "Windows cannot store"],
		[{"Folder": "res://Aux/bosses"}, 'Windows cannot store a folder called "Aux"'],
		[{"Folder": "res://com1 .old"}, "Windows cannot store"],
		[{"Folder": "res://LPT²"}, "Windows cannot store"],
		[{"Folder": "res://old./bosses"}, "Windows cannot store"],
		[{"Folder": "res://" + "a".repeat(256)}, "Windows cannot store"],
		[{"Folder": "res://Demo"}, 'Windows cannot tell "Demo" from the folder "demo"'],
	]:
		var dialog := await fill("Create...", "Create Boss", case[0])
		check(dialog.get_ok_button().disabled and case[1] in part("Verdict", dialog).text, case[1])
		dialog.hide()
	var faulty := '{"schema_version": 2, "bosses": {"imp": {"attacks": [{"id": 3}]}}}'
	for case in [
		[{"Table": "res://none.json"}, "file not found"],
		[{"Table": write("res://faulty.json", faulty)}, "bosses.imp.attacks[0]"],
		[{"Rigs": "res://none"}, "There is no folder res://none"],
	]:
		var dialog := await ask_to_import(case[0])
		var verdict: String = part("Verdict", dialog).text
		check(dialog.get_ok_button().disabled and case[1] in verdict, verdict)
		dialog.hide()


func test_nothing_is_replaced_without_leave_and_then_what_is_open_follows():
	var swipe := (await create("Twice")).phases[0].attacks[0]
	swipe.damage = 7
	ResourceSaver.save(swipe)
	var before := checksums("res://bosses/twice")
	await create("Twice", "Top-down")
	var question: ConfirmationDialog = part("Question", part("Create Boss"))
	check(question.visible and swipe.resource_path in question.dialog_text)
	await press("Cancel", question)
	check_eq(checksums("res://bosses/twice"), before)
	await press("Create", part("Create Boss"))
	await press("Replace", question)
	await frames(12)
	check_eq([swipe.damage, on_disk(swipe.resource_path).damage], [1.0, 1.0])
	var boss: Boss = EditorInterface.get_edited_scene_root()
	check_eq([boss.motion_mode, boss.phases[0].attacks[0]], [boss.MOTION_MODE_FLOATING, swipe])


func test_each_imported_boss_fights_as_its_table_does():
	var table := BosskitTable.from_file(TABLE)
	for id in table.get_boss_ids():
		var boss := await import({"Boss": id, "Rigs": "res://demo/bosses"})
		check_eq(boss.scene_file_path, "res://bosses/%s/%s.tscn" % [id, id])
		check_eq(boss.get_problems(), PackedStringArray())
		for phase in boss.phases:
			check(
				([phase] + phase.attacks).all(func(it): return it.resource_path.ends_with(".tres"))
			)
		for model in table.get_model_ids(id):
			check_eq(boss.get_node(model).scene_file_path, "res://demo/bosses/%s.tscn" % model)
		var stored := BosskitLab.audit_with(boss, {"fights": 2})
		table.configure(boss, id)
		check_eq(stored, BosskitLab.audit_with(boss, {"fights": 2}))
		await after_test()


func test_a_boss_with_forms_and_no_rigs_gets_stand_ins():
	var boss := await import({"Boss": "triptych", "Folder": "res://bare"})
	check_eq(boss.get_problems(), PackedStringArray())
	for phase in boss.phases:
		check(boss.get_node(phase.form_path).get_child_count() > 0)


func test_ids_that_no_file_could_have_stay_as_they_are():
	var ids := ["../up", "Up", "up", "?"]
	var attacks := ids.map(func(id): return {"id": id, "clip": "claw"})
	var table := {"schema_version": 2, "bosses": {"a/b: c": {"attacks": attacks}}}
	var boss := await import({"Table": write("res://odd.json", JSON.stringify(table))})
	check_eq(boss.phases[0].attacks.map(func(it): return String(it.id)), ids)
	check_eq(
		Array(DirAccess.get_files_at("res://bosses/a_b_c/attacks")),
		["attack.tres", "up.tres", "up_2.tres", "up_3.tres"]
	)


func test_a_name_that_windows_keeps_for_a_device_is_avoided():
	for called: String in ["con", "AUX", "Nul", "prn.", "com¹"]:
		var dialog := await fill("Create...", "Create Boss", {"Name": called, "Folder": "res://"})
		var verdict: String = part("Verdict", dialog).text
		var stem := called.to_lower().trim_suffix(".") + "_boss"
		check("res://%s/%s.tscn" % [stem, stem] in verdict and "Windows" in verdict, verdict)
		dialog.hide()
	var ids := ["aux", "console", "x".repeat(300)]
	var attacks := ids.map(func(id): return {"id": id, "clip": "claw"})
	var bosses := {"con": {"attacks": attacks, "phases": [{"id": "nul"}]}}
	var table := JSON.stringify({"schema_version": 2, "bosses": bosses})
	var boss := await import({"Table": write("res://devices.json", table)})
	check_eq(boss.phases[0].attacks.map(func(it): return String(it.id)), ids)
	check_eq(boss.phases[0].resource_path, "res://bosses/con_boss/phases/nul_phase.tres")
	check_eq(
		Array(DirAccess.get_files_at("res://bosses/con_boss/attacks")),
		["aux_attack.tres", "console.tres", "x".repeat(48) + ".tres"]
	)


func test_a_write_that_fails_half_way_names_the_cause_and_changes_nothing():
	var swipe := (await create("Blocked")).phases[0].attacks[0]
	swipe.damage = 7
	ResourceSaver.save(swipe)
	await after_test()
	var folder := "res://bosses/blocked/"
	for file: String in ["attacks/slam.tres", "phases/calm.tres", "phases/angry.tres", "phases"]:
		DirAccess.remove_absolute(folder + file)
	write(folder + "phases", "A file in the way of the folder")
	var before := checksums(folder)
	var dialog := await fill("Create...", "Create Boss", {"Name": "Blocked"})
	await press("Create", dialog)
	await press("Replace", part("Question", dialog))
	var verdict: String = part("Verdict", dialog).text
	check("phases/calm.tres" in verdict and "exists" in verdict, verdict)
	check_eq([checksums(folder), swipe.damage], [before, 7.0])
	DirAccess.remove_absolute(folder + "phases")
	await press("Create", dialog)
	await press("Replace", part("Question", dialog))
	await frames(12)
	check_eq([dialog.visible, swipe.damage], [false, 1.0])


func test_an_open_and_selected_boss_can_be_replaced_again_and_again():
	var boss := await create("Again")
	for _time in 8:
		await create("Again")
		await press("Replace", part("Question", part("Create Boss")))
		await frames(12)
		check(not is_instance_valid(boss))
		boss = EditorInterface.get_selection().get_selected_nodes()[0]
