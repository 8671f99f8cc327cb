extends ManualCase
## Runs each GDScript example of the manual, as it stands there.

const OTHERS := ["res://tests/suites/recipes.gd", "res://tests/suites/lab/manual.gd"]
const TABLE := "res://bosses.json"


func test_no_example_is_left_out():
	var tests: String = get_script().source_code
	for path: String in OTHERS:
		tests += FileAccess.get_file_as_string(path)
	for file in DirAccess.get_files_at("res://docs"):
		var page := file.trim_suffix(".md")
		for index in examples_in(page).size() if page != file else 0:
			check('example("%s", %d' % [page, index] in tests, "%s has no test %d" % [file, index])


func test_the_first_player():
	var boss := add_boss()
	var player := add_player(60, example("first-boss", 0))
	await until(boss, &"recover")
	Input.action_press("ui_accept")
	await ticks(3)
	Input.action_release("ui_accept")
	check_eq([player.health, boss.health], [9, 36.0])


func test_the_patrolling_enemy():
	var enemy: BosskitEnemy = example("movement", 0).new()
	enemy.add_child(box(Rect2(-6, -14, 12, 14)))
	add_child(enemy)
	var player := add_player(120)
	await seconds(1)
	check_eq([enemy.get_state_name(), roundi(enemy.position.x / 10)], [&"idle", 3])
	await seconds(3)
	check(not player.hits.is_empty())


func test_the_damage_method():
	var boss := add_boss_with({"knockback": 40})
	var player := add_player(60, example("damage", 0))
	await until(boss, &"recover")
	check_eq([player.health, player.velocity.x], [4.0, 200.0])
	player.is_dodging = true
	check_eq([(await boss.hit_avoided).outcome, player.health], [BosskitHit.DODGED, 4.0])


func test_the_player_that_can_be_grabbed():
	var boss := add_boss_with({"kind": AttackDef.KIND_GRAB})
	var player := add_player(90, example("attacks", 0))
	await until(boss, &"active")
	Input.action_press("ui_right")
	await seconds(1)
	check(player.position.x < 90)
	await seconds(1.5)
	Input.action_release("ui_right")
	check(player.position.x > 120)


func test_the_telegraph_scene():
	var scene := packed(with(example("attacks", 1).new(), {"name": "Disc"}))
	var burst := {"kind": AttackDef.KIND_AOE_BURST, "windup_time": 1, "telegraph_scene": scene}
	var boss := add_boss_with(burst)
	add_player()
	await until(boss, &"windup")
	await seconds(0.5)
	var disc := boss.find_child("Disc", true, false)
	check_near(disc.scale.x, 1.5)
	check_near(disc.modulate.a, 0.5, 0.02)


func test_the_lunge():
	var player := add_player(300)
	var boss := add_boss({"phases": []}, [], example("effects", 0))
	await until(boss, &"recover")
	await ticks(1)
	check_eq([player.hits, boss.get_problems()], [[13.0], PackedStringArray()])
	check_near(boss.position.x, 400, 2)


func test_the_daze():
	var boss := add_boss({}, [], example("effects", 1))
	add_player(2000)
	boss.daze()
	await seconds(4)
	check_near(boss.position.x, 45 * 3 + 90, 4)


func test_the_weapon():
	var boss := add_boss({}, [area(Rect2(-20, -80, 40, 80), {}, null, "BosskitHurtbox")])
	var weapon := area(Rect2(10, -40, 30, 10), {}, example("enemies", 0))
	weapon.get_child(0).name = "CollisionShape2D"
	add_child(weapon)
	for health in [38.0, 36.0]:
		await ticks(5)
		weapon.position = boss.position
		await weapon.swing()
		check_eq(boss.health, health)


func test_the_signals():
	var kick := attack({"id": "kick", "weight": 0})
	var boss := add_boss({"phases": [phase({"attacks": [attack(), kick]})]})
	var blocker := GDScript.new()
	blocker.source_code = "extends Node\nfunc receive_hit(_hit): return BosskitHit.BLOCKED"
	blocker.reload()
	add_player(60, blocker)
	add(example("scripting", 0), {"boss": boss})
	var started := record(boss.attack_started)
	await seconds(2.5)
	check_eq(ids(started), ["swipe", "kick"])
	boss.kill()
	check(boss.is_queued_for_deletion())


func test_the_hooks():
	var boss := add_boss({}, [], example("scripting", 1))
	var odd := GDScript.new()
	odd.source_code = "extends Node\nvar hurts = []\nfunc hurt(much, by): hurts += [much, by]"
	odd.reload()
	var player := add_player(60, odd)
	await until(boss, &"recover")
	check_eq(player.hurts, [1.0, boss])
	check_eq(boss.apply_hit(3, vec(50)), BosskitHit.BLOCKED)
	boss.apply_hit(3, vec(-50))
	check_eq(boss.health, 34.0)


func test_the_behavior():
	var boss := add_boss({"phases": [phase({"behavior": example("scripting", 2)})]})
	await seconds(3)
	check_near(boss.position.y, -150, 1)


func test_the_custom_attack():
	var lunge: AttackDef = with(example("scripting", 3).new(), {"id": "lunge", "active_time": 0.2})
	var boss := add_boss({"phases": [phase({"attacks": [lunge]})]})
	boss.request_attack("lunge")
	await until(boss, &"recover")
	check_near(boss.position.x, 140, 12)


func test_the_retry():
	var boss := add_boss()
	var level := add(example("snapshots", 0), {"boss": boss})
	boss.take_damage(20)
	await seconds(2)
	boss.kill()
	level.retry()
	check_eq([boss.health, boss.get_phase_index()], [20.0, 1])


func test_the_table():
	var ogre := {"stats": {"hp": 70}, "attacks": [{"id": "a", "clip": "a", "max_range": 2}]}
	var boss := add_boss()
	add(example("tables", 0, {TABLE: write_table({"ogre": ogre})}), {"boss": boss})
	check_eq([boss.health, boss.is_queued_for_deletion()], [70.0, false])


func test_the_spiral():
	var boss := add_boss({}, [], example("hazards", 0))
	add_player(3000)
	await seconds(0.2)
	var places: PackedVector2Array = boss.get_hazard_positions()
	check_eq(places.size(), 12)
	check_near(rad_to_deg((places[0] - places[1]).angle_to(places[3] - places[4])), 9, 0.1)


func test_the_3d_player():
	is_3d = true
	add_wall(Rect2(-5000, 0, 10000, 100))
	var boss := add_boss_with({"knockback": 32})
	var player := add_player(60, example("3d", 0))
	await until(boss, &"recover")
	check_eq([player.health, player.velocity.round()], [9.0, Vector3(0, 0, 5)])


func test_the_3d_table():
	var arms := {"part": "tentacle", "instances": [{"pos": [1, 0, 0]}, {"pos": [-1, 0, 0]}]}
	var files := {TABLE: write_table({"kraken": {"parts": [arms]}})}
	files["res://models/"] = "res://demo/space/models/"
	var arena: Node = example("3d", 1, files).new()
	arena.add_child(with(Boss3D.new(), {"name": "Boss3D"}))
	add_child(arena)
	check_eq(arena.find_children("*", "Skeleton3D", true, false).size(), 2)
