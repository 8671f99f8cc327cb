extends EnemyCase
## The shortcuts for fighters at rest and asleep change no result.


## A body that slides on every tick.
class PlainBody:
	extends CharacterBody2D

	var gravity := 0.0

	func _physics_process(delta: float) -> void:
		velocity = Vector2(0, velocity.y + gravity * delta if gravity else 0.0)
		move_and_slide()


func add_slider(place: Vector2, gravity: float) -> CharacterBody2D:
	var slider: PlainBody = with(
		PlainBody.new(), {"position": place, "gravity": gravity, "collision_layer": 0}
	)
	if not gravity:
		slider.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	slider.add_child(disc())
	add_child(slider)
	return slider


func move(body: Node2D, offset: Vector2, speed: float) -> void:
	var tween := create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	await (
		tween
		. tween_property(body, "position", offset, offset.length() / speed)
		. as_relative()
		. finished
	)
	await ticks(3)


func is_asleep(enemy: BosskitEnemy) -> bool:
	return not enemy.get_child(0, true).is_physics_processing()


## A resting boss and a sleeping enemy in side view, on a floor at y = 10.
func add_resters() -> Array:
	var boss := add_boss({"position": Vector2(100, 10)})
	return [boss, add_enemy(TO_SIDE_VIEW)]


func test_a_sleeper_wakes_within_a_fifth_of_a_second_at_any_tick_rate():
	var hero: Dummy = add_hero(Vector2(-9000, 0))
	var enemies := range(12).map(
		func(index): return add_enemy({"position": Vector2(0, index * 1000)})
	)
	for rate in [10, 60, 144]:
		Engine.physics_ticks_per_second = rate
		for enemy in enemies:
			await ticks(12)
			check(is_asleep(enemy))
			var start := Engine.get_physics_frames()
			hero.position = enemy.position + Vector2(210, 0)
			await until(enemy, &"chase")
			check(Engine.get_physics_frames() - start <= 0.2 * rate)


func test_a_sleeper_wakes_for_a_walker_a_named_target_or_being_moved():
	var hero: Dummy = add_hero(Vector2(400, 0))
	var named: Dummy = add_hero(Vector2(0, 5000))
	named.remove_from_group("player")
	var enemies := [
		add_enemy(),
		add_enemy({"position": Vector2(0, 1000), "target_path": named.get_path()}),
		add_enemy({"position": Vector2(0, 2000)}),
	]
	while hero.position.x > 220:
		await ticks(1)
		hero.position.x -= 4
	check(enemies.all(is_asleep))
	named.position.y = 1200
	enemies[2].position = Vector2(400, 0)
	await ticks(12)
	check_eq(enemies.map(func(it): return it.target), [hero, named, hero])


func test_a_sleeper_heeds_edits_and_commands():
	add_hero(Vector2(400, 0))
	for poke in [
		func(it): it.aggro_radius = 500,
		func(it): it.apply_knockback(Vector2(20, 0)),
		func(it): it.motion_mode = CharacterBody2D.MOTION_MODE_GROUNDED,
	]:
		var enemy := add_enemy()
		await seconds(0.5)
		check(is_asleep(enemy))
		poke.call(enemy)
		await ticks(122 if enemy.motion_mode == CharacterBody2D.MOTION_MODE_GROUNDED else 2)
		check(enemy.position != Vector2.ZERO)
		enemy.free()


func test_clips_and_a_steering_script_carry_on_out_of_aggro():
	var script: GDScript = with(
		GDScript.new(),
		{
			"source_code":
			"extends BosskitEnemy\nfunc _steer(_v, _d): return Vector2(6, 0) if has_meta('go') else null"
		}
	)
	script.reload()
	var pointer := marker()
	add_enemy({}, [animation_player(), pointer])
	var walker := add_enemy({"position": Vector2(0, 500)}, [], script.new())
	await seconds(0.5)
	check_near(pointer.position.x, 50, 2)
	walker.set_meta("go", true)
	await seconds(1)
	check_near(walker.position.x, 6, 0.01)


func test_they_fall_within_three_ticks_of_losing_the_floor():
	var losses := [
		func(it): it.free(),
		func(it): it.get_child(0).disabled = true,
		func(it): it.collision_layer = 0,
	]
	for offset in 9:
		var wall := add_wall(Rect2(-500, 10, 1000, 50))
		var fighters := add_resters()
		await ticks(20 + offset % 3)
		check(is_asleep(fighters[1]))
		var heights := fighters.map(func(it): return it.position.y)
		losses[floori(offset / 3.0)].call(wall)
		await ticks(3)
		for index in 2:
			check(fighters[index].position.y > heights[index] and not fighters[index].is_on_floor())
			fighters[index].free()
		if is_instance_valid(wall):
			wall.free()


func test_they_ride_a_platform_that_sets_off_as_a_plain_body_does():
	var platform := AnimatableBody2D.new()
	platform.add_child(box(Rect2(-500, 10, 1000, 50)))
	add_child(platform)
	var fighters := add_resters()
	for wait in [20, 21, 22]:
		await ticks(wait)
		var tween := create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
		tween.tween_property(platform, "position", Vector2(120, -30), 0.5).as_relative()
		await seconds(0.6)
		check_near(fighters[0].position.x - platform.position.x, 100, 0.1)
		check_near(fighters[1].position.distance_to(platform.position), 0, 0.2)


