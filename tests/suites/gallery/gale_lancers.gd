extends SavedBossCase
## The three lancers' moves, in their level. Lengths are in the pixels of their resources.

const SCALE := 0.22
const FLOOR := 152.0
const FOLDER := "res://demo/gallery/gale_lancers/"


func enter_the_level(x: float) -> void:
	await begin(View.SIDE, false)
	add_child(load("res://demo/gallery/pixel_level.tscn").instantiate())
	add_hero(Vector2(x, FLOOR))
	hero.scale = Vector2(0.4, 0.4)


func meet(x: float, values := {}) -> void:
	await enter_the_level(x)
	var usual := {"position": Vector2(240, FLOOR), "contact_damage": 0}
	await add_saved_boss(FOLDER + "gale_lancer.tscn", 0, values.merged(usual))


func height(place: Vector2 = boss.position) -> float:
	return (FLOOR - place.y) / SCALE


func is_in_sight() -> bool:
	var body: Sprite2D = boss.get_node("Art/Body")
	var tints := [body.self_modulate, body.modulate, body.get_parent().modulate, boss.modulate]
	return body.is_visible_in_tree() and tints.all(func(it): return it.a > 0)


func test_a_dash_crosses_the_900_px_floor_from_either_end_and_hits_once():
	for id_and_way in [["west_dash", 1], ["east_dash", -1]]:
		await meet(160)
		await start(id_and_way[0])
		await at(0.6)
		check_near((boss.position.x - 160) / SCALE, -450 * id_and_way[1], 25)
		await at(1.4)
		check_near((boss.position.x - 160) / SCALE, 450 * id_and_way[1], 5)
		check_eq(damages(), [1.0])


func test_a_plunge_hangs_300_px_over_the_target_and_drops():
	await meet(160)
	await start("plunge")
	await at(0.48)
	check_near(boss.position.x, 160, 0.5)
	check_near(height(), 300, 2)
	await at(0.72)
	check_near(height(), 0, 2)
	check_near(await finish(), 1.3, TICK)
	check_eq(damages(), [1.0])


func test_a_blade_flies_700_px_out_from_a_wall_and_comes_back_along_the_floor():
	await meet(160)
	hero.position.y = -900
	var shots := marks_of(BosskitMark.SHOT)
	await start("west_blade")
	await at(0.75)
	check(boss.position.x < 20 and height() > 40)
	var path := []
	while boss.get_hazard_count() > 0:
		path.append(boss.get_hazard_positions()[0])
		await ticks(1)
	check_times(shots, [0.7])
	check_near(now(), 2.7, 2 * TICK)
	check_near((path.max().x - 13) / SCALE, 700, 15)
	check(height(path[0]) > 80 and height(path[-1]) < 25 and path[-1].x < 20, str(path))


func test_between_attacks_it_is_gone_for_six_tenths_of_a_second_and_never_walks():
	await meet(160, {"auto_attack": true, "speed_multiplier": 1, "contact_damage": 1})
	for _attack in 6:
		await finish()
		hits.clear()
		var x: float = boss.position.x
		hero.position = boss.position
		await seconds(0.5)
		var touches := hits.filter(
			func(it): return not it.hit.attack or it.hit.position == boss.position
		)
		check_eq([touches, hit_boss(), boss.position.x], [[], BosskitHit.IGNORED, x])
		check(not is_in_sight())
		hero.position = Vector2(160, FLOOR)
		await seconds(0.15)
		check(boss.get_current_attack() != null and is_in_sight())


func test_touching_a_lancer_deals_1_once_it_has_wound_up():
	await meet(160, {"contact_damage": 1})
	await start("west_blade")
	var began := boss.get_attack_time() as float
	for tick in 80:
		var touches: bool = began + tick * TICK < 0.4 or began + tick * TICK > 0.9
		hero.position = boss.position + Vector2(-4, 0) if touches else Vector2(160, FLOOR)
		await ticks(1)
		var damages := (
			hits.filter(func(it): return not it.hit.attack).map(func(it): return it.hit.damage)
		)
		if tick in [50, 79]:
			check_eq(damages, [] if tick == 50 else [1.0])


func test_a_pair_enters_two_seconds_after_the_eldest_falls():
	await enter_the_level(160)
	var scene: Node = load(FOLDER + "gale_lancers.tscn").instantiate()
	add_child(scene)
	var room: BosskitEncounter = scene.get_node("Encounter")
	var healths := func(): return Array(room.get_fighters()).map(func(it): return it.health)
	await seconds(1)
	check_eq(healths.call(), [210.0])
	room.get_fighters()[0].kill()
	await seconds(1.95)
	check_eq(healths.call(), [])
	await seconds(0.1)
	check_eq(healths.call(), [160.0, 160.0])
	for is_won in [false, true]:
		room.get_fighters()[0].kill()
		await ticks(3)
		check_eq(room.is_cleared(), is_won)
	var nodes := scene.find_children("*", "", true, false)
	check_eq(nodes.filter(func(it): return it.get_script() != null), [])
	check(scene.find_children("*", "Boss").all(func(it): return it.get_problems().is_empty()))
