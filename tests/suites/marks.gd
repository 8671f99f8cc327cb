extends ArenaCase
## Marks as signals and scenes, and the decoys that stand behind some.

const STAND_IN := "extends Node2D\nvar last\nfunc _show_mark(mark): last = mark"


func stand_in() -> PackedScene:
	var script: GDScript = with(GDScript.new(), {"source_code": STAND_IN})
	script.reload()
	var node: Node2D = script.new()
	node.add_to_group("stand_ins", true)
	var scene := PackedScene.new()
	scene.pack(node)
	node.free()
	return scene


func decoys() -> Array:
	var found := boss.find_children("*", "BosskitDecoy", true, false)
	return found.filter(func(it): return not it.is_queued_for_deletion())


func test_a_telegraph_fills_up_and_goes_as_the_hit_lands():
	perform(VIEWS[1], AttackDef.KIND_AOE_BURST)
	var marks := watch(BosskitMark.TELEGRAPH)
	var impacts := watch(BosskitMark.IMPACT)
	await ticks(15)
	check_near(marks[0].progress, 0.5)
	check_eq([marks[0].radius, marks[0].attack], [400.0, boss.get_current_attack()])
	await ticks(15)
	check_eq([marks.size(), impacts.size(), hero.hits.size()], [0, 1, 1])


func test_a_scene_follows_each_shot_and_goes_with_it():
	perform(
		VIEWS[1],
		AttackDef.KIND_PROJECTILE,
		{"effect_scene": stand_in(), "split": 3, "shot_life": 1},
		-3000
	)
	await seconds(1)
	var shots := get_tree().get_nodes_in_group("stand_ins")
	check_eq([shots.size(), shots[1].last.kind], [3, BosskitMark.SHOT])
	check_near(shots[1].global_position.x, -192, 0.1)
	check_near(absf(shots[1].global_rotation), PI)
	await seconds(0.6)
	check_eq(get_tree().get_nodes_in_group("stand_ins"), [])


func test_each_other_kind_of_mark_takes_a_scene():
	var values := {
		"telegraph_scene": stand_in(), "impact_scene": stand_in(), "gem_scene": stand_in()
	}
	var attacks := [
		attack(values.merged({"kind": AttackDef.KIND_AOE_BURST})),
		attack(values.merged({"id": "other"}))
	]
	var caster := phase(
		{"attacks": attacks, "selector": BossPhase.SELECTOR_GEMS, "hover_height": 20}
	)
	stage(VIEWS[1], caster, 300, {"shadow_scene": stand_in(), "draw_marks": false})
	boss.request_attack("swipe")
	var seen := {}
	for _tick in 40:
		await ticks(1)
		for node in get_tree().get_nodes_in_group("stand_ins"):
			seen[node.last.kind] = true
	check(
		seen.has_all(
			[BosskitMark.TELEGRAPH, BosskitMark.IMPACT, BosskitMark.GEM, BosskitMark.SHADOW]
		)
	)


func test_a_listener_can_remove_the_boss():
	perform(VIEWS[1], AttackDef.KIND_PROJECTILE, {"split": 5})
	await ticks(5)
	boss.mark_added.connect(func(_mark): boss.queue_free())
	await seconds(2)
	check_eq([is_instance_valid(boss), hero.hits], [false, []])


func test_decoys_look_like_the_boss_face_the_player_and_do_no_harm():
	for view in VIEWS:
		perform(view, AttackDef.KIND_CLONE, {"split": 2, "ring_radius": 100})
		art.texture = PlaceholderTexture2D.new()
		await seconds(2)
		var copies := decoys().map(func(it): return it.find_child("Art", true, false))
		check_eq(copies.map(func(it): return roundi(it.global_position.x)), [400, 200])
		check_eq(copies.map(func(it): return it.global_transform.x.x), [-1.0, 1.0])
		check_eq(
			[copies[0].texture, hero.hits, decoys()[0].collision_layer],
			[art.texture, [], BOSS_LAYER]
		)


