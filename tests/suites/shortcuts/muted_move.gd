extends EnemyCase
## A fighter tells the physics server of its own moves itself, and that changes nothing.


class Listener:
	extends BosskitEnemy

	var moves := 0

	func _notification(what: int) -> void:
		moves += int(what == NOTIFICATION_TRANSFORM_CHANGED)


## The ticks on which `enemy` enters and leaves an area, and where the server has it on each.
func course_of(enemy: BosskitEnemy) -> Array:
	var seen := []
	var gate := area(Rect2(60, -20, 20, 40), {"collision_mask": BOSS_LAYER})
	gate.body_entered.connect(func(_body): seen.append("in"))
	gate.body_exited.connect(func(_body): seen.append("out"))
	add_child(gate)
	add_enemy({}, [], enemy)
	for tick in 70:
		await get_tree().physics_frame
		var state := PhysicsServer2D.body_get_direct_state(enemy.get_rid())
		seen.append([state.transform, state.linear_velocity])
		enemy.position.y += 3 if tick == 20 else 0
	gate.free()
	return seen


func test_areas_and_the_server_see_it_as_they_do_with_notifications():
	add_hero(Vector2(210, 0))
	await get_tree().physics_frame
	var plain := BosskitEnemy.new()
	var muted := await course_of(plain)
	plain.free()
	check("in" in muted and "out" in muted)
	check_eq(muted, await course_of(Listener.new()))


func test_a_script_that_listens_is_told_of_every_move():
	add_hero(Vector2(210, 0))
	var enemy: Listener = add_enemy({}, [], Listener.new())
	await ticks(5)
	enemy.moves = 0
	await ticks(20)
	check_eq(enemy.moves, 20)
