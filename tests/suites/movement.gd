extends FightCase
## Walking, facing and range, in side view and top-down.

const TOP_DOWN := {"motion_mode": CharacterBody2D.MOTION_MODE_FLOATING, "collision_mask": 0}


class Hopper:
	extends Boss

	func _steer(wanted: Vector2, _delta: float) -> Vector2:
		return Vector2(0.0, -400.0 if is_on_floor() else wanted.y)


func test_it_stops_where_it_can_hit_a_standing_player():
	var boss := add_boss({}, [hitbox(Rect2(55, -60, 35, 60))])
	var player: Dummy = add_player(300)
	var finished := record(boss.attack_finished)
	await seconds(14)
	await until(boss, &"idle")
	check(finished.size() >= 5)
	check_eq(player.hits.size(), finished.size())


func test_it_backs_out_of_its_blind_spot():
	var boss := add_boss({}, [hitbox(Rect2(55, -60, 35, 60))])
	var player: Dummy = add_player(10)
	await until(boss, &"recover")
	check_eq([player.hits, boss.get_facing()], [[1.0], Vector2.RIGHT])


func test_it_does_not_press_against_a_solid_player():
	var boss := add_boss({"collision_mask": WORLD_LAYER | PLAYER_LAYER})
	add_player(200)
	await seconds(4)
	await until(boss, &"idle")
	check(not boss.is_on_wall() and 200 - boss.position.x > 31)


func test_a_target_overhead_is_neither_attacked_nor_a_reason_to_flicker():
	var sprite := Sprite2D.new()
	var boss := add_boss({}, [sprite])
	var player: Dummy = add_player()
	var started := record(boss.attack_started)
	for tick in 120:
		player.position = Vector2(2 if tick % 2 == 0 else -2, -570)
		await ticks(1)
		check(not sprite.flip_h)
	check_eq(started, [])


func test_a_leash_keeps_it_off_a_ledge():
	ground.free()
	add_wall(Rect2(-100, 0, 200, 50))
	var boss := add_boss({"leash_radius": 80})
	add_player(600)
	await seconds(4)
	check(boss.is_on_floor())
	check_near(boss.position.x, 80, 2)


func test_a_script_can_replace_the_movement():
	var boss := add_boss({}, [], Hopper.new())
	add_player(600)
	await ticks(22)
	check_eq(boss.position.x, 0.0)
	check_near(boss.position.y, -66, 5)


func test_top_down_it_chases_in_the_plane_and_does_not_fall():
	var boss := add_boss(TOP_DOWN)
	await seconds(1)
	check_eq(boss.position, Vector2.ZERO)
	with(add_player(), {"position": Vector2(-300, 400)})
	await seconds(1)
	check_near(boss.position.distance_to(Vector2(-54, 72)), 0, 0.1)
	check_near(boss.get_facing().angle(), Vector2(-3, 4).angle())


func test_top_down_both_the_hitbox_and_the_arc_aim_in_any_direction():
	var player: Dummy = add_player()
	var opposite: Dummy = add_player()
	for direction in 8:
		var offset := Vector2.from_angle(direction * TAU / 8) * 75
		player.position = offset
		opposite.position = -offset * 1.1
		var sprite := Sprite2D.new()
		var holder := Sprite2D.new()
		holder.add_child(hitbox(Rect2(30, -10, 60, 20)))
		var rigs := [[sprite], [hitbox(Rect2(30, -10, 60, 20))], [holder]]
		var bosses := rigs.map(func(parts): return add_boss(TOP_DOWN, parts))
		await until(bosses[0], &"recover")
		check_eq([player.hits.size(), opposite.hits], [3 * (direction + 1), []])
		check(absf(offset.x) < 1 or sprite.flip_h == (offset.x < 0))
		check_eq(sprite.rotation, 0.0)
		bosses.map(func(boss): boss.free())


func test_top_down_the_arc_spans_its_half_angle():
	var wide := attack({"reach": 300, "hit_half_angle": 120})
	var boss := add_boss(TOP_DOWN.merged({"phases": [phase({"attacks": [wide], "move_speed": 0})]}))
	var players := [0, 110, -110, 135, -135].map(
		func(degrees):
			return with(add_player(), {"position": Vector2.from_angle(deg_to_rad(degrees)) * 280})
	)
	boss.target = players[0]
	await until(boss, &"recover")
	check_eq(players.map(func(it): return it.hits.size()), [1, 1, 1, 0, 0])


func test_top_down_knockback_works_both_ways():
	var pushing := phase({"attacks": [attack({"knockback": 50})]})
	var boss := add_boss(TOP_DOWN.merged({"phases": [pushing]}))
	var player: Dummy = with(add_player(), {"position": Vector2(0, 60)})
	var landed := record(boss.hit_landed)
	await until(boss, &"recover")
	check_eq(landed[0].knockback, Vector2(0, 50))
	boss.apply_hit(1, player.position)
	await seconds(0.3)
	check_near(boss.position.y, -16, 0.01)


func test_a_boss_that_shrinks_walks_closer():
	var boss := add_boss_with({"reach": 70}, [hitbox()])
	var player: Dummy = add_player(65)
	await ticks(2)
	boss.scale = Vector2(0.5, 0.5)
	await until(boss, &"recover")
	check_eq(player.hits, [1.0])
