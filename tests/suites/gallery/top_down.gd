extends TopDownGalleryCase
## What holds for every top-down boss of the gallery.


func test_no_boss_has_a_script_or_a_problem():
	for called in BOSSES:
		await meet(called, Vector2(0, 300))
		check_eq(Array(boss.get_problems()), [])
		var nodes := [boss] + boss.find_children("*")
		check_eq(nodes.filter(func(node): return node.get_script() != null), [])


func test_the_room_switches_between_the_bosses():
	var room = load("res://demo/gallery/gallery_2d.tscn").instantiate()
	add_child(room)
	for index in room.bosses.size():
		room.start(index)
		for look in 12:
			room.hunter.position = room.boss.position + Vector2(0, 200)
			await seconds(3)
		check(room.hunter.health < room.HUNTER_HEALTH, room.fight.name)
		var count := 2 if room.fight.name == &"TwinGluttons" else 1
		check_eq(room.get_node("Hud/BossBar").max_value, count * room.boss.max_health)
	room.start(0)
	await seconds(0.6)
