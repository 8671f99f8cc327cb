extends PixelGalleryCase
## What holds for every side-view boss of the gallery, and for their level.

const ROOM := "res://demo/gallery/gallery_pixel.tscn"


func test_no_boss_has_a_script_or_a_problem():
	for called in BOSSES:
		await meet(called, 300)
		check_eq(Array(boss.get_problems()), [])
		var nodes := [boss] + boss.find_children("*")
		check_eq(nodes.filter(func(node): return node.get_script() != null), [])


func test_in_the_level_each_boss_hurts_and_nobody_falls_or_stands_still():
	var room = load(ROOM).instantiate()
	add_child(room)
	for index in room.bosses.size():
		room.start(index)
		# The knight's hall waits for the player to pass its middle.
		room.hunter.position.x = 170
		var fighters: Array = [room.boss] + room.level.find_children("*", "BosskitEnemy")
		var boxes := fighters.map(func(it): return Rect2(it.position, Vector2.ZERO))
		for tick in 60 * 30:
			await ticks(1)
			for at in fighters.size():
				boxes[at] = boxes[at].expand(fighters[at].position)
		check(room.hunter.health < room.hunter.max_health, room.fight.name)
		check_eq(boxes.size(), 4)
		check(boxes.all(func(it): return it.end.y < 153 and it.size.length() > 16), str(boxes))


func test_the_player_can_hurt_a_boss_and_comes_back_from_a_pit():
	var room = load(ROOM).instantiate()
	add_child(room)
	room.start(2)
	room.boss.auto_attack = false
	await seconds(2.2)
	room.hunter.position.x = room.boss.position.x - 16
	await ticks(3)
	Input.action_press(&"strike")
	await seconds(0.4)
	Input.action_release(&"strike")
	check_eq(room.boss.health, 27.0)
	room.hunter.position.x = 44
	await seconds(1.5)
	check_eq([room.hunter.health, roundi(room.hunter.position.x)], [19, 80])
