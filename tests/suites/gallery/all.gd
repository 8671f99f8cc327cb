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
