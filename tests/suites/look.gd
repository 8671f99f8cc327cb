extends FightCase
## Facing and the telegraph, laid over the art as it was authored.

const FADED := Color(0.2, 0.4, 1.0, 0.5)


func test_the_telegraph_is_relative_and_undone_on_every_exit():
	add_player(-60)
	var exits := [
		func(boss): await until(boss, &"active"),
		func(boss): boss.interrupt(),
		func(boss): boss.take_damage(20),
		func(boss): boss.kill(),
		func(boss): boss.reset(),
		func(boss): remove_child(boss),
	]
	for exit in exits:
		var authored := {"scale": Vector2(4, 4), "modulate": FADED, "self_modulate": FADED}
		var sprite: Sprite2D = with(Sprite2D.new(), authored)
		var boss := add_boss({}, [sprite])
		await until(boss, &"windup")
		await ticks(32)
		check_near(sprite.scale.x, 4 * 1.08, 0.02)
		check_near(sprite.self_modulate.r, 0.2 * 1.4, 0.01)
		check_eq(sprite.self_modulate.a, 0.5)
		await exit.call(boss)
		for key in authored:
			check_eq(sprite.get(key), authored[key])
		boss.free()


func test_the_telegraph_peaks_at_the_strike():
	var sprite := Sprite2D.new()
	var boss := add_boss({}, [sprite])
	boss.request_attack("swipe")
	for tick in 33:
		check_near(boss.get_windup_progress(), tick / 33.0)
		check_near(sprite.self_modulate.r, 1.0 + 0.4 * tick / 33.0)
		await ticks(1)
	check_eq([boss.get_state_name(), boss.get_windup_progress()], [&"active", 0.0])


func test_the_games_own_changes_survive_a_telegraph():
	var sprite := Sprite2D.new()
	var boss := add_boss({}, [sprite])
	add_player(-60)
	await until(boss, &"windup")
	await ticks(10)
	sprite.modulate = Color.RED
	sprite.scale = Vector2(2, 2)
	sprite.self_modulate.a = 0.5
	await ticks(5)
	check_eq([sprite.modulate, sprite.flip_h], [Color.RED, true])
	await until(boss, &"recover")
	check_eq([sprite.scale, sprite.self_modulate], [Vector2(2, 2), Color(1, 1, 1, 0.5)])


func test_facing_mirrors_a_sprite_with_its_offsets():
	var authored := {"position": Vector2(10, -5), "offset": Vector2(3, 0), "rotation": 0.5}
	var sprite: Sprite2D = with(Sprite2D.new(), authored)
	var before := sprite.transform
	add_boss({}, [sprite])
	var player: Dummy = add_player(-500)
	await ticks(2)
	sprite.position.y = -6
	await ticks(2)
	check_eq([sprite.flip_h, sprite.position, sprite.offset.x], [true, Vector2(-10, -6), -3.0])
	check_near(sprite.rotation, -0.5)
	sprite.position.y = -5
	player.position.x = 500
	await ticks(2)
	check_eq([sprite.flip_h, sprite.transform, sprite.offset.x], [false, before, 3.0])


func test_a_pivot_is_mirrored_and_tinted_with_its_parts_but_a_label_is_not():
	var pivot := Node2D.new()
	var arm: Polygon2D = with(Polygon2D.new(), {"position": Vector2(30, 0)})
	pivot.add_child(arm)
	var label := Label.new()
	var boss := add_boss({}, [pivot, label])
	add_player(-60)
	await ticks(2)
	check_near(arm.global_position.x, -30)
	await until(boss, &"windup")
	await ticks(20)
	check(arm.self_modulate.r > 1.2)
	check_eq([label.self_modulate, label.scale], [Color.WHITE, Vector2.ONE])


func test_exported_references_override_the_search():
	var body: Sprite2D = with(Sprite2D.new(), {"name": "Body"})
	var shadow := Sprite2D.new()
	var unused := animation_player()
	var used: AnimationPlayer = with(animation_player(), {"name": "Used"})
	var claw := hitbox(Rect2(20, -60, 70, 60), "Claw")
	var paths := {"visual_path": "Body", "animator_path": "Used", "hitbox_path": "Claw"}
	var boss := add_boss(paths, [shadow, body, unused, used, marker(), claw])
	add_player(-60)
	await until(boss, &"active")
	check_eq([body.flip_h, shadow.flip_h, is_open(claw)], [true, false, true])
	check_eq([used.assigned_animation, unused.assigned_animation], [&"swipe_active", &""])


func test_mirroring_the_art_can_be_turned_off():
	var sprite := Sprite2D.new()
	sprite.add_child(hitbox())
	var boss := add_boss({"mirror_visuals": false}, [sprite])
	var player: Dummy = add_player(-60)
	await until(boss, &"recover")
	check_eq([sprite.flip_h, sprite.scale, player.hits], [false, Vector2.ONE, [1.0]])


