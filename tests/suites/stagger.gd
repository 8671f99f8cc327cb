extends EnemyCase
## What a hit does to an enemy: stagger, invulnerability and knockback.


func test_a_stagger_cancels_the_swing_and_leaves_one_attack_loop():
	var hero: Dummy = add_hero()
	var enemy := add_enemy()
	var finished := record(enemy.attack_finished)
	await until(enemy, &"windup")
	await ticks(3)
	enemy.take_damage(1)
	check_eq([enemy.get_state(), finished[0][1]], [BosskitEnemy.STATE_STAGGER, true])
	check_eq([await until(enemy, &"windup"), hero.hits], [24, []])
	await ticks(39 * 15)
	check_eq(hero.hits.size(), 15)


func test_stagger_can_be_turned_off_or_need_poise():
	add_hero()
	for values in [{"stagger_time": 0}, {"poise": 2}]:
		var enemy := add_enemy(values)
		await until(enemy, &"windup")
		enemy.take_damage(1)
		check_eq(enemy.get_state_name(), &"windup")
		await until(enemy, &"recover")
		enemy.take_damage(1)
		check_eq(enemy.get_state_name(), &"stagger" if "poise" in values else &"recover")
		enemy.free()


func test_the_stagger_clip_is_stretched_over_it():
	add_hero()
	var clips := animation_player({"stagger": 1.0})
	var pointer := marker()
	var enemy := add_enemy({}, [clips, pointer])
	await until(enemy, &"windup")
	enemy.take_damage(1)
	await ticks(12)
	check_eq(clips.current_animation, &"stagger")
	check_near(pointer.position.x, 50, 0.01)


func test_a_boss_staggers_if_told_to_and_a_shift_comes_first():
	var boss := add_boss({"stagger_time": 1, "gravity": 0})
	boss.request_attack("swipe")
	boss.take_damage(1)
	check_eq(boss.get_state_name(), &"stagger")
	boss.take_damage(20)
	check_eq(boss.get_state_name(), &"phase_shift")


func test_it_is_invulnerable_for_a_moment_after_a_hit():
	var enemy := add_enemy({"invulnerable_time": 0.5})
	await seconds(1)
	check_eq([enemy.take_damage(1), enemy.take_damage(1)], [BosskitHit.LANDED, BosskitHit.IGNORED])
	await ticks(29)
	check(enemy.is_invulnerable())
	await ticks(1)
	check_eq([enemy.take_damage(1), enemy.health], [BosskitHit.LANDED, 1.0])


func test_the_chase_does_not_overwrite_knockback():
	var hero: Dummy = add_hero(Vector2(0, 200))
	var enemy := add_enemy({"apply_hit_knockback": 30})
	await until(enemy, &"chase")
	var before := enemy.position
	enemy.apply_hit(1, hero.position)
	await ticks(12)
	check_near(enemy.position.y, before.y - 30, 0.01)
