extends EffectCase
## The gallery's bosses as they are saved, measured from outside. A metre is 32 pixels.

const METRE := 32.0
const OGRE := "res://demo/gallery/tollkeeper/tollkeeper.tscn"
const GENERAL := "res://demo/gallery/reed_marshal/reed_marshal.tscn"


## Stages a boss in the phase `index`, with the hero `metres` ahead.
func meet(path: String, metres: float, index := 0, values := {}) -> void:
	await begin(View.SPACE)
	add_hero(spot(metres * METRE))
	var usual := {"auto_attack": false, "speed_multiplier": 0, "random_seed": 1}
	var fighter: Boss3D = with(load(path).instantiate(), values.merged(usual))
	add_child(fighter)
	watch(fighter)
	await ticks(3)
	if index > 0:
		boss.request_phase(index)
		await boss.phase_changed


## The times at which a hitbox opens, in an array that grows.
func openings(called: String) -> Array:
	var times := []
	var blade := boss.find_child(called)
	var was_open := [false]
	var look := func() -> void:
		if is_instance_valid(blade):
			if is_open(blade) and not was_open[0]:
				times.append({"at": now(), "place": where()})
			was_open[0] = is_open(blade)
	get_tree().process_frame.connect(look)
	blade.tree_exiting.connect(func() -> void: get_tree().process_frame.disconnect(look))
	return times


## The ids of what the boss picks in a minute, with the hero kept `metres` ahead of it or behind.
func picks(metres: float) -> Dictionary:
	var picked := {}
	boss.attack_started.connect(func(it: AttackDef) -> void: picked[it.get_effective_id()] = true)
	boss.auto_attack = true
	for _tick in 3600:
		hero.position = boss.position * Vector3(1, 0, 1) + boss.get_facing() * metres
		await ticks(1)
	return picked


func test_no_boss_has_a_script_or_a_problem():
	for path in [OGRE, GENERAL]:
		await meet(path, 5)
		check_eq(Array(boss.get_problems()), [])
		var nodes := [boss] + boss.find_children("*")
		check_eq(nodes.filter(func(node): return node.get_script() != null), [])


func test_the_ogre_holds_its_overhead_until_the_target_is_near():
	for metres_and_time in [[2.5, 0.8], [7.0, 1.6], [30.0, 2.5]]:
		await meet(OGRE, metres_and_time[0], 0, {"speed_multiplier": 1})
		boss.speed_multiplier = 0
		hero.position = boss.position + spot(metres_and_time[0] * METRE)
		var strikes := openings("Staff")
		await start("overhead")
		boss.speed_multiplier = 1
		await finish()
		check_times(strikes, [metres_and_time[1] + 0.25], 3 * TICK)
		check_eq(damages(), [40.0] if metres_and_time[0] < 10 else [])


func test_the_overhead_turns_after_the_target_until_the_aim_locks():
	await meet(OGRE, 20)
	await start("overhead")
	hero.position = spot(-20 * METRE, METRE)
	await at(1.0)
	check_near(turned(), 120, 4)
	await at(2.52)
	var locked := turned()
	hero.position = spot(0, -2 * METRE)
	await at(3.5)
	check_near(turned(), locked)


func test_the_ogre_throws_two_knives_and_aims_each():
	await meet(OGRE, 11)
	var knives := marks_of(BosskitMark.SHOT)
	await start("knives")
	await at(1.09)
	hero.position = spot(0, 11 * METRE)
	await seconds(1.5)
	check_times(knives, [0.6, 1.1])
	check_eq(damages(), [15.0, 15.0])
	check_times(hits, [0.6 + 10.5 / 22, 1.1 + 10.5 / 22], 2 * TICK)


func test_dagger_cuts_follow_the_ogres_swing_only_on_a_near_target():
	for metres_and_hits in [[2.3, [25.0, 15.0, 15.0]], [2.8, [25.0]]]:
		await meet(OGRE, metres_and_hits[0])
		await start("swing")
		await seconds(3)
		check_eq(damages(), metres_and_hits[1])


func test_the_ogres_tail_hits_the_half_circle_behind_it():
	for degrees in [-100, -140, 180, 140, 100, 60, -60]:
		await meet(OGRE, 3)
		await start("tail")
		var way := Vector2.from_angle(deg_to_rad(degrees)) * 3.7 * METRE
		hero.position = spot(way.x, way.y)
		await finish()
		check_eq(damages(), [25.0] if absi(degrees) > 90 else [])
		check(hits.all(func(it): return it.at >= 0.5 - TICK))


func test_what_the_ogre_picks_depends_on_where_the_target_is_and_on_its_phase():
	var cases := [
		[0, 3.0, ["overhead", "swing"]],
		[0, -3.5, ["tail"]],
		[0, 12.0, ["knives"]],
		[1, 12.0, ["hammer_leap", "knives"]],
		[1, 4.0, ["flurry", "overhead"]],
	]
	for case in cases:
		await meet(OGRE, 3, case[0])
		var picked := await picks(case[1])
		check(
			picked.size() == case[2].size() and picked.has_all(case[2]), "%s: %s" % [case, picked]
		)


