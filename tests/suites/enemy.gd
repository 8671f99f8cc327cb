extends EnemyCase
## The loop of a melee enemy: notice, chase, wind up, strike, recover.


func test_it_needs_no_set_up_at_all():
	var hero := Dummy.new()
	hero.add_child(disc())
	hero.add_to_group("player")
	add_child(with(hero, {"position": Vector2(-120, 150)}))
	var enemy := BosskitEnemy.new()
	var states := record(enemy.state_changed)
	add_child(enemy)
	await until(enemy, &"recover")
	var visited := states.map(func(change): return str(BosskitEnemy.name_state(change[1])))
	check_eq([visited, hero.hits], [["chase", "windup", "active", "recover"], [1.0]])


func test_in_side_view_it_falls_walks_and_hits():
	add_wall(Rect2(-500, 10, 1000, 50))
	var hero: Dummy = add_hero(Vector2(-150, 0))
	var enemy := add_enemy(TO_SIDE_VIEW.merged({"position": Vector2(0, -60)}))
	await until(enemy, &"recover")
	check_eq([enemy.is_on_floor(), hero.hits], [true, [1.0]])


func test_its_beats_run_on_the_physics_clock():
	var hero: Dummy = add_hero()
	var enemy := add_enemy()
	await until(enemy, &"windup")
	check_near(await until(enemy, &"active"), 10.8, 1)
	check_near(await until(enemy, &"recover"), 7.2, 1)
	check_eq(await until(enemy, &"windup"), 21)
	await ticks(39 * 14)
	check_eq(hero.hits.size(), 15)


func test_it_hits_in_every_direction_with_its_arc_or_a_hitbox():
	var hero: Dummy = add_hero()
	for step in 16:
		hero.position = Vector2.from_angle(TAU * (step % 8) / 8) * 47
		var enemy := add_enemy({}, [hitbox(Rect2(10, -5, 35, 10))] if step >= 8 else [])
		await until(enemy, &"recover")
		check_eq(hero.hits.size(), step + 1)
		enemy.free()


func test_it_never_starts_an_attack_from_outside_its_range():
	var hero: Dummy = add_hero(Vector2(150, 0))
	var enemy := add_enemy()
	var distances := []
	enemy.attack_started.connect(
		func(_attack): distances.append(enemy.position.distance_to(hero.position))
	)
	for tick in 900:
		hero.position = Vector2(sin(tick * 0.021) * 120, cos(tick * 0.033) * 90)
		await ticks(1)
	check(distances.size() > 3 and distances.max() <= 48.0, "it started from %s" % [distances])


func test_a_step_out_during_the_windup_dodges():
	var hero: Dummy = add_hero()
	var enemy := add_enemy()
	await until(enemy, &"windup")
	hero.position = Vector2(0, 45)
	await until(enemy, &"recover")
	check_eq(hero.hits, [])


func test_leaving_and_coming_back_within_one_strike_is_one_hit():
	var hero: Dummy = add_hero()
	var enemy := add_enemy()
	await until(enemy, &"active")
	for x in [200, 40]:
		hero.position.x = x
		await ticks(2)
	await until(enemy, &"recover")
	check_eq(hero.hits, [1.0])


func test_a_pause_or_a_stopped_clock_holds_the_windup():
	var hero: Dummy = add_hero()
	var enemy := add_enemy()
	await until(enemy, &"windup")
	for hold in [[get_tree(), "paused", true, false], [Engine, "time_scale", 0.0, 1.0]]:
		await ticks(2)
		var progress := enemy.get_windup_progress()
		hold[0].set(hold[1], hold[2])
		await ticks(60)
		check_near(enemy.get_windup_progress(), progress)
		hold[0].set(hold[1], hold[3])
	Engine.time_scale = 0.05
	await ticks(60)
	check_eq(hero.hits, [])
	await until(enemy, &"active")
	check_eq(hero.hits, [1.0])