func test_any_hit_pops_a_decoy_and_one_on_the_boss_clears_the_ring():
	perform(VIEWS[1], AttackDef.KIND_CLONE, {"split": 6})
	boss.add_child(area(Rect2(-20, -80, 40, 80), {}, BosskitHurtbox.new()))
	await seconds(1)
	var ring := decoys()
	var outcomes := [
		ring[0].take_damage(1),
		ring[0].take_damage(1),
		ring[1].apply_hit(0, Vector2.ZERO),
		ring[2].receive_hit(BosskitHit.new())
	]
	check_eq(
		outcomes, [BosskitHit.LANDED, BosskitHit.IGNORED, BosskitHit.LANDED, BosskitHit.LANDED]
	)
	var sword := area(Rect2(-5, -20, 10, 10), {"position": ring[4].position})
	sword.add_to_group("weapons")
	add_child(sword)
	await ticks(3)
	check_eq([decoys(), boss.health], [[ring[3], ring[5]], 40.0])
	boss.take_damage(1)
	check_eq(decoys(), [])


func test_a_weapon_pops_a_decoy_outside_the_physics_callback_and_an_allys_does_not():
	perform(VIEWS[1], AttackDef.KIND_CLONE, {"split": 3})
	boss.add_child(area(Rect2(-20, -80, 40, 80), {}, BosskitHurtbox.new()))
	await seconds(1)
	var ring := decoys()
	# Godot logs an error for a new area while it is reporting overlaps.
	boss.mark_removed.connect(func(_mark): add_child(area(Rect2(0, 0, 1, 1))), CONNECT_ONE_SHOT)
	for index in 2:
		var sword := area(Rect2(-5, -20, 10, 10), {"position": ring[index].position})
		sword.add_to_group("weapons")
		sword.add_to_group(["enemies", "heroes"][index])
		add_child(sword)
	await ticks(3)
	check_eq(decoys(), [ring[0], ring[2]])


## The decoys that are left of three, once a weapon has been at `offset` from one.
func decoys_left(areas: Array, offset: Vector2) -> int:
	perform(VIEWS[1], AttackDef.KIND_CLONE, {"split": 3})
	areas.map(boss.add_child)
	await seconds(1)
	var sword := area(Rect2(-5, -5, 10, 10), {"position": decoys()[0].position + offset})
	sword.add_to_group("weapons")
	add_child(sword)
	await ticks(3)
	sword.free()
	return decoys().size()


func test_a_weapon_pops_a_decoy_where_it_would_hurt_the_boss():
	var hurtbox := func(top, values = {}):
		return area(Rect2(-20, top, 40, 20), values, BosskitHurtbox.new())
	var sensor := func(): return area(Rect2(-600, -600, 1200, 1200))
	var shut: Area2D = hurtbox.call(-20)
	shut.get_child(0).disabled = true
	var chest := Vector2(0, -10)
	check_eq(await decoys_left([hurtbox.call(-80), hurtbox.call(-20)], chest), 2)
	check_eq(await decoys_left([sensor.call(), hurtbox.call(-20)], chest), 2)
	check_eq(await decoys_left([hurtbox.call(-20, {"monitorable": false})], chest), 2)
	check_eq(await decoys_left([hurtbox.call(-80), shut], chest), 3)
	check_eq(await decoys_left([sensor.call()], chest), 3)
	check_eq(decoys()[0].find_children("*", "Area2D", false, false).size(), 1)


func test_a_mark_says_whether_it_was_withdrawn_or_has_ended():
	var endings := [func(): boss.kill(), func(): boss.take_damage(1)]
	var withdrawals := [
		func(): boss.load_state(boss.save_state()),
		func(): boss.set_process_mode(PROCESS_MODE_DISABLED),
		func(): boss.queue_free(),
	]
	for way: Callable in endings + withdrawals:
		perform(VIEWS[1], AttackDef.KIND_CLONE, {"split": 2})
		var marks := watch(BosskitMark.DECOY)
		await seconds(1)
		var ring := marks.duplicate()
		way.call()
		await ticks(2)
		check_eq(ring.map(func(it): return it.withdrawn), [way in withdrawals, way in withdrawals])
		check(not ring.any(marks.has))


func test_marks_that_end_together_are_removed_in_the_order_they_were_added():
	perform(VIEWS[1], AttackDef.KIND_CLONE, {"split": 6})
	var marks := watch(BosskitMark.DECOY)
	await seconds(1)
	var added := marks.duplicate()
	var removed := record(boss.mark_removed)
	boss.reset()
	await ticks(2)
	check_eq(added.size(), 6)
	check_eq(removed.filter(added.has), added)


func test_mark_removed_needs_no_listener_on_mark_added():
	perform(VIEWS[1], AttackDef.KIND_AOE_BURST)
	var removed := record(boss.mark_removed)
	await until(boss, &"active")
	check_eq(removed.map(func(mark): return mark.kind), [BosskitMark.TELEGRAPH])
