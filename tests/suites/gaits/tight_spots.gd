extends LevelCase
## Gaits and jumps among neighbours, at the edge of aggro, and on platforms that move.

const HALL := [
	"#                        #", "#A B C D   P             #", "##########################"
]
const GAP := ["", "", "  E           P", "#####   ########"]


func test_a_queue_of_jumpers_stays_on_the_floor_and_stands_idle() -> void:
	add_level(HALL)
	add_target(places.P)
	var queue := []
	for letter in "ABCD":
		var rig := [clips(), with(make("Marker"), {"name": "Marker"})]
		queue.append(add_enemy(places[letter], {"jump_height": 160}, rig))
	await seconds(0.2)
	for tick in 600:
		await ticks(1)
		check(queue.all(func(it): return it.is_on_floor()))
	# In 3D they go round each other.
	for index in 0 if is_3d else 3:
		check(pixels(queue[index + 1].position - queue[index].position).x > 8)
	check(is_3d or queue[0].get_child(1).current_animation == "idle")


func test_a_detour_out_of_the_aggro_radius_does_not_lose_the_target() -> void:
	add_level(["", " P        ", "########  ", "", "         #", " E       ##", "###########"])
	var enemy := add_enemy(places.E, {"jump_height": 160, "aggro_radius": 280})
	var changes := record(enemy.target_changed)
	await check_reaches(enemy, add_target(places.P), 10)
	check_eq(changes.size(), 1)


func test_a_coward_does_not_lose_the_target_that_it_runs_from() -> void:
	add_level(HALL)
	var values := {"gait": gait("flee", {"distance": 400}), "idle_gait": gait("patrol")}
	var enemy := add_enemy(places.P + vec(40), values.merged({"aggro_radius": 220}))
	var changes := record(enemy.target_changed)
	add_target(places.P)
	await seconds(6)
	check_eq(changes.size(), 1)


func test_hoppers_stay_on_a_fast_platform() -> void:
	for each: Resource in [gait("hop"), gait("bounce", {"height": 48})]:
		clear()
		add_ferry(vec(0, 0), vec(160, 0), 2, 64)
		var enemy := add_enemy(vec(0, -1), {"idle_gait": each})
		var way := await track(enemy, 30)
		check(bounds_of(way).end.y < 2 and bounds_of(way).position.y < -6, each.resource_name)


func test_a_reset_in_mid_jump_lands_the_jump_unless_the_game_moves_the_fighter() -> void:
	for is_moved in [false, true]:
		clear()
		add_level(GAP)
		add_target(places.P)
		var enemy := add_enemy(places.E, {"jump_height": 160})
		while pixels(enemy.position).x < 90:
			await ticks(1)
		enemy.reset()
		enemy.move_speed = 0
		if is_moved:
			enemy.position = places.E
		await seconds(2)
		check_near(pixels(enemy.position).y, 48, 0.5)
		check_near(pixels(enemy.position).x, 40 if is_moved else 134, 1 if is_moved else 10)


func test_a_fighter_that_loses_its_target_rides_back_home() -> void:
	add_level(["", "", "  E            P", "####          ####"])
	add_ferry(vec(84, 48), vec(204, 48), 3, 32)
	var player := add_target(places.P)
	var enemy := add_enemy(places.E, {"jump_height": 100, "idle_gait": gait("patrol")})
	while pixels(enemy.position).x < 140:
		await ticks(1)
	player.free()
	await seconds(15)
	check(bounds_of(await track(enemy, 6)).end.x < 64)


func test_a_quick_lift_is_taken_though_a_floor_lies_under_the_target() -> void:
	add_level(["", "       P", "     ####", "", "", "", "  E", "###  ####"])
	add_ferry(vec(64, 112), vec(64, 32), 3, 28)
	await check_reaches(add_enemy(places.E, {"jump_height": 100}), add_target(places.P), 40)


func test_a_fighter_that_flutters_also_flies_after_its_target() -> void:
	add_level(["  E         ", "", "", "           P", "#    #######"])
	var enemy := add_enemy(places.E, {"idle_gait": gait("fly")})
	await check_reaches(enemy, add_target(places.P), 5, 66)


func test_a_flyer_patrols_across_a_gap_and_flutters_at_its_height() -> void:
	add_level(["#          #", "#          #", "# E        #", "####   #####"])
	var enemy := add_enemy(places.E, {"gait": gait("fly"), "idle_gait": gait("patrol")})
	check(bounds_of(await track(enemy, 6)).end.x > 160)
	enemy.idle_gait = gait("fly", {"height": 100, "distance": 40})
	enemy.reset()
	await seconds(3)
	check(bounds_of(await track(enemy, 5)).end.y < 36)


func test_hops_keep_their_length_down_a_slope() -> void:
	add_level(["E", "#\\", "##\\", "###\\", "####\\", "#####\\    P", "############"])
	var enemy := add_enemy(places.E, {"gait": gait("hop", {"pause_time": 0.1})})
	await check_reaches(enemy, add_target(places.P), 8)


func test_a_hopper_turns_at_its_leash() -> void:
	add_level(HALL)
	var enemy := add_enemy(places.P, {"idle_gait": gait("hop"), "leash_radius": 96})
	await seconds(3)
	check(bounds_of(await track(enemy, 8)).size.x > 40)


func test_a_wanderer_takes_strides_that_are_shorter_than_its_body() -> void:
	add_level(HALL)
	var enemy := add_enemy(places.P, {"idle_gait": gait("wander", {"stride": 16})})
	check(bounds_of(await track(enemy, 5)).size.x > 3)


func test_with_no_gait_a_fighter_stays_where_it_loses_its_target() -> void:
	add_level(HALL)
	var player := add_target(places.P)
	var enemy := add_enemy(places.A)
	await seconds(1)
	player.free()
	await ticks(2)
	check(bounds_of(await track(enemy, 2)).size.x < 0.1)


func test_a_fighter_that_closes_in_goes_home_too() -> void:
	add_level(HALL)
	var values := {"gait": gait("stand", {"closes_in": true}), "idle_gait": gait("stand")}
	var enemy := add_enemy(places.A, values)
	await ticks(5)
	var player := add_target(places.P)
	await seconds(1)
	player.free()
	await seconds(3)
	check_near(pixels(enemy.position - places.A).x, 0, 1)
