extends AnyDimensionCase
## Layers, copies, worlds and groups that the game changes around a fighter.


func test_layers_that_are_set_while_it_is_dead_or_away_are_kept():
	var boss := add_boss({"phases": [phase({"relocation": BossPhase.RELOCATION_FLIGHT})]})
	add_player(200)
	boss.request_relocation()
	await seconds(1.5)
	boss.set_collision_layer_value(5, true)
	await ticks(1)
	check_eq(layers_in_world(boss), 0)
	await until(boss, &"idle")
	check_eq([boss.collision_layer, layers_in_world(boss)], [BOSS_LAYER | 16, BOSS_LAYER | 16])
	boss.kill()
	await seconds(1)
	boss.collision_layer = 8
	await ticks(1)
	check_eq(layers_in_world(boss), 0)
	boss.reset()
	check_eq(layers_in_world(boss), 8)


func test_a_copy_made_in_mid_fight_is_as_authored():
	add_player(-60)
	var boss := add_boss({}, [with(art(), {"name": "Art"}), hitbox()])
	await until(boss, &"windup")
	await ticks(20)
	var shown: Variant = boss.get_node("Art").transform
	var copy := boss.duplicate()
	for called in ["Art", "Hitbox"]:
		var place: Variant = copy.get_node(called).transform
		check(place.is_equal_approx(Transform3D() if is_3d else Transform2D()), str(place))
	check_eq(copy.get_child_count(true), 3)
	copy.free()
	await ticks(1)
	check_near(boss.get_node("Art").transform.origin.distance_to(shown.origin), 0)
	check(boss.get_node("Art").scale.y < 1, "the telegraph is gone")
	boss.kill()
	copy = boss.duplicate()
	check_eq(copy.collision_layer, BOSS_LAYER)
	copy.free()


func test_a_player_in_another_world_is_no_target():
	var far := add_player(500)
	var viewport: SubViewport = with(SubViewport.new(), {"own_world_3d": true})
	add_child(viewport)
	add_player(60).reparent(viewport)
	var boss := add_boss()
	await ticks(3)
	check_eq([boss.target, boss.find_default_target()], [far, far])


func test_a_player_in_a_group_that_is_spelt_almost_right_is_named():
	var boss := add_boss()
	await ticks(3)
	var player := add_player()
	player.remove_from_group("player")
	player.add_to_group("Players")
	await check_problem(boss, 'the group "Players" has')
	await seconds(2)


func test_such_a_group_is_named_once_an_assigned_target_has_gone():
	var boss := add_boss()
	var player := add_player(2000)
	player.remove_from_group("player")
	player.add_to_group("Players")
	boss.target = player
	await ticks(3)
	boss.target = null
	expect_log('the group "Players" has')
	await seconds(2.1)
	check_eq(boss.target, null)


func test_a_save_as_the_level_closes_keeps_an_assigned_target():
	var level := make("Node")
	add_child(level)
	var boss := add_boss()
	var player := add_player(500)
	player.remove_from_group("player")
	for node in [boss, player]:
		node.reparent(level)
	boss.target = player
	await ticks(2)
	var saved := []
	boss.tree_exiting.connect(func(): saved.append(boss.save_state()), CONNECT_ONE_SHOT)
	remove_child(level)
	add_child(level)
	boss.target = null
	check_eq([boss.load_state(saved[0]), boss.target], [OK, player])


func test_a_target_at_infinity_is_out_of_the_fight():
	var decoy := make("Node")
	add_child(decoy)
	var boss := add_boss(
		{"target": decoy, "auto_attack": false, "phases": [phase({"attacks": []})]}
	)
	await ticks(2)
	decoy.position = Vector3.INF if is_3d else Vector2.INF
	await ticks(20)
	check_eq([boss.load_state(boss.save_state()), boss.position.is_finite()], [OK, true])


func test_a_disabled_shape_takes_no_room():
	add_player(60)
	add_wall(Rect2(440, -200, 20, 200))
	var wings: Node = with(box(Rect2(-100, -60, 200, 20)), {"disabled": true})
	var away := phase({"relocation": BossPhase.RELOCATION_TELEPORT, "move_speed": 0})
	var boss := add_boss({"phases": [away], "anchors": {"spot": vec(400)}}, [wings])
	await ticks(2)
	boss.request_relocation()
	await seconds(1)
	check_near(pixels(boss.position).x, 400, 1)
