extends HazardCase
## Shooting hazards down, and sending them back.

const AIMED := {"aim": BosskitEmit.AIM_TARGET}
const SLOW := {"speed": 150, "radius": 12}


## A weapon that is switched off, 100 px before the hero.
func add_blade(damage: float) -> Node:
	var blade := weapon(Rect2(-140, -60, 80, 120), damage)
	blade.get_child(0).disabled = true
	hero.add_child(blade)
	return blade


func swing(blade: Node) -> void:
	blade.get_child(0).disabled = false
	await ticks(6)
	blade.get_child(0).disabled = true
	await ticks(4)


func test_plain_hazards_have_no_nodes():
	await begin(View.TOP_DOWN)
	await stage([standing([timeline([emit({}, {"count": 50, "spread": 360})])])], 3000)
	var before := get_tree().get_node_count()
	await start("swipe")
	await at(0.3)
	check_eq([places().size(), get_tree().get_node_count()], [50, before])


func test_each_swing_of_a_weapon_area_hits_a_hazard_once():
	var test := func():
		for parts in [[], [hurtbox(body_rect(44, 84))]]:
			var shot_down := effect("Cue", {"cue": "popped", "only_if": "damage_taken > 0"})
			var numbers := SLOW.merged({"health": 3, "end_effects": [shot_down]})
			await fire([emit(numbers, AIMED)], 300, {}, parts)
			var blade := add_blade(2)
			await at(1.1)
			await swing(blade)
			check_eq(places().size(), 1)
			await swing(blade)
			check_eq([places(), bodies(), cues.size()], [[], [], 1])
			await seconds(1.5)
			check_eq([hits, boss.health], [[], 40.0])
	await in_each_view(test)


func test_a_weapon_that_looks_for_bodies_or_areas_finds_a_hazard():
	var test := func():
		for event in ["body_entered", "area_entered"]:
			var part := hurtbox(body_rect(44, 84), {"collision_layer": BOSS_LAYER})
			await fire([emit(SLOW.merged({"health": 1}), AIMED)], 300, {}, [part])
			var shield := area(Rect2(-140, -60, 20, 120), {"collision_mask": BOSS_LAYER})
			var outcomes := []
			shield.connect(event, func(it): outcomes.append(it.take_damage(1)))
			hero.add_child(shield)
			await seconds(2.5)
			check_eq([outcomes, hits, boss.health], [[BosskitHit.LANDED], [], 40.0])
	await in_each_view(test)


func test_the_body_of_a_hazard_blocks_neither_the_player_nor_the_fighter():
	var test := func():
		await fire(
			[
				emit(
					{"speed": 0, "harmless": true, "health": 1, "radius": 30},
					{"offset": Vector2(150, 0)}
				)
			],
			250
		)
		await at(0.2)
		hero.collision_mask = BOSS_LAYER
		boss.collision_mask |= BOSS_LAYER
		check_eq(bodies().size(), 1)
		check_eq(hero.move_and_collide(spot(-150), true), null)
		check_eq(boss.move_and_collide(spot(180) + vec(0, -2), true), null)
	await in_each_view(test)


func test_a_struck_hazard_flies_back_and_hurts_its_owner():
	var test := func():
		var numbers := SLOW.merged({"reflectable": true, "reflect_damage": 8})
		await fire([emit(numbers, AIMED)], 300, {}, [hurtbox(body_rect(44, 84))])
		var taken := record(boss.damaged)
		var landed := record(boss.hit_landed)
		await at(1.1)
		await swing(add_blade(1))
		await seconds(2)
		check_eq([hits, landed, boss.health, places()], [[], [], 32.0, []])
		check_eq([Array(taken[0].tags), taken[0].source], [["reflected"], hero])
		check_eq(cues.map(func(it): return it.cue), [&"reflected"])
	await in_each_view(test)


