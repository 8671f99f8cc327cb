extends FightCase
## Each silent mistake is named once, and the fight makes the best of it.


func test_no_phases():
	var boss := add_boss({"phases": []})
	await check_problem(boss, "Boss: `phases` holds no phase, so it only stands there. Add a")
	check_eq(boss.take_damage(1), BosskitHit.LANDED)


func test_no_attacks():
	var boss := add_boss({"phases": [phase({"attacks": []})]})
	await check_problem(boss, "Boss.phases[0]: `attacks` holds no attack")


func test_an_empty_attack_slot_is_skipped():
	var boss := add_boss({"phases": [phase({"attacks": [null, attack()]})]})
	var player: Dummy = add_player()
	await check_problem(boss, "`attacks[0]` is empty")
	await until(boss, &"recover")
	check_eq(player.hits, [1.0])


func test_an_empty_phase_slot_keeps_its_number():
	var boss := add_boss({"phases": [phase(), null, phase({"enter_at_health_ratio": 0.5})]})
	await check_problem(boss, "`phases[1]` is empty")
	boss.take_damage(20)
	await until(boss, &"idle")
	check_eq(boss.get_phase_index(), 2)


func test_phases_out_of_order():
	var phases := three_phases()
	var boss := add_boss({"phases": [phases[0], phases[2], phases[1]]})
	await check_problem(boss, "Boss.phases[2]: `enter_at_health_ratio` is 0.5, but an earlier")


func test_a_ratio_left_at_one_or_typed_as_a_percentage():
	for ratio in [1, 50]:
		var boss := add_boss({"phases": [phase(), phase({"enter_at_health_ratio": ratio})]})
		await check_problem(boss, "`enter_at_health_ratio` is %d, so health never starts" % ratio)
		boss.take_damage(1)
		check_eq(boss.get_state_name(), &"idle")


func test_the_same_phase_twice():
	var phases := three_phases()
	var boss := add_boss({"phases": [phases[0], phases[1], phases[1]]})
	await check_problem(boss, "`phases[1]` and `phases[2]` are the same resource")


func test_no_health():
	var boss := add_boss({"max_health": 0})
	await check_problem(boss, "`max_health` is 0, so 40 is used instead")
	check_eq(boss.health, 40.0)


func test_a_reach_beyond_the_hitbox_reads_the_same_whichever_way_it_faces():
	var boss := add_boss_with({"reach": 300}, [hitbox()])
	var message := "`reach` is 300, but Boss/Hitbox ends 90 px in front"
	add_player(-200)
	await check_problem(boss, message)
	boss.phases[0].move_speed = 10
	await ticks(2)
	check(message in boss.get_problems()[0])


func test_a_mask_that_misses_the_target():
	var boss := add_boss({}, [with(hitbox(), {"collision_mask": 1})])
	add_player()
	await check_problem(
		boss, "Boss/Hitbox: `collision_mask` has none of the collision layers of Player"
	)


func test_a_passive_hitbox_that_nothing_can_notice():
	var unseen: Area2D = with(hitbox(), {"collision_mask": 0, "collision_layer": 0})
	var boss := add_boss({"hit_delivery": Boss.DELIVERY_PASSIVE}, [unseen])
	await check_problem(boss, "nothing notices this hitbox")


func test_references_that_lead_nowhere():
	await check_problem(add_boss({"visual_path": "Gone"}), '`visual_path` is "Gone", which is not')
	await check_problem(add_boss_with({"hitbox_path": "Claw"}), '`hitbox_path` is "Claw", which')


func test_a_hitbox_with_no_shape_gives_way_to_the_arc():
	var boss := add_boss({"phases": [phase()]}, [with(Area2D.new(), {"name": "Hitbox"})])
	var player: Dummy = add_player()
	await check_problem(boss, "its hitbox Boss/Hitbox has no shape")
	await until(boss, &"recover")
	check_eq(player.hits, [1.0])


func test_a_behavior_of_the_wrong_class():
	var boss := add_boss({"phases": [phase({"behavior": Dummy})]})
	await check_problem(boss, "Start its script with `extends BosskitBehavior`")


func test_a_saved_resource_is_named_by_its_file():
	var boss := add_boss(
		{"phases": [load("res://tests/fixtures/phase_one.tres")]}, [hitbox(Rect2(0, 0, 9, 9))]
	)
	await check_problem(boss, "res://tests/fixtures/swipe.tres: `reach` is 96")
