extends HazardCase
## What scripts see of hazards.


func test_a_listeners_mark_follows_its_hazard_and_keeps_its_last_place():
	var test := func():
		await fire([emit({"speed": 200, "life": 1, "radius": 5, "growth": 10}, {"start": 0.1})])
		var shots := marks_of(BosskitMark.SHOT)
		var removed := record(boss.mark_removed)
		await at(0.6)
		var mark: BosskitMark = shots[0].mark
		check_near(measure(mark.position).distance_to(places()[0]), 0)
		check_near(mark.radius, units(10), units(0.2))
		check_near(mark.progress, 0.5, TICK)
		check(is_marked(shots, mark.position) and not mark in removed)
		await at(1.3)
		check_near(measure(mark.position).x, 200, 4)
		check(mark in removed and not mark.withdrawn and shots.size() == 1)
	await in_each_view(test)


func test_a_shot_keeps_its_mark_as_it_flies_past_one_who_dodges():
	await begin(View.TOP_DOWN)
	await fire([emit({}, {"start": 0.1})], 200)
	var shots := marks_of(BosskitMark.SHOT)
	hero.outcome = BosskitHit.DODGED
	await at(1.1)
	check_eq([hits.size(), shots.size()], [1, 1])
	check_near(places()[0].x, 384, 384 * TICK)


func test_each_sort_of_hazard_has_its_kind_of_mark():
	await begin(View.TOP_DOWN)
	var sorts := [
		[{}, BosskitMark.SHOT],
		[{"arc_height": 50}, BosskitMark.LOB],
		[{"speed": 0, "on_floor": true}, BosskitMark.TRAP],
		[{"speed": 0, "pierce": true}, BosskitMark.ZONE],
		[{"speed": 0, "thickness": 4}, BosskitMark.ZONE],
		[{"speed": 0, "length": 99}, BosskitMark.BEAM],
	]
	for sort in sorts:
		await fire([emit(sort[0].merged({"color": Color.CYAN}), {"start": 0.1})])
		var added := marks_of(sort[1])
		await at(0.3)
		var thickness: float = sort[0].get("thickness", 0)
		check_eq(
			added.map(func(it): return [it.mark.color, it.mark.thickness]),
			[[Color.CYAN, thickness]]
		)


func test_a_hazards_own_scene_follows_it_and_is_freed_with_it():
	var test := func():
		var scene := PackedScene.new()
		var art_node: Node = with(marker(), {"name": "Fireball"})
		scene.pack(art_node)
		art_node.free()
		await fire([emit({"life": 0.5, "scene": scene})])
		await at(0.3)
		var shown := boss.find_child("Fireball", true, false)
		check_near(where(shown).distance_to(places()[0]), 0)
		await at(0.6)
		check(not is_instance_valid(shown))
	await in_each_view(test)


func test_an_emit_can_leave_out_its_lanes():
	await begin(View.TOP_DOWN)
	for telegraph in [true, false]:
		await stage([standing([timeline([emit({}, {"beat": ACTIVE, "telegraph": telegraph})])])])
		var lanes := marks_of(BosskitMark.TELEGRAPH)
		await start("swipe")
		await finish()
		check_eq(lanes.size(), int(telegraph))


func test_the_art_of_a_scripts_hazard_lives_as_long_as_the_hazard():
	await begin(View.TOP_DOWN)
	await stage([standing([])], 3000)
	var later := emit({"texture": PlaceholderTexture2D.new()})
	var texture: WeakRef = weakref(later.hazard.texture)
	boss.run_effect(emit({"life": 1, "end_effects": [later]}))
	later = null
	await seconds(0.5)
	boss.run_effect(effect("Cue"))
	check(texture.get_ref() != null)
	boss.clear_hazards()
	boss.run_effect(effect("Cue"))
	check_eq(texture.get_ref(), null)
