extends LevelCase
## A fighter with a `jump_height` finds its way over a level. 160 is two and a half tiles.

const JUMPER := {"jump_height": 160}


func chase_in(rows: Array, values := JUMPER) -> Array:
	add_level(rows)
	return [add_enemy(places.E, values), add_target(places.P)]


func check_crosses(rows: Array, limit := 8.0, values := JUMPER) -> void:
	var pair := chase_in(rows, values)
	await check_reaches(pair[0], pair[1], limit)
	clear()


func test_it_jumps_gaps_as_wide_as_it_walks_in_the_air() -> void:
	await check_crosses([" E          P ", "#### ##   ####"])
	await check_crosses([" P          E ", "#### ##   ####"])


func test_it_climbs_steps_and_comes_down_them() -> void:
	var stairs := ["          P ", "        ####", "        ####", " E   #######", "############"]
	await check_crosses(stairs)
	await check_crosses(
		stairs.map(func(row): return row.replace("E", "p").replace("P", "E").to_upper())
	)


func test_it_jumps_onto_a_step_of_just_its_jump_height() -> void:
	var step := ["      P ", "    ####", " E  ####", "########"]
	await check_crosses(step, 5, {"jump_height": 128})


func test_it_never_leaves_the_floor_for_what_it_cannot_reach() -> void:
	var wall := ["       P ", "     ####", "     ####", " E   ####", "#########"]
	var roof := ["#########", " E     P ", "###   ###"]
	for rows: Array in [[" E            P ", "####        ####"], wall, roof]:
		var enemy: Node = chase_in(rows)[0]
		var bounds := bounds_of(await track(enemy, 5))
		check(bounds.size.y < 1, "it moved within %s" % bounds)
		check_eq(enemy.get_state_name(), &"idle")
		clear()


func test_with_no_jump_height_it_stays_at_the_gap() -> void:
	var enemy: Node = chase_in([" E      P ", "#### #####"], {})[0]
	check(bounds_of(await track(enemy, 3)).end.x < 64)


func test_it_goes_the_long_way_round() -> void:
	await check_crosses(
		[
			"            P ",
			"    ##########",
			"              ",
			"##            ",
			"##          E ",
			"##############",
		],
		10
	)


func test_it_walks_slopes_without_jumping() -> void:
	var enemy: Node = chase_in(["          ", "    /##\\  ", " E /####\\   P", "##############"])[0]
	await seconds(0.2)
	var airborne := 0
	for tick in 180:
		await ticks(1)
		airborne += int(not enemy.is_on_floor())
	check(airborne < 6, "it was in the air for %d ticks" % airborne)
	check(pixels(enemy.position).x > 170)


func test_it_does_not_drop_where_it_could_not_get_out_unless_its_target_is_there() -> void:
	var rows := [" E           P ", "###         ###", "###         ###", "###         ###"]
	var pair := chase_in(rows + ["###    Q    ###", "###############"])
	check(bounds_of(await track(pair[0], 4)).end.y < 17)
	pair[1].position = places.Q
	await check_reaches(pair[0], pair[1], 5)


func test_it_goes_up_and_down_through_one_way_platforms() -> void:
	if is_3d:
		return check(true, "3D has none")
	var rows := ["#  P  #", "#=====#", "#     #", "#=====#", "#  E  #", "#######"]
	var pair := chase_in(rows)
	await check_reaches(pair[0], pair[1], 5)
	pair[1].position = places.E
	await check_reaches(pair[0], pair[1], 5)


func test_it_waits_for_a_ferry_and_rides_it() -> void:
	var pair := chase_in([" E                  P ", "###                ###"])
	add_ferry(vec(270, 16), vec(80, 16), 4)
	await check_reaches(pair[0], pair[1], 20)


func test_it_takes_a_lift() -> void:
	var rows := ["        P ", "       ###"]
	for row in 6:
		rows.append("       ###")
	var pair := chase_in(rows + [" E     ###", "####   ###"])
	add_ferry(vec(88, 16), vec(88, 144), 3)
	await check_reaches(pair[0], pair[1], 20)


func test_a_round_body_jumps_too() -> void:
	add_level(["           P ", " E     ######", "####  #######"])
	var body := make("CollisionShape")
	body.shape = CapsuleShape3D.new() if is_3d else CapsuleShape2D.new()
	with(body.shape, {"radius": units(6), "height": units(16)})
	body.position = vec(0, -8)
	await check_reaches(add_enemy(places.E, JUMPER, [], body), add_target(places.P), 6)


func test_it_jumps_alike_at_other_tick_rates() -> void:
	for rate: int in [30, 144]:
		Engine.physics_ticks_per_second = rate
		await check_crosses(["           P ", " E      #####", "####   ######"])
	Engine.physics_ticks_per_second = 60


func test_a_jump_goes_on_through_an_interruption_and_starts_no_attack() -> void:
	var pair := chase_in([" E       P ", "####   ####"])
	var enemy: Node = pair[0]
	await seconds(0.2)
	while enemy.is_on_floor():
		await ticks(1)
	enemy.interrupt()
	check(enemy.request_attack("swing"))
	while not enemy.is_on_floor() and pixels(enemy.position).y < 100:
		check_eq(enemy.get_state_name(), &"chase")
		await ticks(1)
	check(pixels(enemy.position).x > 108)
	check(await until(enemy, &"windup") < 3)


func test_a_snapshot_carries_on_from_any_tick_of_a_search_or_a_jump() -> void:
	var rows := ["             P ", "          #####", " E     ########", "####  #########"]
	var enemy: Node = chase_in(rows)[0]
	await ticks(2)
	var saves := []
	var points := []
	for tick in 150:
		saves.append(enemy.save_state())
		await ticks(1)
		points.append(pixels(enemy.position))
	for tick in range(0, 120, 7):
		check_eq(enemy.load_state(saves[tick]), OK)
		await ticks(30)
		check_near(pixels(enemy.position).distance_to(points[tick + 29]), 0, 0.2)


func test_the_rig_plays_jump_and_fall() -> void:
	add_level([" E       P ", "####   ####"])
	var rig := clips({"walk": 1.0, "jump": 0.3, "fall": 0.3})
	var enemy := add_enemy(places.E, JUMPER, [marker(), rig])
	var played := record(rig.animation_started)
	await check_reaches(enemy, add_target(places.P), 5)
	check_eq(
		played.slice(played.find(&"jump"), played.find(&"jump") + 3), [&"jump", &"fall", &"walk"]
	)
