extends "../gaits/tight_spots.gd"
## The same tests, in 3D.


func _init() -> void:
	is_3d = true


func test_a_circle_shrinks_to_fit_its_floor() -> void:
	add_level(["    E", "#########"])
	var enemy := add_enemy(places.E, {"idle_gait": gait("circle", {"distance": 200})})
	await seconds(5)
	var way := bounds_of(await track(enemy, 10))
	check(way.size.x > 10 and way.end.y < 17, str(way))


func test_a_route_below_the_fighter_is_turned_as_it_was_placed() -> void:
	add_level(["    E      ", "###########"])
	var path: Path3D = with(Path3D.new(), {"name": "Route", "curve": Curve3D.new()})
	path.curve.add_point(Vector3.ZERO)
	path.curve.add_point(Vector3.LEFT * 2)
	var values := {
		"idle_gait": gait("patrol", {"route_path": "Route"}), "rotation": Vector3.UP * PI / 2
	}
	var enemy := add_enemy(places.E, values, [path])
	await seconds(1)
	enemy.move_speed += 1
	check_near(bounds_of(await track(enemy, 6)).size.x, 64, 2)