func test_the_ogres_leap():
	await meet(OGRE, 12, 1)
	await start("hammer_leap")
	await at(1.0)
	hero.position += spot(0, 3.5 * METRE)
	check_near(await finish(), 0.6 + 1.3 + 2.0, TICK)
	check_times(hits, [0.6 + 1.3])
	check_eq(damages(), [55.0])


func test_root_motion_carries_each_swing_of_the_ogres_flurry():
	await meet(OGRE, 30, 1)
	var swings := openings("Staff")
	await start("flurry")
	for index in 5:
		await at([0.6, 1.0, 1.7, 2.1, 3.2][index] + 0.14)
		check_near(where().x / METRE, 1.5 * (index + 1), 0.03)
	check_times(swings, [0.6, 1.0, 1.7, 2.1, 3.2])


func test_the_ogres_flurry_stops_turning_shortly_before_each_swing():
	await meet(OGRE, 30, 1)
	await start("flurry")
	hero.position = spot(-300 * METRE, METRE)
	for time_and_turn in [[0.45, 81], [0.78, 81], [0.87, 90], [1.18, 90], [1.6, 153]]:
		await at(time_and_turn[0])
		check_near(turned(), time_and_turn[1], 6.1)


func test_root_motion_stops_at_a_wall():
	for path in [OGRE, GENERAL]:
		await meet(path, 30, 1)
		add_wall(Rect2(3 * METRE, -300, 10, 300))
		await start("flurry")
		await finish()
		check_near(where().x / METRE, 3 - boss.get_node("Shape").shape.radius, 0.02)


func test_the_generals_flurry_goes_on_through_parries():
	await meet(GENERAL, 1.8)
	hero.outcome = BosskitHit.PARRIED
	await start("flurry")
	await finish()
	var middles := [0.6, 0.9, 1.5, 1.7, 1.9, 2.1, 2.9].map(func(time): return time + 0.06)
	check_times(hits, middles, 0.06)
	check(damages().all(func(damage): return damage == 12.0))


func test_the_generals_flurry_covers_five_metres_and_turns_throughout():
	await meet(GENERAL, 30)
	await start("flurry")
	await finish()
	check_near(where().x / METRE, 5, 0.03)
	await start("flurry")
	await at(1.5)
	hero.position = spot(-300 * METRE, METRE)
	await at(2.0)
	check_near(turned(), 90, 4)


func test_a_thrust_or_a_sweep_follows_the_generals_jump_with_a_warning():
	for case in [[3.5, "thrust", 25.0], [1.6, "sweep", 20.0]]:
		await meet(GENERAL, 6)
		await start("jump_stab")
		await at(1.45)
		check_times(hits, [0.5 + 0.9])
		hero.position = boss.position + spot(case[0] * METRE)
		await finish()
		check_eq(boss.get_current_attack().get_effective_id(), case[1])
		await at(0.5)
		check(boss.find_child("Warning", true, false) != null)
		await finish()
		check_times(cues, [0.2])
		check_times(hits.slice(1), [0.8], 0.1)
		check_eq([damages(), hits[-1].hit.tags[0]], [[30.0, case[2]], "unblockable"])


func test_a_jump_clears_the_generals_sweep():
	await meet(GENERAL, 1.6)
	await start("sweep")
	hero.position.y = 0.9
	await finish()
	check_eq(hits, [])


func test_the_general_jumps_back_and_fires_four_arrows():
	await meet(GENERAL, 2)
	var arrows := marks_of(BosskitMark.SHOT)
	await start("bow")
	for index in 4:
		await at(0.88 + 0.3 * index)
		hero.position = spot(2 * METRE, METRE * (index % 2))
	await finish()
	check_near(where().x / METRE, -4, 0.02)
	check_times(arrows, [0.9, 1.2, 1.5, 1.8])
	check_times(hits, [0.9, 1.2, 1.5, 1.8].map(func(time): return time + 5.5 / 30), 2 * TICK)
	check_eq(damages(), [10.0, 10.0, 10.0, 10.0])


func test_the_general_blocks_hits_from_the_front_between_attacks():
	await meet(GENERAL, 3)
	for degrees_and_outcome in [[65, BosskitHit.BLOCKED], [75, BosskitHit.LANDED]]:
		var from := Vector3.BACK.rotated(Vector3.UP, deg_to_rad(degrees_and_outcome[0]))
		check_eq(boss.apply_hit(1, from), degrees_and_outcome[1])
	await start("sweep")
	await ticks(1)
	check_eq(hit_boss(), BosskitHit.LANDED)


func test_the_general_throws_a_bolt_from_the_air_in_its_last_phase():
	await meet(GENERAL, 8, 1)
	var bolts := marks_of(BosskitMark.SHOT)
	await start("bolt")
	await at(1.2)
	check_near(where().y / METRE, 4, 0.05)
	await finish()
	check_times(bolts, [1.2])
	check_eq([damages(), boss.is_on_floor()], [[50.0], true])


func test_the_lab_sees_each_attack_hit_and_finds_an_escape():
	for path in [OGRE, GENERAL]:
		await meet(path, 8)
		var found := BosskitLab.audit_with(boss, {"fights": 0})
		check_eq(found.findings, [])
		for it: Dictionary in found.stats.phases[1].attacks:
			check(it.is_threat and it.margin_ms > 0, it.attack)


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
