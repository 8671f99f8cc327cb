extends ArenaCase
## The vocabulary among solid players, pits, ceilings and platforms.

const COMING_DOWN := [
	BossPhase.RELOCATION_FLIGHT, BossPhase.RELOCATION_POST, BossPhase.RELOCATION_OFF
]


## Has the boss come down on the hero by `relocation`, or with none by a leap.
func pounce(view: int, relocation: int, x := 300.0, values := {}) -> void:
	var leap := attack({"kind": AttackDef.KIND_LEAP, "active_time": 0.5})
	var moves := {
		"attacks": [leap], "landing_attack": leap, "relocation": relocation, "move_speed": 0
	}
	stage(view, phase(moves.merged(values)), x)
	if not boss.request_relocation():
		boss.request_attack("swipe")


func make_solid() -> void:
	hero.collision_mask = WORLD_LAYER | BOSS_LAYER
	boss.collision_mask = WORLD_LAYER | PLAYER_LAYER
	get_tree().physics_frame.connect(hero.move_and_slide)


func test_it_comes_down_beside_a_solid_player_and_never_shoves_it():
	for view in VIEWS:
		for relocation in COMING_DOWN:
			pounce(view, relocation)
			add_wall(Rect2(311, -1000, 20, 2000))
			add_arena({"Beyond": Vector2(600, 0)})
			make_solid()
			await boss.attack_finished
			await ticks(1)
			check_near(hero.position.distance_to(Vector2(300, 0)), 0, 0.2)
			check(
				(
					boss.position.distance_to(hero.position) < 70
					and absf(boss.position.y) < (1 if view == VIEWS[0] else 70)
				)
			)
			check_eq([hero.hits.size(), layers_in_world(boss)], [1, BOSS_LAYER])


func test_it_does_not_follow_its_target_into_a_pit():
	for relocation in COMING_DOWN:
		pounce(VIEWS[0], relocation, 5200)
		boss.position.x = 4900
		await boss.attack_finished
		await seconds(1)
		check(boss.is_on_floor())


func test_a_leap_that_a_platform_stops_hits_nobody_on_it():
	pounce(VIEWS[0], BossPhase.RELOCATION_OFF, 40)
	add_wall(Rect2(-300, -140, 600, 20))
	hero.position.y = -140
	await boss.attack_finished
	check_eq(hero.hits, [])


func test_a_flight_keeps_under_the_ceiling():
	pounce(VIEWS[0], BossPhase.RELOCATION_FLIGHT)
	add_wall(Rect2(-5000, -170, 10000, 20))
	var highest := 0.0
	for _tick in 180:
		await ticks(1)
		highest = minf(highest, boss.position.y)
	check_near(highest, -66, 0.1)


func test_decoys_keep_clear_of_a_player_at_a_wall():
	for view in VIEWS:
		perform(view, AttackDef.KIND_CLONE, {"split": 5})
		add_wall(Rect2(320, -1000, 20, 2000))
		make_solid()
		await seconds(1)
		var decoys := boss.find_children("*", "BosskitDecoy", true, false)
		check(decoys.size() >= 2 and decoys.all(func(it): return it.position.x <= 300))
		check_near(hero.position.distance_to(Vector2(300, 0)), 0, 0.2)


func test_a_sweeps_telegraph_ends_at_cover():
	perform(VIEWS[1], AttackDef.KIND_BEAM_SWEEP)
	add_wall(Rect2(150, -60, 20, 120))
	var marks := watch(BosskitMark.TELEGRAPH)
	await ticks(5)
	var is_marked := func(point):
		return marks.any(func(it): return Geometry2D.is_point_in_polygon(point, it.outline))
	check_eq(
		[Vector2(100, 0), hero.position, Vector2(250, 200)].map(is_marked), [true, false, true]
	)


func test_a_retry_can_place_it_before_or_after_reset_and_in_another_arena():
	for places_first in [true, false]:
		pounce(VIEWS[1], BossPhase.RELOCATION_FLIGHT)
		add_arena({}, Rect2(1900, -100, 200, 200))
		await seconds(1.5)
		if not places_first:
			boss.reset()
		boss.position = Vector2(2000, 0)
		if places_first:
			boss.reset()
		check_eq(boss.position, Vector2(2000, 0))
		boss.apply_knockback(Vector2(500, 0))
		await seconds(0.5)
		check_near(boss.position.x, 2080, 0.1)


func test_a_fly_pass_takes_anchors_on_the_floor_whatever_its_origin():
	var strafe := attack({"kind": AttackDef.KIND_FLY_PASS, "anchors": ["A", "B"]})
	stage(VIEWS[0], phase({"attacks": [strafe]}))
	add_arena({"A": Vector2(100, 0), "B": Vector2(700, 0)})
	boss.get_child(0).position.y = 0
	boss.position.y = -40
	boss.request_attack("swipe")
	await boss.attack_finished
	check_near(boss.position.distance_to(Vector2(700, -40)), 0, 0.2)
