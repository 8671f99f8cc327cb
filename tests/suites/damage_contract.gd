extends AnyDimensionCase
## Who a hit goes to, and through which method.


class Guard:
	extends Victim

	var received: Array[BosskitHit] = []
	var answer: Variant = null

	func receive_hit(hit: BosskitHit) -> Variant:
		received.append(hit)
		return answer


class Pushed:
	extends Victim

	var calls := []

	func receive_hit(_damage: int, _element: String) -> void:
		calls.append("the wrong method")


class Pushed2D:
	extends Pushed

	func apply_hit(amount: int, from_position: Vector2, _critical := false) -> int:
		calls.append([amount, from_position.x])
		return BosskitHit.DODGED


class Pushed3D:
	extends Pushed

	func apply_hit(amount: int, from_position: Vector3, _critical := false) -> int:
		calls.append([amount, snappedf(from_position.z, 0.01)])
		return BosskitHit.DODGED


class Untyped:
	extends Node

	var health := 10

	func take_damage(amount):
		health -= amount


class Stranger:
	extends Node

	func take_damage(_amount: int, _attacker: Node) -> void:
		set_meta("hurt", true)


class Adapter:
	extends Node

	func _deliver_hit(receiver: Node, hit: BosskitHit) -> int:
		if receiver is Stranger:
			receiver.take_damage(int(hit.damage), self)
			return BosskitHit.BLOCKED
		return call("deliver_hit", receiver, hit)


class Hurtbox:
	extends Node

	var hits := 0

	func take_damage(_amount: float) -> void:
		hits += 1


func swing(boss: Node) -> void:
	await until(boss, &"windup")
	await until(boss, &"recover")


func test_receive_hit_gets_the_whole_hit():
	var boss := add_boss_with({"damage": 2.5, "knockback": 40, "freeze": 0.5})
	var player := add_player(-60, Guard)
	var landed := record(boss.hit_landed)
	await swing(boss)
	var hit: BosskitHit = player.received[0]
	check_eq([player.received, player.hits], [landed, []])
	check_eq([hit.damage, pixels(hit.knockback).round(), hit.freeze], [2.5, Vector2(-40, 0), 0.5])
	check_eq([hit.source, hit.receiver, hit.attack], [boss, player, boss.phases[0].attacks[0]])
	check(hit.position.is_equal_approx(boss.global_position) and hit.outcome == BosskitHit.LANDED)
	boss.free()
	check_eq(hit.source, null)


func test_a_dodge_uses_the_swing_up():
	var boss := add_boss_with({"active_time": 1})
	var player := add_player(60, Guard)
	player.answer = BosskitHit.DODGED
	var landed := record(boss.hit_landed)
	var avoided := record(boss.hit_avoided)
	await swing(boss)
	check_eq([player.received.size(), landed, avoided], [1, [], player.received])
	check_eq(avoided[0].outcome, BosskitHit.DODGED)


func test_the_first_method_that_fits_is_called_with_whole_numbers():
	var boss := add_boss_with({"damage": 1.5})
	var player := add_player(60, Pushed3D if is_3d else Pushed2D)
	var landed := record(boss.hit_landed)
	await swing(boss)
	await swing(boss)
	check_eq([player.calls, player.hits, landed.size()], [[[1, 0.0], [2, 0.0]], [], 2])


func test_a_method_for_the_other_dimension_is_passed_over():
	var boss := add_boss()
	var player := add_player(60, Pushed2D if is_3d else Pushed3D)
	await swing(boss)
	check_eq([player.calls, player.hits], [[], [1.0]])


func test_fractions_reach_an_untyped_method_in_the_end():
	var boss := add_boss_with({"damage": 0.5})
	var player := add_player(60, Untyped)
	for _swing in 4:
		await swing(boss)
	check_eq(player.health, 8)


