extends DemoCase
## The stand-in player of the rooms that Try runs.

const STARTER := "res://addons/bosskit/starter/%s.tscn"
const ROOMS := ["side_view", "top_down", "space"]

var room: Node
var player: Node
var options_set := []


func after_test() -> void:
	for option: String in options_set:
		ProjectSettings.set_setting("bosskit/lab/" + option, null)


func open(called: String, numbers := {}) -> void:
	if room:
		room.free()
	for option: String in numbers:
		ProjectSettings.set_setting("bosskit/lab/" + option, numbers[option])
		options_set.append(option)
	room = load(STARTER % called).instantiate()
	add_child(room)
	player = room.get_node("Player")
	await ticks(5)


func test_its_moves_follow_its_scale():
	var gone := []
	for size in [1.0, 0.25]:
		await open("top_down")
		player.scale *= size
		var from: Vector2 = player.position
		await hold(key(KEY_D), 20)
		gone.append(player.position.x - from.x)
	check(gone[0] > 20)
	check_near(gone[1], gone[0] / 4, 0.1)


func unit() -> float:
	return 32.0 if player is Node3D else 1.0


## In pixels: how far to the right it is, and how high.
func place() -> Vector2:
	return Vector2(player.position.x, player.position.y * (1 if player is Node3D else -1)) * unit()


## A boss that stands still, with the edge of its body `gap` pixels from the player's middle.
func add_boss(gap: float) -> Node:
	var boss: Node = load(STARTER % ("boss_3d" if player is Node3D else "boss")).instantiate()
	boss.auto_step = false
	boss.position = player.position
	boss.position.x += gap / unit() + boss.get_node("Shape").shape.radius
	room.add_child(boss)
	return boss


func hit(damage: float) -> int:
	var blow := BosskitHit.new()
	blow.damage = damage
	return player.receive_hit(blow)


func test_it_runs_and_dodges_by_the_projects_numbers():
	for called: String in ROOMS:
		await open(called, {"speed": 90.0, "dodge_distance": 200.0, "dodge_time": 0.41})
		var start := place()
		await hold(key(KEY_D), 60)
		check_near(place().x - start.x, 90, 2)
		start = place()
		await hold(key(KEY_K), 18)
		check_eq(hit(1), BosskitHit.DODGED)
		await hold(key(KEY_K), 15)
		await seconds(1)
		check_near(place().x - start.x, 200, 0.5)


func test_a_dodge_time_of_0_is_no_dodge():
	await open("top_down", {"dodge_time": 0.0})
	var start := place()
	await hold(key(KEY_SHIFT), 3)
	check_eq([place(), hit(1)], [start, BosskitHit.LANDED])


func test_its_body_has_the_projects_size_and_stands_on_the_floor():
	var numbers := {"radius": 8.0, "height": 96.0}
	await open("side_view", numbers)
	check_eq(player.get_node("Shape").shape.size, Vector2(16, 96))
	check_near(player.position.y + 48, room.get_node("Floor").position.y, 0.2)
	await open("top_down", numbers)
	check_eq(player.get_node("Shape").shape.radius, 8.0)
	await open("space", numbers)
	var capsule: CapsuleShape3D = player.get_node("Shape").shape
	check_eq([capsule.radius, capsule.height, player.is_on_floor()], [0.25, 3.0, true])
	check_near(player.position.y, 0, 0.02)


func test_a_strike_has_the_projects_reach_time_and_damage():
	for called: String in ROOMS:
		await open(called, {"attack_reach": 150.0, "attack_time": 1.0, "attack_damage": 7.0})
		var near := add_boss(145)
		var far := add_boss(155)
		var start := place()
		await hold(key(KEY_J), 2)
		await hold(key(KEY_A), 20)
		check_eq([near.health, place().x], [40.0, start.x])
		await ticks(10)
		check_eq([near.health, far.health], [33.0, 40.0])


func test_it_has_the_projects_health_and_mercy_time():
	for called: String in ROOMS:
		await open(called, {"health": 5.0, "mercy_time": 1.0})
		check_eq(hit(2), BosskitHit.LANDED)
		await seconds(0.9)
		check_eq(hit(2), BosskitHit.IGNORED)
		check("Health: 3 " in room.get_node("Hud/Keys").text)
		await seconds(0.2)
		check_eq(hit(3), BosskitHit.LANDED)
		var start := place()
		await hold(key(KEY_D), 10)
		check(place().x == start.x and "Defeated" in room.get_node("Hud/Keys").text)


func test_a_bad_setting_is_named_and_the_usual_numbers_count():
	expect_log("`speed` is -1")
	await open("top_down", {"speed": -1.0})
	var start := place()
	await hold(key(KEY_RIGHT), 30)
	check_near(place().x - start.x, 120, 5)


func test_neither_the_projects_actions_nor_a_focused_control_take_its_keys():
	for action: StringName in [&"ui_accept", &"ui_up", &"ui_right"]:
		InputMap.action_erase_events(action)
	for called: String in ["side_view", "space"]:
		await open(called)
		var field := LineEdit.new()
		room.add_child(field)
		field.grab_focus()
		var start := place()
		Input.action_press(&"ui_accept")
		await ticks(10)
		Input.action_release(&"ui_accept")
		check(place().is_equal_approx(start))
		await hold(key(KEY_SPACE), 2)
		await hold(key(KEY_RIGHT), 10)
		check(place().y - start.y > 30 and place().x - start.x > 30, str(place() - start))
	InputMap.load_from_project_settings()
