extends EditorCase
## Effects in the inspector and in the preview.


func test_a_new_effect_goes_on_the_active_beat_and_has_a_caption():
	var boss := await create("Authored")
	var swipe: AttackDef = boss.phases[0].attacks[0]
	EditorInterface.edit_resource(swipe)
	var dash := BosskitMove.new()
	swipe.effects = [null]
	swipe.effects = [dash]
	dash.duration = -1
	check_eq(dash.beat, BosskitMove.BEAT_ACTIVE)
	check_eq(dash.resource_name, "Move forward 64 px throughout active")
	dash.resource_name = "Mine"
	dash.distance = 10
	check_eq(dash.resource_name, "Mine")


func test_each_effect_has_an_icon():
	var plain := EditorInterface.get_editor_theme().get_icon("Object", "EditorIcons")
	var config := ConfigFile.new()
	config.load("res://addons/bosskit/bosskit.gdextension")
	var effects := Array(ClassDB.get_inheriters_from_class("Resource")).filter(
		func(type): return ClassDB.class_has_integer_constant(type, "BEAT_EACH_LOOP")
	)
	check_eq(effects.size(), 9)
	for type in effects:
		check_eq(load(config.get_value("icons", type)).get_size(), plain.get_size())


func test_the_preview_keeps_playing_a_pattern_as_its_numbers_change():
	var boss := await create("Patterned")
	var shards := BosskitEmit.new()
	shards.hazard = BosskitHazard.new()
	shards.hazard.speed = 0
	shards.hazard.harmless = true
	shards.hazard.life = 60
	var shell := BosskitEmit.new()
	shell.hazard = BosskitHazard.new()
	shell.hazard.life = 0
	shell.hazard.end_effects = [shards]
	boss.phases[0].attacks[0].effects = [shell]
	EditorInterface.edit_resource(boss.phases[0].attacks[0])
	await frames()
	await mouse(part("Play", panel()), Vector2(4, 4), true)
	await mouse(part("Play", panel()), Vector2(4, 4), false)
	EditorInterface.edit_resource(shards)
	shards.ring_radius = 40
	for count in [5, 9]:
		shards.count = count
		await frames()
		await frames()
		var preview := get_tree().root.find_child("BosskitPreview", true, false)
		check_eq(preview.get_child(0).get_hazard_count(), count)
		check(part("Play", panel()).button_pressed)


func test_the_preview_follows_root_motion():
	var boss := await open("res://demo/gallery/reed_marshal/reed_marshal.tscn")
	EditorInterface.edit_resource(boss.phases[0].attacks[0])
	await frames()
	var scrubber: Control = part("Scrubber", panel())
	var places := []
	for share in [0.02, 0.9]:
		for is_down in [true, false]:
			await mouse(scrubber, scrubber.size * Vector2(share, 0.7), is_down)
		var preview := get_tree().root.find_child("BosskitPreview", true, false)
		places.append(preview.find_child("Skeleton3D", true, false).global_position)
	check(places[0].distance_to(places[1]) > 1.0, str(places))
