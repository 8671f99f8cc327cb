extends AnyDimensionCase
## What stops an attack, what does not, and who counts as hit.

const PIT_LAYER := 16


class Answerer:
	extends Node
	var outcome := BosskitHit.LANDED
	var hits := 0

	func receive_hit(_hit: BosskitHit) -> int:
		hits += 1
		return outcome


## Has a boss that cannot walk make one attack, waits for all that comes of it, and frees the boss.
func attack_once(values: Dictionary, traits := {}) -> void:
	var only := phase({"attacks": [attack(values.merged({"reach": 300}))], "move_speed": 0})
	var boss := add_boss(traits.merged({"phases": [only], "auto_attack": false}))
	await ticks(2)
	boss.request_attack("swipe")
	await seconds(2.5)
	boss.free()


func test_a_thin_wall_stops_every_kind():
	var player := add_player(115)
	var kinds := [
		AttackDef.KIND_MELEE,
		AttackDef.KIND_CHARGE,
		AttackDef.KIND_GRAB,
		AttackDef.KIND_AOE_BURST,
		AttackDef.KIND_PROJECTILE,
		AttackDef.KIND_SPOUT,
		AttackDef.KIND_BEAM_SWEEP
	]
	for kind in kinds:
		var wall := add_wall(Rect2(100, -600, 4, 600))
		await attack_once({"kind": kind, "hit_radius": 300})
		check_eq([kind, player.hits], [kind, []])
		wall.free()
		await attack_once({"kind": kind, "hit_radius": 300})
		check(player.hits.size() > 0, "kind %d missed in the open" % kind)
		player.hits.clear()


func test_a_wall_shelters_a_bystander_from_a_lob_and_a_trap():
	var target := add_player(80)
	var sheltered := add_player(115)
	add_wall(Rect2(100, -600, 4, 600))
	for kind in [AttackDef.KIND_LOB, AttackDef.KIND_TRAP]:
		await attack_once({"kind": kind, "scatter_radius": 0})
	check_eq([target.hits.size(), sheltered.hits.size()], [2, 0])


func test_hits_through_walls_brings_that_back():
	var player := add_player(115)
	add_wall(Rect2(100, -600, 4, 600))
	await attack_once({}, {"hits_through_walls": true})
	check_eq(player.hits.size(), 1)


func test_it_does_not_swing_at_a_wall_but_does_over_a_crate():
	var player := add_player(70)
	var wall := add_wall(Rect2(40, -600, 8, 600))
	var started := record(add_boss().attack_started)
	await seconds(3)
	check_eq(started, [])
	wall.free()
	add_wall(Rect2(40, -25, 15, 25))
	await seconds(2)
	check(player.hits.size() > 0)


func test_a_crate_that_takes_damage_does_not_shelter_itself():
	add_player(350)
	var crate := make("StaticBody", Victim)
	crate.add_child(box(Rect2(60, -60, 30, 60)))
	add_child(crate)
	for kind in [AttackDef.KIND_MELEE, AttackDef.KIND_PROJECTILE]:
		await attack_once({"kind": kind}, {"hit_mask": WORLD_LAYER | PLAYER_LAYER})
	check_eq(crate.hits.size(), 2)


func test_a_fence_that_does_not_block_sight_stops_no_shot_unless_it_is_the_only_wall():
	var player := add_player(200)
	add_wall(Rect2(100, -600, 4, 600)).collision_layer = PIT_LAYER
	var both := {"collision_mask": WORLD_LAYER | PIT_LAYER}
	var rows := [
		[both, 1],
		[both.merged({"wall_mask": PIT_LAYER}), 0],
		[{"collision_mask": PIT_LAYER, "gravity": 0}, 0]
	]
	for row in rows:
		await attack_once({"kind": AttackDef.KIND_PROJECTILE}, row[0])
		check_eq(player.hits.size(), row[1])
		player.hits.clear()


func test_a_shot_flies_on_past_whoever_dodges_or_ignores_it():
	var front := add_player(100, Answerer)
	var back := add_player(140, Answerer)
	for outcome in [BosskitHit.LANDED, BosskitHit.BLOCKED, BosskitHit.DODGED, BosskitHit.IGNORED]:
		with(front, {"outcome": outcome, "hits": 0})
		back.hits = 0
		await attack_once({"kind": AttackDef.KIND_PROJECTILE, "shot_speed": 200})
		var passes: bool = outcome in [BosskitHit.DODGED, BosskitHit.IGNORED]
		check_eq([front.hits, back.hits], [1, int(passes)])


