extends ArenaCase
## Every kind of attack, in side view and top-down.

const HARMFUL := {
	AttackDef.KIND_PROJECTILE: {},
	AttackDef.KIND_LOB: {},
	AttackDef.KIND_CHARGE: {"charge_speed_scale": 6},
	AttackDef.KIND_LEAP: {},
	AttackDef.KIND_BEAM_SWEEP: {},
	AttackDef.KIND_SPOUT: {"repeat_interval": 9},
	AttackDef.KIND_AOE_BURST: {},
	AttackDef.KIND_GRAB: {"hold_time": 0},
	AttackDef.KIND_FLY_PASS: {},
	AttackDef.KIND_TRAP: {"scatter_radius": 0},
}


func test_each_hits_once_to_either_side_with_its_knockback_and_freeze():
	for view in VIEWS:
		for kind in HARMFUL:
			for x in [300, -300]:
				perform(view, kind, HARMFUL[kind].merged({"knockback": 20, "freeze": 0.5}), x)
				await seconds(2.5)
				var dealt := hero.hits.map(
					func(hit):
						return [
							hit.attack.kind, hit.damage, hit.freeze, roundi(hit.knockback.length())
						]
				)
				check(
					dealt == [[kind, 1.0, 0.5, 20]],
					"kind %d in view %d dealt %s" % [kind, view, dealt]
				)
				check_eq(
					[boss.get_state_name(), boss.get_hazard_count(), art.position],
					[&"idle", 0, Vector2.ZERO]
				)


func test_a_player_with_only_take_damage_takes_all_of_it():
	for kind in HARMFUL:
		perform(VIEWS[1], kind, HARMFUL[kind].merged({"damage": 4, "hold_time": 1.8}, true))
		hero.free()
		var plain: Dummy = add_player(300)
		boss.target = plain
		await seconds(3)
		check_eq(plain.hits.reduce(func(sum, it): return sum + it, 0.0), 4.0)


func test_the_telegraph_covers_exactly_where_a_hit_lands():
	var kinds := [
		AttackDef.KIND_MELEE, AttackDef.KIND_LOB, AttackDef.KIND_AOE_BURST, AttackDef.KIND_SPOUT
	]
	for view in VIEWS:
		for kind in kinds:
			for beyond in [-1.0, 1.0]:
				perform(view, kind, {"hit_radius": 400, "repeat_interval": 9, "reach": 300})
				hero.get_child(0).position.y = -10 if view == VIEWS[0] else 0
				var marks := watch(BosskitMark.TELEGRAPH)
				await seconds(0.6 if kind == AttackDef.KIND_LOB else 0.4)
				var edge: float = Array(marks[0].outline).map(func(corner): return corner.x).max()
				hero.position.x = edge + 10 + beyond
				await seconds(1.5)
				check(
					hero.hits.size() == int(beyond < 0),
					"kind %d in view %d, %s px out" % [kind, view, beyond]
				)


func test_a_fast_shot_passes_neither_a_player_nor_a_thin_wall():
	for view in VIEWS:
		for walled in [false, true]:
			perform(view, AttackDef.KIND_PROJECTILE, {"shot_speed": 100000})
			if walled:
				add_wall(Rect2(150, -500, 1, 1000))
			await seconds(1)
			check_eq([hero.hits.size(), boss.get_hazard_count()], [0 if walled else 1, 0])


func test_from_the_side_a_shot_tilts_and_a_leap_reaches_a_ledge():
	for kind in [AttackDef.KIND_PROJECTILE, AttackDef.KIND_LEAP]:
		perform(VIEWS[0], kind)
		add_wall(Rect2(260, -60, 200, 10))
		hero.position.y = -60
		await seconds(2)
		check_eq(hero.hits.size(), 1)
	check_near(boss.position.y, -60, 1)


func test_a_leap_rises_in_body_or_in_art_over_its_shadow():
	for view in VIEWS:
		perform(view, AttackDef.KIND_LEAP)
		var shadows := watch(BosskitMark.SHADOW)
		await seconds(0.75)
		check_near(art.global_position.y, -96, 1)
		check_near(shadows[0].position.distance_to(Vector2(150, 0)), 0, 1)


