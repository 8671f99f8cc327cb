extends AnyDimensionCase
## A small change to a running fighter takes effect, and does not scan or compile it again.

var boss: Node
var player: Node


func start(parts := []) -> void:
	player = add_player(400)
	boss = add_boss({}, parts)
	await ticks(5)


## Each scan connects a new listener to the resources that it has read.
func last_scan() -> int:
	return boss.phases[0].changed.get_connections()[0].callable.get_object_id()


func speed() -> float:
	await ticks(2)
	return pixels(boss.velocity).x


func test_an_edit_to_a_resource_does_scan():
	await start()
	var scan := last_scan()
	boss.phases[0].move_speed = 30
	check_near(await speed(), 30)
	check(last_scan() != scan)


func test_a_multiplier_does_not():
	await start()
	var scan := last_scan()
	boss.speed_multiplier = 2
	boss.damage_multiplier = 3
	boss.cooldown_multiplier = 0.5
	check_near(await speed(), 180)
	await boss.hit_landed
	check_eq([player.hits, last_scan()], [[3.0], scan])


func test_a_distance_is_in_the_fighters_own_units():
	await start()
	var scan := last_scan()
	boss.leash_radius = units(50)
	await seconds(2)
	check_near(pixels(boss.position).x, 50, 1)
	check_eq(last_scan(), scan)


func test_a_multiplier_outlasts_a_scan_and_a_reset():
	await start()
	boss.speed_multiplier = 2
	boss.reset()
	check_near(await speed(), 180)


func test_a_shape_that_grows_with_a_multiplier_does():
	var reach := hitbox(Rect2(20, -60, 70, 60))
	await start([reach])
	for collider: Node in [boss, reach]:
		var scan := last_scan()
		var shape: Resource = collider.shape_owner_get_shape(collider.get_shape_owners()[0], 0)
		shape.size *= 1.5
		boss.speed_multiplier = 2
		await ticks(2)
		check(last_scan() != scan)


func test_a_bad_multiplier_is_still_reported():
	await start()
	expect_log("`speed_multiplier` is -1")
	boss.speed_multiplier = -1
	check_near(await speed(), 90)
	boss.speed_multiplier = 0.5
	check_near(await speed(), 45)


func test_a_problem_whose_numbers_keep_changing_is_reported_once():
	await start()
	expect_log("`speed_multiplier` is -1, so 1 is used instead. Set it to a number of 0 or more")
	for tick in 10:
		boss.speed_multiplier = -1 - tick * 0.25
		await ticks(1)
	expect_log("`damage_multiplier` is -1")
	boss.damage_multiplier = -1
	await ticks(2)


func test_a_damage_number_does_not():
	await start([art()])
	var scan := last_scan()
	var number := make("Node")
	number.add_child(Label3D.new() if is_3d else Label.new())
	number.add_child(AnimationPlayer.new())
	for child: Node in [number, Timer.new(), make("CharacterBody")]:
		boss.add_child(child)
		await ticks(2)
		child.free()
		await ticks(2)
	check_eq(last_scan(), scan)


func test_new_art_shows_the_telegraph_without_a_scan():
	await start()
	var scan := last_scan()
	var spark := art()
	boss.add_child(spark)
	await until(boss, &"windup")
	await ticks(20)
	check(spark.scale.x > 1.01)
	check_eq(last_scan(), scan)


func test_a_child_that_the_fight_uses_is_found_and_missed():
	await start()
	var wide := hitbox(Rect2(-90, -60, 70, 60))
	boss.add_child(wide)
	for phase in boss.phases:
		expect_log("lies wholly behind")
	await ticks(2)
	var scan := last_scan()
	wide.free()
	await boss.hit_landed
	check(last_scan() != scan)


func test_a_child_at_a_path_is_found():
	await start()
	expect_log("`visual_path`")
	boss.visual_path = ^"Late"
	await ticks(2)
	var late: Node = with(make("Marker"), {"name": "Late"})
	boss.add_child(late)
	await until(boss, &"windup")
	await ticks(20)
	check(late.scale.x > 1.01)


func test_a_new_target_is_measured_and_checked_without_a_scan():
	await start()
	var scan := last_scan()
	var ghost := add_player(-300)
	ghost.collision_layer = 0
	boss.target = ghost
	expect_log("so it cannot be hit")
	check_near(await speed(), -90)
	boss.target = player
	await boss.hit_landed
	check_eq(last_scan(), scan)