func test_death_freeing_or_removal_in_the_windup_ends_the_attack():
	var hero: Dummy = add_hero()
	for exit in [func(it): it.take_damage(3), func(it): it.queue_free(), remove_child]:
		var enemy := add_enemy()
		await until(enemy, &"windup")
		exit.call(enemy)
		await ticks(40)
		check_eq(hero.hits, [])
		if is_instance_valid(enemy):
			enemy.free()


func test_it_comes_back_from_a_pool_fresh():
	var hero: Dummy = add_hero()
	var claw := hitbox(Rect2(10, -10, 40, 20))
	var enemy := add_enemy({}, [claw])
	await until(enemy, &"active")
	enemy.take_damage(1)
	remove_child(enemy)
	await ticks(5)
	enemy.reset()
	add_child(enemy)
	check_eq([enemy.get_state_name(), is_open(claw), enemy.health], [&"idle", false, 3.0])
	await until(enemy, &"recover")
	check_eq(hero.hits, [1.0, 1.0])


func test_it_hits_a_hurtbox_but_neither_itself_nor_an_ally():
	var hero: Dummy = with(Dummy.new(), {"position": Vector2(40, 0)})
	hero.add_child(area(Rect2(-10, -10, 20, 20), {"collision_layer": PLAYER_LAYER}))
	hero.add_to_group("player")
	add_child(hero)
	var own := area(Rect2(-10, -10, 20, 20), {}, BosskitHurtbox.new())
	var enemy := add_enemy({"hit_mask": 0xFF, "spacing": 0}, [own])
	var ally := add_enemy({"position": Vector2(25, 0), "auto_attack": false, "spacing": 0})
	await until(enemy, &"recover")
	check_eq([hero.hits, enemy.health, ally.health], [[1.0], 3.0, 3.0])


func test_the_authored_tint_is_back_after_a_swing():
	add_hero()
	var sprite: Sprite2D = with(Sprite2D.new(), {"self_modulate": Color.SEA_GREEN})
	var enemy := add_enemy({}, [sprite])
	await until(enemy, &"windup")
	await ticks(8)
	check(sprite.self_modulate != Color.SEA_GREEN)
	await until(enemy, &"recover")
	check_eq(sprite.self_modulate, Color.SEA_GREEN)


func test_authored_attacks_use_their_own_reach_and_replace_the_swing():
	var hero: Dummy = add_hero(Vector2(150, 0))
	var enemy := add_enemy({"attack_damage": 2, "attacks": [attack({"reach": 160, "damage": 5})]})
	var started := record(enemy.attack_started)
	await until(enemy, &"recover")
	check_eq([enemy.position, hero.hits], [Vector2.ZERO, [5.0]])
	enemy.attacks.clear()
	await seconds(1.7)
	check_eq([hero.hits, ids(started)], [[5.0, 2.0], ["swipe", "swing"]])
	check_eq([started[1].reach, started[1].windup_time], [48.0, 0.18])


func test_its_own_swing_asks_for_no_clips_and_warns_under_its_own_names():
	var clips := animation_player()
	for clip in ["swipe_windup", "swipe_active"]:
		clips.get_animation_library("").remove_animation(clip)
	add_hero()
	var enemy := add_enemy({"attack_range": 15, "collision_mask": PLAYER_LAYER}, [clips, marker()])
	await check_problem(enemy, "Enemy: `attack_range` is 15, but the fighter bumps into Hero")


func test_the_scene_can_be_reloaded_inside_its_hit():
	var level: Node2D = with(Node2D.new(), {"name": "Level"})
	var hero: Dummy = add_hero()
	var enemy := add_enemy()
	add_child(level)
	for node in [hero, enemy]:
		node.reparent(level)
	var hits := hero.hits
	hero.on_hit = func():
		remove_child(level)
		level.queue_free()
	await seconds(1)
	check_eq([hits, is_instance_valid(enemy)], [[1.0], false])


func test_a_health_bar_follows_it():
	var bar: BosskitHealthBar = with(BosskitHealthBar.new(), {"boss": add_enemy()})
	add_child(bar)
	bar.boss.take_damage(1)
	await ticks(2)
	check_eq([bar.value, bar.max_value], [2.0, 3.0])