func test_a_pickup_area_is_no_hurtbox_but_a_head_is():
	var player := add_player(300)
	var extra := area(Rect2(-250, -250, 500, 500), {"collision_layer": PLAYER_LAYER})
	player.add_child(extra)
	await attack_once({"reach": 96})
	check_eq(player.hits.size(), 0)
	extra.name = "BigHurtbox"
	await attack_once({"reach": 96})
	check_eq(player.hits.size(), 1)
	extra.free()
	player.add_child(area(Rect2(-18, -50, 20, 20), {"collision_layer": PLAYER_LAYER}))
	await attack_once({"reach": 285})
	check_eq(player.hits.size(), 2)


func test_a_grab_lets_go_of_a_victim_that_has_walked_away():
	var player := add_player(60)
	player.on_hit = func(): player.position = vec(400 if player.hits.size() == 2 else 60)
	await attack_once({"kind": AttackDef.KIND_GRAB, "reach": 96})
	check_eq(player.hits.size(), 2)


func test_hazards_go_on_in_a_hit_stop():
	var player := add_player(250)
	for kind in [AttackDef.KIND_PROJECTILE, AttackDef.KIND_LOB, AttackDef.KIND_TRAP]:
		var thrown := attack({"kind": kind, "scatter_radius": 0})
		var boss := add_boss({"phases": [phase({"attacks": [thrown], "move_speed": 0})]})
		boss.request_attack("swipe")
		await until(boss, &"recover")
		boss.hit_stop(5)
		await seconds(2)
		check_eq([boss.get_state_name(), player.hits.size()], [&"recover", 1])
		player.hits.clear()
		boss.free()


func test_a_hit_that_was_due_as_it_was_disabled_does_not_land_later():
	var players := [add_player(200), add_player(210)]
	var boss := add_boss_with({"kind": AttackDef.KIND_LOB, "reach": 300, "cooldown": 60})
	for player in players:
		player.on_hit = func(): boss.process_mode = PROCESS_MODE_DISABLED
	await seconds(4)
	for player in players:
		player.position = vec(-900)
	boss.process_mode = PROCESS_MODE_INHERIT
	await seconds(1)
	check_eq(players[0].hits.size() + players[1].hits.size(), 1)


func test_attacks_find_their_victim_among_thousands_of_shapes():
	var player := add_player(900)
	var clutter := make("StaticBody")
	clutter.collision_layer = 256
	for index in 3000:
		clutter.add_child(box(Rect2(30 + index % 100 * 8, -60 - floori(index / 100.0) * 20, 4, 4)))
	add_child(clutter)
	player.position = vec(860, -660)
	var large := {"reach": 1200, "hit_radius": 1200, "vertical_reach": 700, "shot_speed": 900}
	var kinds := [AttackDef.KIND_SPOUT, AttackDef.KIND_AOE_BURST, AttackDef.KIND_PROJECTILE]
	for kind in kinds if is_3d else kinds + [AttackDef.KIND_MELEE]:
		await attack_once(large.merged({"kind": kind, "split": 9, "fan_half_angle": 60}))
		check(player.hits.size() > 0, "kind %d missed" % kind)
		player.hits.clear()


func test_an_origin_that_lies_in_a_wall_is_no_cover():
	# A top-down character often has its collider at its feet, and its origin over the wall behind.
	add_wall(Rect2(-130, -600, 100, 600))
	add_wall(Rect2(80, -600, 100, 600))
	for shifts in [[-80, 0], [0, 0 if is_3d else 80]]:
		var standing := phase({"attacks": [attack({"reach": 200})], "move_speed": 0})
		var boss := add_boss({"position": vec(shifts[0]), "phases": [standing]})
		var player := add_player(60 + shifts[1])
		boss.get_child(0).position -= vec(shifts[0])
		player.get_child(0).position -= vec(shifts[1])
		await seconds(3)
		check(player.hits.size() > 0, str(shifts))
		boss.free()
		player.free()
