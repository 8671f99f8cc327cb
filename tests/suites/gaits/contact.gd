extends AnyDimensionCase
## Contact damage.

const TOUCHY := {"auto_attack": false, "contact_damage": 2}


## A player that keeps the hits themselves.
class Keeper:
	extends Node

	var hits: Array[BosskitHit] = []

	func receive_hit(hit: BosskitHit) -> void:
		hits.append(hit)


func add_still_boss(values := {}, effects := []) -> Node:
	var still := phase({"move_speed": 0, "effects": effects})
	var later := phase({"move_speed": 0, "enter_at_health_ratio": 0.5})
	return add_boss(values.merged(TOUCHY).merged({"phases": [still, later]}))


func test_touching_hurts_once_in_each_interval_and_being_near_does_not() -> void:
	add_still_boss({"contact_interval": 1.0})
	var player := add_player(35)
	await seconds(1)
	check_eq(player.hits, [])
	player.position = vec(25)
	await seconds(2.5)
	check_eq(player.hits, [2.0, 2.0, 2.0])


func test_the_hit_pushes_away_and_has_a_tag_and_no_attack() -> void:
	var boss := add_still_boss({"contact_knockback": units(48), "damage_multiplier": 1.5})
	var landed := record(boss.hit_landed)
	var player := add_player(-25, Keeper)
	await ticks(5)
	var hit: BosskitHit = player.hits[0]
	check_eq([hit.damage, hit.attack, Array(hit.tags), hit.source], [3.0, null, ["contact"], boss])
	check(pixels(hit.knockback).is_equal_approx(Vector2(-48, 0)))
	check_eq(landed.size(), 1)


func test_a_fighter_that_only_touches_walks_into_a_solid_target() -> void:
	add_boss(TOUCHY.merged({"collision_mask": WORLD_LAYER | PLAYER_LAYER}))
	var player := add_player(150)
	await seconds(2)
	check(player.hits.size() >= 1)


func test_it_hurts_a_second_player_but_not_its_team() -> void:
	add_still_boss({"targeting": Boss.TARGETING_STICKY})
	add_player(400)
	await ticks(5)
	var second := add_player(15)
	var ally := add_player(-15)
	ally.add_to_group("enemies")
	await seconds(0.4)
	check_eq([second.hits, ally.hits], [[2.0], []])


func test_whoever_is_inside_as_it_resumes_gets_an_interval_to_leave() -> void:
	add_still_boss({"contact_if": "time > 1"})
	var player := add_player(10)
	await seconds(1.4)
	check_eq(player.hits, [])
	await seconds(0.2)
	check_eq(player.hits, [2.0])


func test_it_is_harmless_while_hidden_in_a_shift_and_dead() -> void:
	var hidden := effect("Guard", {"mode": BosskitGuard.MODE_HIDDEN, "duration": 1.0})
	var boss := add_still_boss({"contact_interval": 0.3}, [hidden])
	var player := add_player(10)
	await seconds(1.2)
	boss.take_damage(20)
	await seconds(1.2)
	boss.kill()
	await seconds(1)
	check_eq(player.hits, [])


func test_a_sleeping_enemy_hurts_too() -> void:
	var enemy := make("BosskitEnemy")
	enemy.add_child(box(Rect2(-20, -40, 40, 40)))
	add_child(with(enemy, TOUCHY.merged({"motion_mode": 0, "aggro_radius": units(1)})))
	var player := add_player(600)
	await seconds(1)
	for step in 115:
		player.position -= vec(5)
		await ticks(1)
	check_eq(player.hits, [2.0])


func test_the_interval_survives_a_snapshot() -> void:
	var boss := add_still_boss({"contact_interval": 1.0})
	var player := add_player(10)
	await seconds(0.5)
	var saved: String = boss.save_state()
	boss.reset()
	boss.load_state(saved)
	await seconds(0.4)
	check_eq(player.hits, [2.0])
	await seconds(0.2)
	check_eq(player.hits, [2.0, 2.0])


func test_a_mistake_in_its_condition_is_a_problem() -> void:
	await check_problem(add_still_boss({"contact_if": "on_flor"}), "`contact_if` counts as false")
