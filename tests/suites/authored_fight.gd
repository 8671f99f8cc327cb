extends FightCase
## A boss made only of a scene and `.tres` files, with no script.

const SCENE := preload("res://tests/fixtures/boss.tscn")


func spawn() -> Boss:
	var boss: Boss = SCENE.instantiate()
	add_child(boss)
	return boss


func test_each_phase_file_brings_its_own_attacks():
	var boss := spawn()
	var player: Dummy = add_player()
	check_eq([boss.get_script(), boss.get_problems()], [null, PackedStringArray()])
	boss.random_seed = 1
	await seconds(10)
	check(player.hits.size() > 3 and not 3.0 in player.hits, str(player.hits))
	boss.take_damage(20)
	await seconds(20)
	check(3.0 in player.hits, str(player.hits))


func test_the_threshold_is_the_one_in_the_file():
	var boss := spawn()
	boss.take_damage(15.9)
	check_eq(boss.get_state_name(), &"idle")
	boss.take_damage(0.1)
	check_eq(boss.get_state_name(), &"phase_shift")


func test_a_shift_in_mid_swing_leaves_no_hitbox_behind():
	var boss := spawn()
	var player: Dummy = add_player()
	await until(boss, &"windup")
	player.position.x = 500
	await until(boss, &"active")
	check(is_open(boss.get_node("Hitbox")))
	with(boss, {"auto_attack": false, "speed_multiplier": 0.0}).take_damage(20)
	check_eq(boss.get_node("AnimationPlayer").current_animation, &"phase_shift")
	for visit in 20:
		player.position.x = 60 if visit % 2 == 0 else 500
		await seconds(0.5)
		check(not is_open(boss.get_node("Hitbox")))
	check_eq([boss.get_phase_index(), player.hits], [1, []])


func test_in_the_shift_it_does_not_move_attack_or_take_damage():
	var boss := spawn()
	var player: Dummy = add_player(400)
	await until(boss, &"chase")
	await ticks(5)
	boss.apply_hit(20, player.position)
	var place := boss.position.x
	var started := record(boss.attack_started)
	for tick in 30:
		player.position.x = 400 if tick < 15 else 60
		check_eq(boss.apply_hit(5, player.position), BosskitHit.IGNORED)
		await ticks(1)
		check(tick == 29 or boss.position.x == place)
	check_eq([boss.health, boss.get_phase_index(), started], [20.0, 1, []])


func test_a_shift_that_cuts_a_telegraph_leaves_the_sprite_as_it_was():
	var boss := spawn()
	var sprite: Sprite2D = boss.get_node("Sprite2D")
	add_player()
	await until(boss, &"windup")
	await ticks(20)
	check(sprite.self_modulate != Color.WHITE and sprite.scale != Vector2.ONE)
	boss.take_damage(20)
	await until(boss, &"idle")
	check_eq([sprite.modulate, sprite.self_modulate], [Color.WHITE, Color.WHITE])
	check_eq(sprite.scale, Vector2.ONE)


func test_windup_scale_alone_shortens_the_same_attack():
	var boss := spawn()
	boss.request_attack("swipe")
	check_eq(await until(boss, &"active"), 30)
	boss.take_damage(20)
	await until(boss, &"idle")
	boss.request_attack("swipe")
	check_eq(await until(boss, &"active"), 21)


func test_a_third_and_fourth_phase_need_only_their_files():
	var boss := spawn()
	boss.phases = boss.phases.duplicate()
	boss.phases.append(load("res://tests/fixtures/phase_three.tres"))
	boss.phases.append(load("res://tests/fixtures/phase_four.tres"))
	var entered := record(boss.phase_changed)
	await ticks(1)
	for damage in [16, 14, 6]:
		boss.take_damage(damage)
		await until(boss, &"idle")
	check_eq(entered, [0, 1, 2, 3])
	add_player()
	await until(boss, &"windup")
	check_eq(await until(boss, &"active"), 6)
