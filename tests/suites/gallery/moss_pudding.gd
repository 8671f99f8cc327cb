extends PixelGalleryCase
## The bouncing slime's moves.

const BOSS := "moss_pudding"
const MOVING := {"speed_multiplier": 1, "contact_damage": 0}


## Each of the next `count` hops: how far it goes, and how high.
func hops(count: int) -> Array[Vector2]:
	var all: Array[Vector2] = []
	while not boss.is_on_floor():
		await ticks(1)
	for hop in count:
		var from := where().x
		var peak := 0.0
		while peak < 1 or not boss.is_on_floor():
			await ticks(1)
			peak = maxf(peak, where().y)
		all.append(Vector2(where().x - from, peak))
	return all


## The boss's shapes that a weapon would find on `layer`.
func found_on(layer: int) -> Array:
	var query := PhysicsShapeQueryParameters2D.new()
	query.shape = with(CircleShape2D.new(), {"radius": 1000})
	with(query, {"collision_mask": layer, "collide_with_areas": true})
	var rect_of := func(found: Dictionary) -> Rect2:
		var owner_id: int = found.collider.shape_find_owner(found.shape)
		var rect: Rect2 = found.collider.shape_owner_get_shape(owner_id, 0).get_rect()
		rect = found.collider.shape_owner_get_transform(owner_id) * rect
		return Rect2(rect.position / SCALE, rect.size / SCALE)
	var found: Array = boss.get_world_2d().direct_space_state.intersect_shape(query)
	return found.filter(func(it): return boss in [it.collider, it.collider.owner]).map(rect_of)


func test_it_hops_250_px_at_two_heights_and_rebounds_whatever_the_target_does():
	await meet(BOSS, -700, 0, MOVING)
	var all := await hops(24)
	var whole := all.filter(func(it): return absf(absf(it.x) - 250) < 6)
	check(whole.size() >= 16, str(all))
	check(whole.any(func(it): return it.x > 0) and whole.any(func(it): return it.x < 0))
	var heights := all.map(func(it): return snappedi(it.y, 10))
	check(heights.count(150) > 4 and heights.count(300) > 4, str(heights))
	check_eq(heights.count(150) + heights.count(300), 24)


func test_the_punch_is_300_px_long_and_passes_over_a_crouch():
	for place_and_times in [[300, 0, [0.8]], [330, 0, []], [200, -16, []], [-200, 0, [0.8]]]:
		await meet(BOSS, place_and_times[0])
		put_hero(place_and_times[0], place_and_times[1])
		await start("punch")
		await finish()
		check_times(hits, place_and_times[2], 2 * TICK)


func test_it_punches_on_a_landing_after_4_to_7_hops_and_goes_on_that_way():
	await meet(BOSS, 0, 0, MOVING.merged({"auto_attack": true}))
	var counts := {}
	for punch in 14:
		var count := 0
		while boss.get_state_name() != &"windup":
			var was_on_floor: bool = boss.is_on_floor()
			await ticks(1)
			count += int(boss.is_on_floor() and not was_on_floor)
		check(boss.is_on_floor())
		counts[count] = punch > 0 or counts.has(count)
		var way: float = boss.get_facing().x
		await finish()
		await ticks(1)
		check_eq(signf(boss.velocity.x), way)
	var seen := counts.keys().filter(func(it): return counts[it])
	check(seen.size() > 2 and seen.min() >= 4 and seen.max() <= 7, str(seen))


func test_at_72_percent_it_grows_to_twice_its_size_and_punches_farther():
	await meet(BOSS, 500)
	check_eq([found_on(4), found_on(16)], [[Rect2(-28, -48, 56, 48)], [Rect2(-32, -56, 64, 56)]])
	boss.take_damage(boss.max_health * 0.29)
	await ticks(148)
	check_eq(boss.get_state_name(), &"phase_shift")
	await seconds(0.1)
	check_eq(found_on(4), [Rect2(-56, -96, 112, 96)])
	check_eq(found_on(16), [Rect2(-64, -112, 128, 112)])
	await start("long_punch")
	await finish()
	check_times(hits, [1.1], 2 * TICK)


func test_three_harmless_marks_hang_over_it_as_it_grows_and_each_is_parried_once():
	await meet(BOSS, 500, 0, {"contact_damage": 0})
	boss.request_phase(1)
	await seconds(1)
	hero.position = bodies()[1].position
	var first: Node = bodies()[0]
	check_eq([first.take_damage(1), first.take_damage(1)], [BosskitHit.LANDED, BosskitHit.IGNORED])
	await seconds(1.9)
	check(places().size() == 2 and places().all(func(it): return it.y > 96), str(places()))
	await seconds(0.3)
	check_eq([places(), hits, cues.size()], [[], [], 1])


func test_the_slab_slides_from_wall_to_wall_and_has_only_its_face_to_hurt():
	await meet(BOSS, 700, 2)
	boss.speed_multiplier = 1
	var way := []
	for tick in 400:
		await ticks(1)
		way.append(where().x)
	check_near(way.max(), 760, 6)
	check_near(way.min(), -760, 6)
	check_near(absf(way[11] - way[10]) * 60, 500, 1)
	check_eq(hits, [])
	check_eq(found_on(16).map(func(it): return it.get_center().y), [-200.0])


func test_the_slab_topples_on_the_target_after_2_to_4_crossings():
	await meet(BOSS, 100, 2, MOVING.merged({"auto_attack": true}))
	await finish()
	for topple in 6:
		var turns := 0
		while boss.get_state_name() != &"windup":
			var way: float = boss.get_facing().x
			await ticks(1)
			turns += int(boss.get_facing().x != way)
		check(turns >= 2 and turns <= 4, "%d turns" % turns)
		check_near(where().x, 100, 61)
		hits.clear()
		put_hero(where().x + (120 if topple % 2 else 132))
		await finish()
		check_times(hits, [0.5] if topple % 2 else [], 2 * TICK)
		put_hero(100)


func test_its_touch_hurts_every_two_seconds_until_it_is_a_slab():
	for index in 3:
		await meet(BOSS, 500, index)
		await seconds(0.1)
		await touch(3)
		check_eq(damages(), [1.0, 1.0] if index < 2 else [])
