extends EditorCase
## The scrubber's preview, and that looking at a scene leaves it alone.


func copy() -> Node:
	var layer := EditorInterface.get_editor_viewport_2d().get_node_or_null("BosskitPreview")
	return layer.get_child(0) if layer else null


func scrub(share: float) -> void:
	var scrubber: Control = part("Scrubber", panel())
	for is_down in [true, false]:
		await mouse(scrubber, scrubber.size * Vector2(share, 0.7), is_down)


## Everything that saving would write.
func contents(root: Node) -> String:
	var scene := PackedScene.new()
	scene.pack(root)
	ResourceSaver.save(scene, "user://contents.tscn", ResourceSaver.FLAG_BUNDLE_RESOURCES)
	var text := FileAccess.get_file_as_string("user://contents.tscn")
	return RegEx.create_from_string('(id=|Resource\\()"[^"]*"').sub(text, "", true)


func test_the_scrubber_poses_a_copy_whichever_way_it_goes():
	var boss := await create("Posed")
	var fist := func(): return copy().get_node("Art/Body/Fist").position
	await scrub(0.2)
	var drawn_back: Vector2 = fist.call()
	check(drawn_back.x < 10 and copy().get_node("Hitbox/Shape").disabled)
	await click(part("Scrubber", panel()), "Active")
	check(fist.call().x > 50 and not copy().get_node("Hitbox/Shape").disabled)
	check_eq(part("Readout", panel()).text, "swipe at 0.667 s, tick 40: active")
	await key(KEY_RIGHT)
	check("tick 41" in part("Readout", panel()).text)
	await scrub(0.2)
	check_eq(fist.call(), drawn_back)
	check_eq(boss.get_node("Art/Body/Fist").position, Vector2(36, 12))
	EditorInterface.edit_node(boss.get_node("Hitbox"))
	await frames()
	check_eq(copy(), null)


func test_saving_during_a_preview_writes_what_it_did_before():
	var boss := await create("Saved")
	var outsider := Node2D.new()
	boss.add_sibling(outsider)
	var clip: Animation = boss.get_node("AnimationPlayer").get_animation("swipe_windup")
	for track in [
		["Hitbox/Shape:shape:size", Vector2.ONE], ["%s:rotation" % outsider.get_path(), 1.0]
	]:
		var index := clip.add_track(Animation.TYPE_VALUE)
		clip.track_set_path(index, track[0])
		clip.track_insert_key(index, 0, track[1])
	await save()
	var before := checksums("res://bosses/saved")
	await scrub(0.2)
	check_eq(copy().get_node("Hitbox/Shape").shape.size, Vector2.ONE)
	await save()
	check(copy() != null)
	check_eq([checksums("res://bosses/saved"), outsider.rotation], [before, 0.0])
	outsider.free()


func test_every_attack_of_the_demo_previews_and_leaves_its_scene_alone():
	var scenes := ["res://demo/warden/warden.tscn", "res://demo/pack/clinker.tscn"]
	for boss in ["tollkeeper", "reed_marshal"]:
		scenes.append("res://demo/gallery/%s/%s.tscn" % [boss, boss])
	var table := "res://data/boss_arenas.json"
	var fields_2d := {"View": "Top-down", "Rigs": "res://demo/bosses", "Folder": "res://flat"}
	var fields_3d := {"View": "3D", "Rigs": "res://demo/space/models", "Folder": "res://deep"}
	for id in BosskitTable.from_file(table).get_boss_ids():
		for fields in (
			[fields_2d, fields_3d]
			if id in ["cistern_dowager", "paper_moth", "triptych"]
			else [fields_2d]
		):
			fields.merge({"Table": table, "Boss": id}, true)
			await press("Import", await fill("Import...", "Import Fight Table", fields))
			await frames(12)
			scenes.append("%s/%s/%s.tscn" % [fields.Folder, id, id])
			await after_test()
	for scene in scenes:
		var fighter := await open(scene)
		var before := contents(fighter)
		var attacks := []
		for phase in [fighter] if fighter is BosskitEnemy else fighter.phases:
			attacks += phase.attacks.filter(func(it): return not it in attacks)
		for attack in attacks:
			EditorInterface.edit_resource(attack)
			await frames()
			await scrub(0.9)
			await scrub(0.4)
			var readout: String = part("Readout", panel()).text
			check(copy() and readout.begins_with(attack.get_effective_id() + " at "), readout)
		check(contents(fighter) == before, scene + " changed")
		await after_test()


func test_opening_and_closing_each_demo_scene_logs_nothing_and_changes_no_file():
	var before := checksums("res://")
	var scenes := checksums("res://demo").keys().filter(func(it): return it.ends_with(".tscn"))
	check(scenes.size() > 20)
	for scene in scenes:
		EditorInterface.open_scene_from_path(scene)
		var root := EditorInterface.get_edited_scene_root()
		var opened := contents(root)
		await frames(70)
		check(contents(root) == opened, scene + " changed")
		EditorInterface.close_scene()
	check_eq(checksums("res://"), before)


func test_a_boss_neither_fights_nor_runs_its_hooks_in_the_editor():
	var boss := await open("res://tests/fixtures/edited_level.tscn", "Boss")
	await scrub(0.6)
	check(copy() != null)
	await frames(90)
	check_eq([boss.get_problems(), boss.position], [PackedStringArray(), Vector2.ZERO])
	check(not boss.get_node("Sprite2D").flip_h and not boss.get_node("Hitbox/Shape").disabled)
	check(boss.get_node("Hitbox").monitoring)