func test_a_target_with_no_fitting_method_gets_one_warning():
	var boss := add_boss()
	var player := add_player(60, Stranger)
	var landed := record(boss.hit_landed)
	expect_log("Boss: it hit Player, which has no method to take the damage")
	await swing(boss)
	await swing(boss)
	check_eq([landed.size(), player.has_meta("hurt")], [0, false])
	check_eq(boss.deliver_hit(player, BosskitHit.new()), BosskitHit.IGNORED)


func test_a_hook_can_deliver_to_anyone():
	var boss := add_boss({}, [], Adapter)
	var stranger := add_player(60, Stranger)
	var dummy := add_player(70)
	var avoided := record(boss.hit_avoided)
	await swing(boss)
	check_eq([stranger.has_meta("hurt"), dummy.hits, avoided.size()], [true, [1.0], 1])


func test_a_hurtbox_passes_one_hit_to_its_owner():
	var boss := add_boss({}, [hitbox()])
	var player := add_player()
	var pivot := make("Node")
	player.add_child(pivot)
	for top in [-40, -20]:
		pivot.add_child(area(Rect2(-10, top, 20, 20), {"collision_layer": PLAYER_LAYER}))
	await swing(boss)
	check_eq(player.hits.size(), 1)
	player.collision_layer = 0
	await swing(boss)
	check_eq(player.hits.size(), 2)
	for hurtbox in pivot.get_children():
		hurtbox.monitorable = false
	await swing(boss)
	check_eq(player.hits.size(), 2)


func test_a_hurtbox_with_its_own_method_speaks_for_its_owner():
	var boss := add_boss({}, [hitbox()])
	var player := add_player()
	var hurtbox := area(Rect2(-10, -40, 20, 40), {"collision_layer": PLAYER_LAYER}, Hurtbox)
	player.add_child(hurtbox)
	await swing(boss)
	check_eq([hurtbox.hits, player.hits], [1, []])


func test_a_crowd_is_hit_once_each():
	var boss := add_boss()
	var players := range(50).map(func(index): return add_player(40 + index))
	await swing(boss)
	check(players.all(func(player): return player.hits.size() == 1))


func test_it_hits_neither_itself_nor_scenery():
	var own_hurtbox := area(Rect2(0, -40, 60, 40), {}, Hurtbox)
	var boss := add_boss({"hit_mask": 0xFF, "friendly_fire": true}, [own_hurtbox])
	var player := add_player()
	add_child(area(Rect2(0, -100, 100, 100)))
	var landed := record(boss.hit_landed)
	await swing(boss)
	check_eq([boss.health, own_hurtbox.hits, landed.size(), player.hits], [40.0, 0, 1, [1.0]])


func test_its_team_is_spared_unless_friendly_fire_is_on():
	var boss := add_boss({"hit_mask": 0xFF})
	var idle := {"position": vec(70, 0), "target_group": ""}
	var ally := add_boss(idle)
	var rival := add_boss(idle.merged({"team": "rebels"}))
	var minion := add_player(80)
	minion.add_to_group("enemies")
	add_player()
	await swing(boss)
	check_eq([ally.health, minion.hits.size(), rival.health], [40.0, 0, 39.0])
	boss.friendly_fire = true
	await swing(boss)
	check_eq([ally.health, minion.hits.size(), rival.health], [39.0, 1, 38.0])


func test_line_of_sight_stops_even_a_hit_that_goes_through_walls():
	var boss := add_boss({"sight_mask": 0xFF, "hits_through_walls": true})
	var player := add_player(70)
	add_player(45).remove_from_group("player")
	var wall := add_wall(Rect2(30, -200, 4, 200))
	await swing(boss)
	check_eq(player.hits.size(), 1)
	await until(boss, &"windup")
	boss.line_of_sight = true
	var started := record(boss.attack_started)
	await seconds(5)
	check_eq([player.hits.size(), started], [1, []])
	wall.free()
	await swing(boss)
	check_eq(player.hits.size(), 2)