func test_a_parry_reflects_and_the_shot_hurts_whoever_of_the_team_is_in_the_way():
	var test := func():
		await fire([emit({"reflectable": true, "damage": 3}, AIMED)], 400)
		hero.outcome = BosskitHit.PARRIED
		await at(0.8)
		var ally := add_fighter([standing([])], {"position": spot(150), "auto_attack": false})
		var bystander := add_target(spot(250))
		await seconds(2)
		check_eq([hits.size(), bystander.hits.size(), ally.health, boss.health], [1, 0, 37.0, 40.0])
	await in_each_view(test)


func test_a_guard_can_let_only_reflected_hazards_through():
	await begin(View.TOP_DOWN)
	var weakness := effect("Guard", {"tags": ["reflected"], "duration": -1})
	var shield := effect("Guard", {"mode": BosskitGuard.MODE_BLOCK, "duration": -1})
	var volley := timeline([emit({"reflectable": true, "damage": 5}, AIMED)])
	await stage([standing([volley], {"effects": [weakness, shield]})], 300)
	await start("swipe")
	await at(0.4)
	check_eq(hit_boss(), BosskitHit.BLOCKED)
	bodies()[0].take_damage(0)
	await seconds(1)
	check_eq(boss.health, 35.0)


func test_a_hit_on_a_hazard_is_checked_and_its_damage_is_saved():
	await begin(View.SIDE)
	await fire([emit({"speed": 0, "health": 3, "life": -1})])
	await at(0.2)
	expect_log("damage must be a finite number")
	check_eq(bodies()[0].take_damage(NAN), BosskitHit.IGNORED)
	bodies()[0].apply_hit(2, Vector2.ZERO)
	check_eq(boss.load_state(boss.save_state()), OK)
	await ticks(2)
	var body: Node = bodies()[0]
	check_eq([body.take_damage(1), body.take_damage(1)], [BosskitHit.LANDED, BosskitHit.IGNORED])
	check_eq(places(), [])


func test_a_lob_that_is_parried_as_it_lands_goes_back():
	var test := func():
		await fire(
			[emit({"speed": 0, "arc_height": 90, "life": 1, "reflectable": true}, AIMED)], 300
		)
		hero.outcome = BosskitHit.PARRIED
		await seconds(3)
		check_eq([hits.size(), boss.health], [1, 39.0])
	await in_each_view(test)


func test_a_shot_that_has_grown_goes_back_at_its_size():
	await begin(View.TOP_DOWN)
	await fire([emit({"speed": 100, "radius": 5, "growth": 20, "reflectable": true})])
	await at(1.0)
	var shots := marks_of(BosskitMark.SHOT)
	bodies()[0].take_damage(0)
	await ticks(2)
	check_near(shots[0].mark.radius, 25, 1.5)


func test_a_trap_that_is_dodged_has_landed_no_hit():
	await begin(View.TOP_DOWN)
	for outcome in [BosskitHit.DODGED, BosskitHit.LANDED]:
		var cue := effect("Cue", {"cue": "caught", "only_if": "landed_hit"})
		var trap := {"speed": 0, "on_floor": true, "end_effects": [cue]}
		await fire([emit(trap, {"origin": BosskitEmit.ORIGIN_TARGET, "start": 0.1})], 200)
		hero.outcome = outcome
		var cued := record(boss.cued)
		await at(0.4)
		check_eq([hits.size(), cued.size()], [1, int(outcome == BosskitHit.LANDED)])


func test_a_wall_passes_a_row_of_dodgers_once_each():
	await begin(View.TOP_DOWN)
	await fire([emit({"length": 400, "sideways": true, "life": 0.6}, {"start": 0.1})])
	var row := range(30).map(
		func(index): return add_target(spot(200, index * 10 - 150), hero.get_script())
	)
	var struck := row.map(func(it): return record(it.struck))
	for dodger in row:
		dodger.outcome = BosskitHit.DODGED
	await seconds(2)
	check_eq(struck.map(func(it): return it.size()), row.map(func(_it): return 1))
	check_eq(places(), [])
