extends AnyDimensionCase
## Fights with physics interpolation on.


## Art that counts how often it is told not to be interpolated.
class Art:
	extends Sprite2D

	var cuts := 0

	func _notification(what: int) -> void:
		cuts += int(what == NOTIFICATION_RESET_PHYSICS_INTERPOLATION)


func _enter_tree():
	get_tree().physics_interpolation = true


func after_test():
	get_tree().physics_interpolation = false


func test_it_changes_no_outcome():
	var boss := add_boss({}, [hitbox(), art()])
	var player := add_player(-60)
	check_eq([await until(boss, &"active"), player.hits], [87, [1.0]])


func test_a_turn_is_a_cut_and_a_walk_is_not():
	var sprite := Art.new()
	sprite.add_child(Sprite2D.new())
	add_boss({}, [sprite])
	var player := add_player(900)
	await ticks(5)
	sprite.cuts = 0
	await ticks(30)
	check_eq(sprite.cuts, 0)
	player.position.x = -900
	await ticks(30)
	check_eq([sprite.scale.x, sprite.cuts], [-1.0, 1])


func test_a_3d_boss_is_shown_between_its_ticks_and_a_load_is_a_cut():
	is_3d = true
	add_wall(Rect2(-5000, 0, 10000, 100))
	var boss := add_boss({}, [art()])
	add_player(900)
	Engine.physics_ticks_per_second = 10
	var text: String = boss.save_state()
	var shown := {}
	for _frame in 120:
		await get_tree().process_frame
		shown[boss.get_global_transform_interpolated().origin.z] = true
	check(shown.size() > 100, "it was shown in only %d places" % shown.size())
	boss.load_state(text)
	await get_tree().process_frame
	check_near(boss.get_global_transform_interpolated().origin.z, 0, 0.3)


func test_a_teleport_is_a_cut():
	is_3d = true
	add_wall(Rect2(-5000, 0, 10000, 100))
	var first := phase({"relocation": BossPhase.RELOCATION_TELEPORT, "move_speed": 0})
	var boss := add_boss({"phases": [first], "anchors": {"Far": vec(320)}})
	Engine.physics_ticks_per_second = 10
	boss.request_relocation()
	var shown := {}
	for _frame in 90:
		await get_tree().process_frame
		shown[roundi(boss.get_global_transform_interpolated().origin.z)] = true
	check_eq(shown.keys(), [0, 10])