func test_an_evade_stops_at_a_wall():
	for view in VIEWS:
		perform(view, AttackDef.KIND_EVADE)
		add_wall(Rect2(-120, -500, 20, 1000))
		await seconds(1)
		check_near(boss.position.x, -80, 0.5)


func test_a_heal_lands_unless_a_hit_breaks_it():
	for damage in [0, 1]:
		perform(VIEWS[0], AttackDef.KIND_HEAL)
		boss.health = 30
		await ticks(10)
		boss.take_damage(damage)
		await seconds(1)
		check_eq(boss.health, 29.0 if damage else 36.0)


func test_a_grab_pulls_holds_and_always_lets_go():
	var endings := (
		exits() + [func(): boss.take_damage(1), func(): boss.free(), func(): await seconds(1.9)]
	)
	for view in VIEWS:
		for ending in endings:
			perform(view, AttackDef.KIND_GRAB, {"reach": 96}, 90)
			await seconds(0.6)
			var hit := hero.hits[0]
			check_eq(
				[hit.is_holding(), hit.hold, hit.knockback.round()], [true, 0.6, Vector2(-46, 0)]
			)
			await ending.call()
			check(not hit.is_holding())
			var count := hero.hits.size()
			await seconds(1)
			check_eq(hero.hits.size(), count)


func test_a_victim_that_is_freed_ends_the_hold():
	perform(VIEWS[0], AttackDef.KIND_GRAB, {"reach": 96, "hold_time": 60}, 90)
	await seconds(0.6)
	hero.free()
	check(await until(boss, &"recover") <= 37)


func test_a_fly_pass_follows_anchors_over_a_wall():
	for view in VIEWS:
		var pass_over := attack(
			{"kind": AttackDef.KIND_FLY_PASS, "anchors": ["A", "B"], "active_time": 1}
		)
		stage(view, phase({"attacks": [pass_over], "move_speed": 0}))
		add_arena({"A": Vector2(100, -50), "B": Vector2(700, -50)})
		add_wall(Rect2(400, -500, 20, 1000))
		boss.request_attack("swipe")
		await until(boss, &"idle")
		check_eq([roundi(boss.position.x), hero.hits.size()], [700, 1])


func test_no_hazard_or_mark_outlives_its_owners_exit():
	for kind in [
		AttackDef.KIND_PROJECTILE, AttackDef.KIND_LOB, AttackDef.KIND_TRAP, AttackDef.KIND_CLONE
	]:
		for exit in exits():
			perform(VIEWS[1], kind)
			var changes := [record(boss.mark_added), record(boss.mark_removed)]
			await seconds(0.6)
			check_eq(boss.get_hazard_count(), 1)
			exit.call()
			await seconds(2)
			check_eq(
				[boss.get_hazard_count(), hero.hits, changes[0].size()], [0, [], changes[1].size()]
			)
			check_eq(find_children("*", "BosskitDecoy", true, false), [])


func test_its_own_trap_can_catch_it():
	for view in VIEWS:
		perform(view, AttackDef.KIND_TRAP, {"self_trap": true, "scatter_radius": 0, "freeze": 2})
		await seconds(0.6)
		hero.position.x = 900
		boss.speed_multiplier = 1
		await until(boss, &"stagger")
		check_eq([boss.health, roundi(boss.position.x / 10)], [39.0, 23])


func test_a_blast_hits_a_crate_that_is_a_wall_too():
	for view in VIEWS:
		var lob := attack({"kind": AttackDef.KIND_LOB})
		stage(view, phase({"attacks": [lob]}), 300, {"hit_mask": WORLD_LAYER | PLAYER_LAYER})
		boss.request_attack("swipe")
		var crate := add_wall(Rect2(330, -30, 20, 30))
		crate.set_script(AnyDimensionCase.Victim)
		await seconds(2)
		check_eq(crate.hits.size(), 1)
