extends GalleryCase
## What holds for every boss of the gallery.


func test_no_boss_has_a_script_or_a_problem():
	for path in [OGRE, GENERAL, DRAKE]:
		await meet(path, 5)
		check_eq(Array(boss.get_problems()), [])
		var nodes := [boss] + boss.find_children("*")
		check_eq(nodes.filter(func(node): return node.get_script() != null), [])


func test_root_motion_stops_at_a_wall():
	for path in [OGRE, GENERAL]:
		await meet(path, 30, 1)
		add_wall(Rect2(3 * METRE, -300, 10, 300))
		await start("flurry")
		await finish()
		check_near(where().x / METRE, 3 - boss.get_node("Shape").shape.radius, 0.02)


func test_the_lab_sees_each_attack_hit_and_finds_an_escape():
	for path in [OGRE, GENERAL]:
		await meet(path, 8, 0, {"speed_multiplier": 1})
		var found := BosskitLab.audit_with(boss, {"fights": 0})
		check_eq(found.findings, [])
		for it: Dictionary in found.stats.phases[1].attacks:
			check(it.is_threat and it.margin_ms > 0, it.attack)


func test_the_lab_audits_and_plays_the_drake():
	await meet(DRAKE, 8, 0, {"speed_multiplier": 1, "auto_attack": true})
	var found := BosskitLab.audit_with(boss, {"fights": 2})
	check(found.stats.phases[0].attacks.any(func(it): return it.is_threat))
	check_eq(found.stats.playtests.size(), 3)


func test_each_boss_stays_down_until_it_is_reset():
	for path in [OGRE, GENERAL]:
		await meet(path, 8)
		var skeleton: Skeleton3D = boss.find_child("Skeleton3D")
		var head := skeleton.find_bone("Head")
		boss.kill()
		await seconds(3)
		check(skeleton.get_bone_global_pose(head).origin.y < 1.0)
		boss.reset()
		await seconds(0.5)
		check(skeleton.get_bone_global_pose(head).origin.y > 1.7)


func test_the_room_switches_between_the_bosses():
	var room = load("res://demo/gallery/gallery.tscn").instantiate()
	add_child(room)
	for index in room.bosses.size():
		room.start(index)
		await seconds(10)
		check(room.hunter.health < room.HUNTER_HEALTH)
		check_eq(room.get_node("Hud/BossBar").max_value, room.boss.max_health)
	room.start(0)
	await seconds(0.3)
