extends AnyDimensionCase
## What physics on its own thread forbids between physics frames, or has yet to hear of in one.


func test_it_can_be_saved_loaded_and_told_to_attack_between_physics_frames():
	var player := add_player()
	var boss := add_boss({"line_of_sight": true, "auto_attack": false})
	await ticks(5)
	check_eq(boss.load_state(boss.save_state()), OK)
	boss.request_attack("swipe")
	await ticks(1)
	check(boss.is_on_floor())
	await seconds(1)
	check_eq(player.hits.size(), 1)


func test_physics_has_its_own_thread_if_that_was_asked_for():
	for dimension in ["2d", "3d"]:
		var setting := "physics/%s/run_on_separate_thread" % dimension
		check_eq(ProjectSettings.get_setting_with_override(setting), OS.has_feature("threaded"))


func test_it_can_be_spawned_inside_a_physics_frame():
	var player := add_player(200)
	await get_tree().physics_frame
	add_boss()
	await seconds(3)
	check(player.hits.size() > 0)
