extends FightCase
## Which attack comes next, and edits while the game runs.


class Picky:
	extends Boss

	var offered := []

	func _choose_attack(candidates: Array[AttackDef]) -> AttackDef:
		offered = candidates
		return candidates.back() if health < max_health else null


func quick(id: String, values := {}) -> AttackDef:
	return attack(values.merged({"id": id, "windup_time": 0, "active_time": 0, "recover_time": 0}))


## The ids of the first `count` attacks of a boss that picks from three.
func picks(count: int, boss_values: Dictionary, phase_values := {}) -> Array:
	var table := {"attacks": [quick("a"), quick("b"), quick("c")], "attack_cooldown": 0}
	var boss := add_boss(boss_values.merged({"phases": [phase(phase_values.merged(table))]}))
	var started := record(boss.attack_started)
	while started.size() < count:
		randf()
		await ticks(1)
	boss.free()
	return ids(started)


func test_the_seed_alone_decides_the_picks():
	add_player()
	var first := await picks(30, {"random_seed": 5})
	check_eq(await picks(30, {"random_seed": 5}), first)
	check(await picks(30, {"random_seed": 6}) != first)
	var unseeded := await picks(30, {})
	check(await picks(30, {}) != unseeded)


func test_it_leaves_the_games_generator_alone():
	seed(3)
	var expected := randi()
	seed(3)
	add_player()
	await until(add_boss(), &"recover")
	check_eq(randi(), expected)


func test_the_repeat_limit_holds():
	add_player()
	var triple := RegEx.create_from_string("(.)\\1\\1")
	check(triple.search("".join(await picks(100, {"random_seed": 5}))) != null)
	check(triple.search("".join(await picks(100, {"random_seed": 5}, {"max_repeats": 2}))) == null)


func test_bands_weights_and_cooldowns_shape_the_picks():
	add_player()
	var table := [
		quick("usual"),
		quick("rare", {"weight": 1000, "cooldown": 1}),
		quick("far", {"min_range": 70}),
		quick("never", {"weight": 0}),
	]
	var picked := await picks(75, {"random_seed": 1}, {"attacks": table})
	check_eq([picked.count("rare"), picked.count("usual")], [3, 72])


func test_a_hook_can_make_the_pick():
	var table := [attack({"id": "a", "weight": 1000}), attack({"id": "b", "weight": 0.001})]
	var boss := add_boss({"phases": [phase({"attacks": table})]}, [], Picky.new())
	var started := record(boss.attack_started)
	add_player()
	await until(boss, &"recover")
	boss.take_damage(1)
	await until(boss, &"windup")
	check_eq([ids(started), ids(boss.offered)], [["a", "b"], ["a", "b"]])


func test_an_attack_goes_by_its_id_then_its_file_then_its_slot():
	var table := [attack({"id": "named"}), load("res://tests/fixtures/slam.tres"), AttackDef.new()]
	var boss := add_boss({"phases": [phase({"attacks": table})]})
	for index in 3:
		check(boss.request_attack(["named", "slam", "phases[0].attacks[2]"][index]))
		check_eq(boss.get_current_attack(), table[index])
		boss.interrupt()
	expect_log('there is no attack with the id "slap"; the ids are: named, slam, phases[0]')
	check(not boss.request_attack("slap"))


func test_a_handler_can_chain_a_combo_with_no_gap():
	var table := [attack(), attack({"id": "follow", "weight": 0})]
	var boss := add_boss({"phases": [phase({"attacks": table})]})
	boss.attack_finished.connect(
		func(done, _cancelled): return done.id == &"swipe" and boss.request_attack("follow")
	)
	add_player()
	await until(boss, &"recover")
	check_eq(await until(boss, &"windup"), 27)
	check_eq(boss.get_current_attack(), table[1])


func test_an_edit_takes_effect_by_the_next_attack():
	var boss := add_boss()
	var player: Dummy = add_player()
	await until(boss, &"windup")
	boss.phases[0].attacks[0].damage = 2
	await until(boss, &"recover")
	await until(boss, &"active")
	boss.phases[0].attacks.clear()
	boss.phases[0].attacks.append(attack({"damage": 3}))
	await until(boss, &"recover")
	await until(boss, &"active")
	check_eq(player.hits, [1.0, 2.0, 3.0])


func test_bosses_that_share_resources_share_nothing_else():
	var shared := three_phases()
	var edits := [record(shared[0].changed), record(shared[0].attacks[0].changed)]
	var weak := add_boss({"phases": shared})
	var strong := add_boss({"phases": shared, "damage_multiplier": 3, "cooldown_multiplier": 0.5})
	var player: Dummy = add_player()
	await seconds(1.6)
	check_eq(player.hits, [3.0, 1.0])
	weak.take_damage(20)
	await until(weak, &"idle")
	check_eq([strong.health, strong.get_phase_index(), edits], [40.0, 0, [[], []]])