func test_a_belt_that_starts_carries_them():
	var belt := add_wall(Rect2(-500, 10, 1000, 50))
	var fighters := add_resters()
	await seconds(0.5)
	belt.constant_linear_velocity = Vector2(60, 0)
	await seconds(1)
	check_near(fighters[0].position.x, 160, 4)
	check_near(fighters[1].position.x, 60, 4)


func test_a_sleeper_jumps_when_a_script_sets_its_velocity():
	add_wall(Rect2(-500, 10, 1000, 50))
	for fighter in add_resters():
		await seconds(0.5)
		fighter.velocity.y = -400
		await ticks(6)
		check(fighter.position.y < -10, "%s is at %s" % [fighter, fighter.position])


func test_a_static_wall_that_a_script_moves_pushes_a_sleeper():
	var door := add_wall(Rect2(-116, -500, 16, 1000))
	var enemy := add_enemy()
	await seconds(0.5)
	check(is_asleep(enemy))
	await move(door, Vector2(200, 0), 120)
	check_near(enemy.position.x, 110, 1)


func test_a_sleeper_heeds_a_new_mask_within_a_tenth_of_a_second():
	add_wall(Rect2(5, -50, 50, 100)).collision_layer = 16
	var enemy := add_enemy()
	await seconds(0.5)
	check(is_asleep(enemy))
	enemy.set_collision_mask_value(5, true)
	await ticks(8)
	check(enemy.position.x < -3, "it is at %s" % enemy.position)


func test_the_games_queries_and_areas_meet_nothing_of_a_sleeper_but_its_body():
	var enemy := add_enemy()
	await seconds(0.5)
	check(is_asleep(enemy))
	var sensor := area(Rect2(-200, -200, 400, 400), {"collision_mask": 0xFFFFFFFF})
	var entered := record(sensor.area_shape_entered)
	add_child(sensor)
	await ticks(3)
	var query: PhysicsShapeQueryParameters2D = with(
		PhysicsShapeQueryParameters2D.new(),
		{
			"shape": sensor.get_child(0).shape,
			"collide_with_areas": true,
			"exclude": [sensor.get_rid()]
		}
	)
	await get_tree().physics_frame
	var found := get_world_2d().direct_space_state.intersect_shape(query)
	check_eq([found.map(func(it): return it.collider), entered], [[enemy], []])


func test_a_moving_wall_pushes_a_top_down_fighter_as_far_as_a_plain_body():
	for speed in [60, 300, 500]:
		var door := AnimatableBody2D.new()
		door.add_child(box(Rect2(-116, -500, 16, 1000)))
		add_child(door)
		var bodies := [add_slider(Vector2(0, -100), 0), add_enemy()]
		bodies.append(add_enemy({"position": Vector2(0, 100), "aggro_radius": 0}))
		await seconds(0.5)
		check(is_asleep(bodies[1]))
		await move(door, Vector2(200, 0), speed)
		for fighter in bodies.slice(1):
			check_near(fighter.position.x, bodies[0].position.x, 1)
		(bodies + [door]).map(func(node): node.free())


func test_a_lift_that_rises_through_the_floor_takes_them_along():
	add_wall(Rect2(-500, 10, 1000, 50))
	for speed in [60, 61, 200, 330]:
		var lift := AnimatableBody2D.new()
		lift.add_child(with(box(Rect2(-500, 130, 1000, 16)), {"one_way_collision": true}))
		add_child(lift)
		var bodies := add_resters() + [add_slider(Vector2(-100, 0), 1200)]
		await ticks(30 + speed % 3)
		await move(lift, Vector2(0, -220), speed)
		check_near(bodies[2].position.y, -100, 6)
		check_near(bodies[0].position.y - 10, bodies[2].position.y, 1)
		check_near(bodies[1].position.y, bodies[2].position.y, 1)
		(bodies + [lift]).map(func(node): node.free())


func test_they_fall_through_erased_tiles_within_three_ticks_of_a_plain_body():
	var tiles := TileSet.new()
	tiles.add_physics_layer()
	var atlas := TileSetAtlasSource.new()
	atlas.texture = with(PlaceholderTexture2D.new(), {"size": Vector2(16, 16)})
	tiles.add_source(atlas, 0)
	atlas.create_tile(Vector2i.ZERO)
	var tile := atlas.get_tile_data(Vector2i.ZERO, 0)
	tile.add_collision_polygon(0)
	tile.set_collision_polygon_points(
		0, 0, [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]
	)
	var map: TileMapLayer = with(
		TileMapLayer.new(), {"tile_set": tiles, "position": Vector2(0, 10)}
	)
	for x in range(-10, 10):
		map.set_cell(Vector2i(x, 0), 0, Vector2i.ZERO)
	add_child(map)
	var plain := add_slider(Vector2(-100, 0), 1200)
	var fighters := add_resters()
	await seconds(0.5)
	check(is_asleep(fighters[1]))
	map.clear()
	while plain.is_on_floor():
		await ticks(1)
	await ticks(2)
	check(not fighters.any(func(it): return it.is_on_floor()))


func test_a_corpse_sleeps_and_a_reset_wakes_it():
	var hero: Dummy = add_hero()
	var enemy := add_enemy()
	enemy.kill()
	await seconds(0.5)
	check(is_asleep(enemy))
	enemy.reset()
	await until(enemy, &"recover")
	check_eq(hero.hits, [1.0])
