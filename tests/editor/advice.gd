extends EditorCase
## Warnings, the audit and the help.

const PublicApi := preload("res://tests/suites/public_api.gd")


## Clicks the last link of this text among the notes.
func follow(link: String) -> void:
	var found := RegEx.create_from_string("   (Show|Apply|Open report)").search_all(notes())
	var index := found.map(func(it): return it.get_string(1)).rfind(link)
	check(index >= 0, "there is no link %s in: %s" % [link, notes()])
	part("Notes", panel()).meta_clicked.emit(index)
	await frames()


func audit() -> void:
	await press("Audit")
	await soon(func(): return "Open report" in notes())


## The object and the name of the field that is selected in the inspector, if that is on show.
func selected_field() -> Array:
	var inspector := EditorInterface.get_inspector()
	for row: EditorProperty in inspector.find_children("*", "EditorProperty", true, false):
		if row.is_selected() and row.is_visible_in_tree():
			return [row.get_edited_object(), row.get_edited_property()]
	return []


func test_warnings_follow_a_nested_edit_and_lead_to_the_field():
	var boss := await open("res://tests/fixtures/edited_level.tscn", "Boss")
	var refreshed := []
	var note := func(node): refreshed.append(node)
	get_tree().node_configuration_warning_changed.connect(note)
	boss.phases[0].attacks[0].reach = 500
	await frames()
	check(boss in refreshed and "reach is 500" in notes())
	await follow("Show")
	check_eq(selected_field(), [boss.phases[0].attacks[0], &"reach"])
	boss.get_node("Hitbox").collision_mask = 2
	await soon(func(): return "layers of Player" in notes())
	await follow("Show")
	check_eq(selected_field(), [boss.get_node("Hitbox"), &"collision_mask"])
	get_tree().node_configuration_warning_changed.disconnect(note)


func test_a_finding_leads_to_its_field_and_its_remedy_can_be_undone():
	var swipe := (await create("Unfair")).phases[0].attacks[0]
	swipe.id = "[b]swipe"
	swipe.windup_time = 0.1
	await audit()
	check("[b]swipe: unreactable" in notes(), notes())
	await follow("Show")
	check_eq(selected_field(), [swipe, &"windup_time"])
	await follow("Apply")
	check("(applied)" in notes() and "before your edits" in notes())
	await audit()
	check("No findings" in notes(), notes())
	await undo()
	check_eq(swipe.windup_time, 0.1)


func test_a_remedy_is_withdrawn_once_its_field_is_edited():
	var swipe: AttackDef = (await create("Mended")).phases[0].attacks[0]
	swipe.windup_time = 0.1
	await audit()
	swipe.windup_time = 0.6
	await frames()
	check("(edited since)" in notes() and not "Apply" in notes(), notes())


func test_each_attack_has_its_verdict_among_the_notes():
	var boss := await create("Scripted")
	var script: GDScript = GDScript.new()
	script.source_code = "@tool\nextends AttackDef\nfunc _strike(_boss): pass"
	script.reload()
	var scripted: AttackDef = script.new()
	scripted.id = "scripted"
	boss.phases[0].attacks = boss.phases[0].attacks + [scripted]
	await audit()
	check("scripted: not checked" in notes() and "Fair" in notes(), notes())
	check(not "No findings" in notes(), notes())


func test_a_tuning_changes_nothing_until_it_is_applied_and_can_be_undone():
	var boss := await create("Long")
	boss.set_meta("lab_options", {"health": 1000, "attack_damage": 2})
	var health := boss.max_health
	await press("Tune")
	var dialog: ConfirmationDialog = part("TuneDialog")
	part("WinRate", dialog).value = 0
	part("Seconds", dialog).value = 4
	await frames()
	dialog.get_ok_button().pressed.emit()
	await soon(func(): return "Apply" in notes())
	check_eq(boss.max_health, health)
	await follow("Apply")
	check(boss.max_health < health and "(applied)" in notes(), notes())
	await undo()
	check_eq(boss.max_health, health)


func test_the_editor_goes_on_during_an_audit_which_can_be_stopped():
	await create("Slow")
	ProjectSettings.set_setting("bosskit/lab/fights", 10_000_000)
	await press("Audit")
	await frames(30)
	check("The audit is running" in notes())
	await press("Stop (0%)")
	check("has no warnings" in notes())
	ProjectSettings.set_setting("bosskit/lab/fights", 200)


func test_the_player_is_a_project_setting_that_scripts_get_too():
	var boss := await create("Tuned")
	await press("Player")
	var player := EditorInterface.get_inspector().get_edited_object()
	player.reaction_time = 2.0
	var saved := FileAccess.get_file_as_string("res://project.godot")
	check("lab/reaction_time=2.0" in saved and not "lab/speed" in saved)
	check_eq(BosskitLab.audit_with(boss, {"fights": 0}).profile.reaction_time, 2.0)
	await audit()
	check("unreactable" in notes())
	player.reaction_time = -1.0
	await press("Audit")
	check("could not run" in notes() and "reaction_time is -1" in notes(), notes())
	player.reaction_time = player.property_get_revert("reaction_time")


func test_entries_show_their_names_and_enums_their_words():
	var boss := await create("Named")
	check_eq(boss.phases.map(func(it): return it.resource_name), ["Calm", "Angry"])
	var swipe := boss.phases[0].attacks[0]
	swipe.id = "jab"
	check_eq(swipe.resource_name, "jab")
	ResourceSaver.save(swipe)
	check(not "resource_name" in FileAccess.get_file_as_string(swipe.resource_path))
	var kind: Dictionary = swipe.get_property_list().filter(func(it): return it.name == "kind")[0]
	check("Beam Sweep:5" in kind.hint_string)


func test_every_class_has_an_icon_and_help_for_each_member():
	var manifest := ConfigFile.new()
	manifest.load("res://addons/bosskit/bosskit.gdextension")
	for type: String in PublicApi.CLASSES:
		check(load(manifest.get_value("icons", type)) is Texture2D, type)
		EditorInterface.get_script_editor().goto_help("class_name:" + type)
		await frames()
		var help := EditorInterface.get_script_editor().find_child(type, true, false)
		var page: String = (
			help.find_children("*", "RichTextLabel", false, false)[0].get_parsed_text()
		)
		check(type in page and not "[member" in page and not "[method" in page, type)
		var lacking := (
			RegEx.create_from_string(".*\\s*.*There is currently no description").search_all(page)
		)
		check_eq(lacking.map(func(it): return type + it.get_string()), [])
