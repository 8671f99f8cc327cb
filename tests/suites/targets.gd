extends FightCase
## Finding, losing and choosing the target.


class Grudge:
	extends Boss

	var enemy: Node2D

	func _choose_target() -> Node2D:
		return enemy


func test_losing_the_target_in_mid_swing_freezes_nothing():
	var losses := [
		func(player): player.free(),
		func(player): player.queue_free(),
		func(player): remove_child(player),
	]
	for lose in losses:
		var boss := add_boss({}, [hitbox()])
		var player = add_player()
		await until(boss, &"active")
		var changes := record(boss.target_changed)
		lose.call(player)
		check_eq(boss.target, null)
		await until(boss, &"idle")
		check_eq([changes, is_open(boss.get_node("Hitbox"))], [[null], false])
		if is_instance_valid(player):
			player.free()
		boss.free()


func test_a_cleared_target_leaves_nothing_for_a_passer_by():
	var boss := add_boss({"target_group": ""}, [hitbox()])
	var player: Dummy = add_player()
	boss.target = player
	await until(boss, &"active")
	boss.target = null
	await seconds(1)
	var passer_by: Dummy = add_player()
	await seconds(5)
	check_eq([boss.get_state_name(), player.hits.size(), passer_by.hits], [&"idle", 1, []])


func test_a_respawned_target_is_found_and_gets_a_full_telegraph():
	var boss := add_boss({}, [hitbox()])
	var first: Dummy = add_player()
	await until(boss, &"active")
	first.free()
	await seconds(3)
	var second: Dummy = add_player()
	await until(boss, &"windup")
	check_eq([boss.target, second.hits], [second, []])
	check_eq(await until(boss, &"active"), 33)


func test_it_falls_and_waits_until_a_target_appears():
	var boss := add_boss({"position": Vector2(0, -200)})
	await seconds(2)
	check(boss.is_on_floor())
	var player: Dummy = add_player()
	await until(boss, &"recover")
	check_eq(player.hits, [1.0])


func test_the_nearest_is_chosen_but_never_in_mid_swing():
	var boss := add_boss()
	var far: Dummy = add_player(90)
	await until(boss, &"windup")
	var near: Dummy = add_player(-40)
	await until(boss, &"recover")
	check_eq([boss.target, boss.get_facing()], [far, Vector2.RIGHT])
	await until(boss, &"idle")
	check_eq([boss.target, boss.get_facing()], [near, Vector2.LEFT])


func test_sticky_targeting_keeps_the_first():
	var boss := add_boss({"targeting": Boss.TARGETING_STICKY})
	var far: Dummy = add_player(900)
	await ticks(1)
	add_player(-40)
	await ticks(5)
	check_eq(boss.target, far)


func test_an_assignment_beats_the_hook_which_beats_the_path_which_beats_the_group():
	var players := [add_player(900), add_player(700), add_player(500), add_player(300)]
	var boss := add_boss(
		{"enemy": players[1], "target_path": players[2].get_path()}, [], Grudge.new()
	)
	boss.target = players[0]
	for player in players:
		await ticks(1)
		check_eq(boss.target, player)
		player.free()


func test_a_swing_that_outlives_its_target_still_hits_others():
	var boss := add_boss()
	var first: Dummy = add_player(50)
	var second: Dummy = add_player(80)
	await until(boss, &"windup")
	first.free()
	await until(boss, &"recover")
	check_eq(second.hits, [1.0])


func test_reset_keeps_an_assigned_target_and_announces_it_again():
	var boss := add_boss({"target_group": ""})
	var player: Dummy = add_player()
	boss.target = player
	var announced := record(boss.target_changed)
	boss.reset()
	await ticks(2)
	check_eq([boss.target, announced], [player, [player]])