func test_a_relative_scale_tween_leaves_a_pivot_facing_its_target():
	var pivot := Node2D.new()
	pivot.add_child(Sprite2D.new())
	add_boss({"auto_attack": false}, [pivot])
	add_player(-60)
	await ticks(2)
	var tween := create_tween()
	tween.tween_property(pivot, "scale", pivot.scale * 1.2, 0.1)
	tween.tween_property(pivot, "scale", pivot.scale, 0.1)
	for _tick in 15:
		await ticks(1)
		check(pivot.scale.x <= -1.0, "the scale is %s" % pivot.scale)
	check_eq(pivot.scale, Vector2(-1, 1))


func test_a_shake_ends_at_rest_whether_its_home_was_read_before_or_after_turning():
	var sprite: Sprite2D = with(Sprite2D.new(), {"position": Vector2(10, 0)})
	add_boss({"auto_attack": false}, [sprite])
	add_player(-60)
	await ticks(2)
	for home in [-10.0, 10.0]:
		var tween := create_tween()
		for offset in [15, -15, 0]:
			tween.tween_property(sprite, "position:x", home + offset, 0.05)
		await seconds(0.3)
		check_eq(sprite.position.x, -10.0)


func test_a_punch_during_the_windup_does_not_keep_the_telegraph():
	var sprite := Sprite2D.new()
	var boss := add_boss({}, [sprite])
	boss.request_attack("swipe")
	await ticks(20)
	for property in ["scale", "self_modulate"]:
		var tween := create_tween()
		tween.tween_property(sprite, property, sprite.get(property) * 1.3, 0.1)
		tween.tween_property(sprite, property, sprite.get(property), 0.3)
	await until(boss, &"idle")
	check_eq([sprite.scale, sprite.self_modulate], [Vector2.ONE, Color.WHITE])


## A pivot, or a part, of a boss that faces left.
func mirrored(pivot := Node2D.new()) -> Node2D:
	pivot.add_child(Sprite2D.new())
	add_boss({"auto_attack": false, "speed_multiplier": 0}, [pivot])
	await ticks(3)
	return pivot


## The scale of `node` as each of the next frames is drawn.
func drawn_scales(node: Node2D, count: int) -> Array[Vector2]:
	var scales: Array[Vector2] = []
	for _frame in count:
		await get_tree().physics_frame
		scales.append(node.scale)
	return scales


func test_a_tween_to_a_fixed_scale_keeps_the_facing_and_the_proportions():
	add_player(-60)
	for node: Node2D in [Node2D.new(), BosskitPart.new()]:
		var pivot := await mirrored(node)
		var tween := create_tween().set_trans(Tween.TRANS_SINE)
		tween.tween_property(pivot, "scale", Vector2(1.5, 1.5), 0.2)
		tween.tween_property(pivot, "scale", Vector2.ONE, 0.2)
		var scales := await drawn_scales(pivot, 30)
		for size in scales:
			check_near(size.x, -size.y, 0.002)
		check_near(scales.min().x, -1.5, 0.02)
		check_eq(pivot.scale, Vector2(-1, 1))


func test_a_squash_that_is_set_and_tweened_back_is_shown_exactly():
	add_player(-60)
	var pivot := await mirrored()
	pivot.scale = Vector2(1.4, 0.6)
	create_tween().tween_property(pivot, "scale", Vector2.ONE, 0.2)
	for size in await drawn_scales(pivot, 20):
		check_near(size.x, size.y - 2.0, 0.002)
	check_eq(pivot.scale, Vector2(-1, 1))


func test_a_tween_to_other_proportions_ends_on_them():
	add_player(-60)
	var pivot := await mirrored()
	create_tween().tween_property(pivot, "scale", Vector2(0.8, 1.2), 0.2)
	for size in await drawn_scales(pivot, 20):
		check(size.x < -0.79, "the scale is %s" % size)
	check(pivot.scale.is_equal_approx(Vector2(-0.8, 1.2)), "the scale is %s" % pivot.scale)


func test_a_scale_tween_follows_a_turn_half_way_through():
	var player: Dummy = add_player(-60)
	var pivot := await mirrored()
	create_tween().tween_property(pivot, "scale", Vector2(2, 2), 0.5)
	await ticks(3)
	player.position.x = 60
	await ticks(2)
	for size in await drawn_scales(pivot, 35):
		check_near(size.x, size.y, 0.002)
	check_eq(pivot.scale, Vector2(2, 2))


func test_a_handler_of_animation_finished_finds_it_mirrored():
	var pivot: Node2D = with(Node2D.new(), {"name": "Marker"})
	pivot.add_child(Sprite2D.new())
	var clips := animation_player()
	for clip in ["swipe_windup", "swipe_active"].map(clips.get_animation):
		clip.track_set_path(clip.add_track(Animation.TYPE_VALUE), "Marker:scale")
		clip.track_insert_key(1, 0.0, Vector2(2, 2))
	var seen := []
	var note := func(_clip): seen.append([roundf(pivot.position.x), signf(pivot.scale.x)])
	clips.animation_finished.connect(note)
	var boss := add_boss({}, [pivot, clips])
	add_player(-60)
	await until(boss, &"recover")
	await ticks(2)
	check_eq(seen, [[-100.0, -1.0], [-100.0, -1.0]])
	check(pivot.scale.is_equal_approx(Vector2(-2, 2)), "the scale is %s" % pivot.scale)
