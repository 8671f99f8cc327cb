extends ArenaCase
## Getting about the arena, in side view and top-down.

const WALL := Rect2(-400, -1000, 200, 2000)
const KINDS := [
	BossPhase.RELOCATION_FLIGHT,
	BossPhase.RELOCATION_SUBMERGE,
	BossPhase.RELOCATION_POST,
	BossPhase.RELOCATION_TELEPORT
]


## A wall stands between the boss and the one anchor.
func set_out(view: int, kind: int, values := {}, anchor := Vector2(-640, 0)) -> void:
	stage(
		view,
		phase(values.merged({"relocation": kind, "relocate_interval": 0, "move_speed": 0})),
		200
	)
	add_wall(WALL)
	add_arena({"Far": anchor})
	await ticks(2)
	check(boss.request_relocation())
	await until(boss, &"relocate")


func is_in_a_wall() -> bool:
	return WALL.grow(19).has_point(boss.position)


func test_it_submerges_or_teleports_out_of_reach_to_an_anchor():
	for view in VIEWS:
		for kind in [BossPhase.RELOCATION_SUBMERGE, BossPhase.RELOCATION_TELEPORT]:
			await set_out(view, kind, {}, Vector2(-640, -30 if view == VIEWS[0] else 0))
			await ticks(10)
			check_eq(
				[boss.take_damage(1), layers_in_world(boss), art.self_modulate.a < 1],
				[BosskitHit.IGNORED, 0, true]
			)
			await until(boss, &"idle")
			await ticks(5)
			check_near(boss.position.distance_to(Vector2(-640, 0)), 0, 0.2)
			check_eq(
				[layers_in_world(boss), art.self_modulate, art.position],
				[BOSS_LAYER, Color.WHITE, Vector2.ZERO]
			)


func test_a_flight_attacks_from_the_air_and_slams_down():
	var lob := attack({"id": "lob", "kind": AttackDef.KIND_LOB})
	var slam := attack({"id": "slam", "kind": AttackDef.KIND_AOE_BURST})
	for view in VIEWS:
		await set_out(
			view, BossPhase.RELOCATION_FLIGHT, {"air_attack": lob, "landing_attack": slam}
		)
		await boss.attack_started
		check_near(art.global_position.distance_to(Vector2(-640, -192)), 0, 1)
		await until(boss, &"idle")
		check_eq(hero.hits.map(func(hit): return str(hit.attack.id)), ["lob", "slam"])
		check_near(art.global_position.distance_to(hero.position), 0, 1)


func test_it_hops_onto_a_post_and_drops_on_its_target():
	for view in VIEWS:
		var top := Vector2(-640, -192 if view == VIEWS[0] else 0)
		await set_out(
			view,
			BossPhase.RELOCATION_POST,
			{"landing_attack": attack({"kind": AttackDef.KIND_LEAP})},
			top
		)
		await seconds(1)
		check_near(art.global_position.distance_to(Vector2(-640, -192)), 0, 1)
		await until(boss, &"idle")
		check_eq([hero.hits.size(), roundi(boss.position.x)], [1, 200])


func test_no_exit_leaves_it_in_a_wall_hidden_or_out_of_reach():
	for view in VIEWS:
		for kind in KINDS.slice(0, 3):
			for exit in exits():
				await set_out(view, kind)
				while not is_in_a_wall():
					await ticks(1)
				await ticks(3)
				exit.call()
				check(not is_in_a_wall())
				await seconds(1.5)
				check_eq(
					[art.self_modulate, art.position, roundi(boss.position.y)],
					[Color.WHITE, Vector2.ZERO, 0]
				)
				check(
					(
						boss.health == 0
						or (layers_in_world(boss) == BOSS_LAYER and not boss.is_invulnerable())
					)
				)


func test_with_no_anchor_it_keeps_to_its_arena_and_its_side_of_the_wall():
	for view in VIEWS:
		for kind in KINDS:
			stage(view, phase({"relocation": kind}), 100)
			add_wall(WALL)
			add_arena({}, Rect2(-900, -200, 1200, 400))
			var places := {}
			for _trip in 4:
				boss.request_relocation()
				await until(boss, &"relocate")
				while boss.get_state() == Boss.STATE_RELOCATE:
					places[boss.position.snappedf(100)] = true
					await ticks(1)
				check(
					Rect2(-181, -181, 462, 362).has_point(boss.position),
					"it is at %s" % boss.position
				)
			check(places.size() > 1)


func test_an_anchor_inside_a_wall_is_passed_over():
	await set_out(VIEWS[1], BossPhase.RELOCATION_TELEPORT, {}, Vector2(-300, 0))
	await until(boss, &"idle")
	check(boss.position.x >= -180 and boss.position != Vector2.ZERO)


func test_it_hovers_until_it_dies():
	for view in VIEWS:
		stage(view, phase({"hover_height": 60}), 900)
		await seconds(2)
		check_near(art.global_position.y, -60, 0.5)
		check_near(boss.position.x, 180, 2)
		boss.kill()
		await seconds(1)
		check_near(art.global_position.y, 0, 0.5)


func test_it_does_not_walk_out_of_its_arena():
	for view in VIEWS:
		stage(view, phase(), 900)
		add_arena({}, Rect2(-100, -100, 200, 200))
		await seconds(3)
		check_near(boss.position.x, 80, 0.1)
