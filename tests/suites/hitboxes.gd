extends AnyDimensionCase
## Where and when a swing hits.


## Moves `body` to `place` inside the physics tick with the number `tick`, before any boss runs.
class Mover:
	extends Node

	var body: Node
	var place: Variant
	var tick := 0

	func _init():
		process_physics_priority = -1

	func _physics_process(_delta):
		tick -= 1
		if tick == 0:
			body.position = place


func hits_of_one_swing(boss: Node, player: Node) -> int:
	player.hits.clear()
	await until(boss, &"windup")
	await until(boss, &"recover")
	return player.hits.size()


func test_the_shapes_are_open_exactly_while_it_is_active():
	var boss := add_boss({}, [hitbox()])
	var player := add_player()
	for _tick in 660:
		await ticks(1)
		check_eq(is_open(boss.get_node("Hitbox")), boss.get_state() == Boss.STATE_ACTIVE)
	check_eq(player.hits.size(), 5)


func test_the_shortest_window_still_hits():
	var player := add_player()
	for active_time in [0.0, 0.001, 1.0 / 60.0]:
		var boss := add_boss_with({"active_time": active_time}, [hitbox()])
		check_eq(await hits_of_one_swing(boss, player), 1)
		boss.free()


func test_a_target_counts_where_it_stood_on_the_tick_before():
	var player := add_player()
	for dodge_tick in [32, 33]:
		player.position = vec(60)
		var boss := add_boss({}, [hitbox()])
		await until(boss, &"windup")
		add_child(with(Mover.new(), {"body": player, "place": vec(900), "tick": dodge_tick}))
		check_eq(await hits_of_one_swing(boss, player), 0 if dodge_tick == 32 else 1)
		boss.free()


func test_walking_in_hits_once_however_often():
	var boss := add_boss_with({"active_time": 2}, [hitbox()])
	var player := add_player(500)
	boss.request_attack("swipe")
	await until(boss, &"active")
	for x in [60, 500, 60]:
		player.position = vec(x)
		await ticks(5)
		check_eq(player.hits.size(), 1)


func test_two_shapes_are_one_hitbox():
	var both := hitbox()
	both.add_child(box(Rect2(40, -40, 60, 40)))
	var boss := add_boss({}, [both])
	check_eq(await hits_of_one_swing(boss, add_player()), 1)
	await ticks(1)
	check(not is_open(both))


func test_each_attack_can_have_its_own_hitbox():
	var far := attack({"id": "far", "min_range": 200, "reach": 300, "hitbox_path": "Spear"})
	var parts := [hitbox(), hitbox(Rect2(190, -40, 110, 20), "Spear")]
	var boss := add_boss({"phases": [phase({"attacks": [attack(), far], "move_speed": 0})]}, parts)
	var player := add_player(280)
	await until(boss, &"active")
	check_eq([is_open(parts[0]), is_open(parts[1]), player.hits], [false, true, [1.0]])


func test_the_arc_reaches_as_far_as_its_radius_and_as_high_as_the_body():
	var boss := add_boss_with({"hit_radius": 80})
	var inside := [add_player(89), with(add_player(50), {"position": vec(50, -79)})]
	var outside := [add_player(91), add_player(-51), add_player()]
	outside[2].position = vec(60, -82)
	boss.speed_multiplier = 0
	boss.target = inside[0]
	await until(boss, &"recover")
	check_eq((inside + outside).map(func(it): return it.hits.size()), [1, 1, 0, 0, 0])


func test_a_listening_hurtbox_is_not_hurt_twice():
	var boss := add_boss({}, [hitbox()])
	var player := add_player()
	var listener := area(Rect2(-10, -40, 20, 40), {"collision_mask": 8})
	listener.area_entered.connect(func(_area): player.take_damage(1))
	player.add_child(listener)
	check_eq(await hits_of_one_swing(boss, player), 1)


func test_passive_delivery_leaves_the_hit_to_the_game():
	var rapid := attack({"windup_time": 0, "active_time": 0.1, "recover_time": 0})
	var phases := [phase({"attacks": [rapid], "attack_cooldown": 0})]
	var boss := add_boss({"phases": phases, "hit_delivery": Boss.DELIVERY_PASSIVE}, [hitbox()])
	var player := add_player()
	var entered := record(boss.get_node("Hitbox").body_entered)
	var finished := record(boss.attack_finished)
	await seconds(1)
	boss.auto_attack = false
	await seconds(1)
	check(finished.size() > 5)
	check_eq([entered.size(), player.hits], [finished.size(), []])


func test_a_shape_that_a_clip_opens_is_closed_again():
	var rig := clips()
	var windup := rig.get_animation("swipe_windup")
	windup.track_set_path(windup.add_track(Animation.TYPE_METHOD), "Hitbox/Shape")
	windup.track_insert_key(1, 0.2, {"method": "set_disabled", "args": [false]})
	var keyed := hitbox()
	keyed.get_child(0).name = "Shape"
	var boss := add_boss({"hit_delivery": Boss.DELIVERY_PASSIVE}, [keyed, rig, marker()])
	add_player()
	await until(boss, &"windup")
	while not is_open(keyed):
		await ticks(1)
	boss.interrupt()
	await ticks(1)
	check_eq([boss.get_state_name(), is_open(keyed)], [&"idle", false])


func test_a_hitbox_that_a_clip_moves_is_mirrored_as_it_moves():
	var thrust := hitbox(Rect2(-5, -40, 10, 40), "Marker")
	var values := {"reach": 100, "active_time": 0.5, "hitbox_path": "Marker"}
	var boss := add_boss_with(values, [thrust, clips()])
	var player := add_player(-70)
	await until(boss, &"active")
	await ticks(12)
	check_near(pixels(thrust.global_position).x, -40, 0.01)
	check_eq(player.hits, [])
	await until(boss, &"recover")
	check_eq(player.hits, [1.0])


func test_a_projectiles_hitbox_is_not_taken_for_the_bosss():
	var boss := add_boss()
	var shot: Node = with(make("Node"), {"top_level": true, "position": vec(900, 0)})
	var its_hitbox := hitbox()
	shot.add_child(its_hitbox)
	boss.add_child(shot)
	var player := add_player()
	await until(boss, &"recover")
	check_eq([player.hits, its_hitbox.monitoring, is_open(its_hitbox)], [[1.0], true, true])
