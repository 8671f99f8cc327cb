extends AnyDimensionCase
## A form's own body.


## A boss whose second form is 100 by 160. The shape is in the form, unless it `is_beside` it.
func add_grower(is_beside := false, rect := Rect2(-50, -160, 100, 160)) -> Node:
	var forms := ["Small", "Big"].map(func(it): return with(make("Marker"), {"name": it}))
	var shape: Node = with(box(rect, 100), {"name": "BigShape"})
	if is_beside:
		forms.append(shape)
	else:
		forms[1].add_child(shape)
	var phases := [
		phase({"form_path": "Small", "move_speed": 0}),
		phase({"form_path": "Big", "move_speed": 0, "enter_at_health_ratio": 0.5})
	]
	return add_boss({"phases": phases, "auto_attack": false, "contact_damage": 1}, forms)


func is_touched_at(player: Node, x: float) -> bool:
	player.position = vec(x)
	await seconds(0.2)
	player.hits.clear()
	await seconds(0.7)
	return not player.hits.is_empty()


func test_the_body_changes_with_the_form_and_back_on_a_reset() -> void:
	var player := add_player(500)
	for is_beside: bool in [false, true]:
		var boss := add_grower(is_beside)
		check(not await is_touched_at(player, 50))
		boss.take_damage(20)
		await seconds(1.1)
		check(await is_touched_at(player, 50))
		check(not await is_touched_at(player, 70))
		boss.reset()
		check(not await is_touched_at(player, 50))
		check(await is_touched_at(player, 25))
		boss.free()


func test_a_larger_body_makes_room_for_itself() -> void:
	add_wall(Rect2(22, -500, 200, 500))
	var boss := add_grower(false, Rect2(-50, -80, 100, 160))
	await ticks(5)
	boss.take_damage(20)
	await ticks(3)
	check(pixels(boss.position).x <= -27.9 and pixels(boss.position).x > -40, str(boss.position))
	check_near(pixels(boss.position).y, -80, 1)


func test_a_form_can_change_from_a_physics_callback_and_from_a_snapshot() -> void:
	var boss := add_grower()
	var player := add_player(500)
	var trigger := area(Rect2(-5, -45, 10, 10), {"collision_mask": BOSS_LAYER})
	trigger.body_entered.connect(func(body): body.take_damage(20), CONNECT_ONE_SHOT)
	await ticks(2)
	add_child(trigger)
	await seconds(1.3)
	check(await is_touched_at(player, 50))
	var saved: String = boss.save_state()
	boss.free()
	add_grower().load_state(saved)
	check(await is_touched_at(player, 50))
