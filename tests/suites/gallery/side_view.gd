extends PixelGalleryCase
## What holds for every side-view boss of the gallery, and for their level.

const ROOM := "res://demo/gallery/gallery_pixel.tscn"


func test_no_boss_has_a_script_or_a_problem():
	for called in BOSSES:
		await meet(called, 300)
		check_eq(Array(boss.get_problems()), [])
		var nodes := [boss] + boss.find_children("*")
		check_eq(nodes.filter(func(node): return node.get_script() != null), [])


func test_the_lab_audits_and_plays_each_boss():
	for called in BOSSES:
		await meet(called, 300, 0, {"speed_multiplier": 1, "auto_attack": true})
		var found := BosskitLab.audit_with(boss, {"fights": 2})
		check(found.stats.phases[-1].attacks.any(func(it): return it.is_threat), called)
		check_eq(found.stats.playtests.size(), 3)


func test_contact_damage_does_not_change_what_the_lab_finds_in_the_attacks():
	var found := []
	for damage in [0, 1]:
		await meet("anvil_knight", 300, 0, {"speed_multiplier": 1, "auto_attack": true})
		boss.contact_damage = damage
		var report := BosskitLab.audit_with(boss, {"fights": 0})
		found.append(report.findings.map(func(it): return it.message))
	check_eq(found[1], found[0])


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
