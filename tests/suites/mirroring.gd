extends FightCase
## Where a 2D swing hits as the boss faces one way or the other.


func hits_of_one_swing(boss: Boss, player: Dummy) -> int:
	player.hits.clear()
	await until(boss, &"windup")
	await until(boss, &"recover")
	return player.hits.size()


func test_a_concave_polygon_hits_on_both_sides_with_its_true_outline():
	var points := [[20, -90], [95, -90], [95, 0], [75, 0], [75, -70], [20, -70]]
	var polygon := CollisionPolygon2D.new()
	polygon.polygon = points.map(func(point): return Vector2(point[0], point[1]))
	var hook: Area2D = with(Area2D.new(), {"name": "Hitbox", "collision_mask": PLAYER_LAYER})
	hook.add_child(polygon)
	var boss := add_boss({"speed_multiplier": 0}, [hook])
	var player: Dummy = add_player()
	for x in [85, -85, 45, -45]:
		player.position.x = x
		check_eq(await hits_of_one_swing(boss, player), 1 if absi(x) == 85 else 0)
	await ticks(1)
	check(polygon.disabled)


func test_the_whole_geometry_is_mirrored_wherever_the_offset_is():
	var player: Dummy = add_player(-60)
	var behind: Dummy = add_player(65)
	var sprite := Sprite2D.new()
	sprite.add_child(hitbox())
	var folder: Node2D = with(Node2D.new(), {"position": Vector2(50, 0)})
	folder.add_child(hitbox(Rect2(-30, -60, 70, 60)))
	var on_area: Area2D = with(hitbox(Rect2(-35, -60, 70, 60)), {"position": Vector2(55, 0)})
	for part in [hitbox(), on_area, sprite, folder]:
		var boss := add_boss({}, [part])
		check_eq([await hits_of_one_swing(boss, player), behind.hits], [1, []])
		check_eq([boss.scale, boss.get_problems()], [Vector2.ONE, PackedStringArray()])
		boss.free()


func test_art_drawn_facing_left_hits_to_the_right():
	var sprite := Sprite2D.new()
	var boss := add_boss({"drawn_facing_left": true}, [hitbox(Rect2(-90, -60, 70, 60)), sprite])
	check_eq([boss.get_facing(), sprite.flip_h], [Vector2.LEFT, false])
	check_eq([await hits_of_one_swing(boss, add_player()), sprite.flip_h], [1, true])


func test_a_body_that_the_level_flips_or_scales_still_hits():
	var player: Dummy = add_player()
	for size in [Vector2(-1, 1), Vector2(2, 2)]:
		var boss := add_boss({"scale": size}, [hitbox()])
		check_eq(await hits_of_one_swing(boss, player), 1)
		boss.free()
