extends AnyDimensionCase
## Damage, knockback, healing and death.


class Armoured:
	extends Node

	var calls := 0

	func _modify_damage(hit: BosskitHit) -> void:
		calls += 1
		hit.damage *= 0.5
		if (hit.position - get("position")).dot(call("get_facing")) > 0:
			hit.outcome = BosskitHit.BLOCKED


## Kills `victim` on the physics tick with the number `tick`.
class Assassin:
	extends Node

	var victim: Node
	var tick := 0

	func _physics_process(_delta):
		tick -= 1
		if tick == 0:
			victim.take_damage(40)


func test_hits_in_one_tick_apply_in_call_order():
	var killed := add_boss()
	var shifting := add_boss()
	check_eq([killed.take_damage(19), killed.take_damage(21)], [0, BosskitHit.LANDED])
	check_eq([shifting.take_damage(21), shifting.take_damage(19)], [0, BosskitHit.IGNORED])
	check_eq([killed.health, shifting.health], [0.0, 19.0])


func test_a_trade_goes_by_process_order():
	var player := add_player()
	for priority in [-1, 1]:
		var boss := add_boss()
		await until(boss, &"windup")
		var values := {"victim": boss, "tick": 33, "process_physics_priority": priority}
		add_child(with(Assassin.new(), values))
		await until(boss, &"dead")
		check_eq(player.hits.size(), 0 if priority < 0 else 1)


func test_bad_amounts_are_refused_with_a_message():
	var boss := add_boss()
	for amount in [-100.0, NAN, INF]:
		expect_log("Boss.take_damage: damage must be a finite number of 0 or more")
		check_eq(boss.take_damage(amount), BosskitHit.IGNORED)
	expect_log("Boss.heal: the amount to heal must be")
	expect_log("Boss.receive_hit: the hit is null")
	expect_log("Boss.hit_stop: seconds must be")
	expect_log("Boss.apply_knockback: knockback must be a finite vector")
	boss.heal(-1)
	boss.receive_hit(null)
	boss.hit_stop(INF)
	boss.apply_knockback(vec(INF, INF))
	check_eq(boss.health, 40.0)


func test_zero_damage_does_nothing():
	var boss := add_boss()
	var damaged := record(boss.damaged)
	check_eq([boss.take_damage(0), boss.apply_hit(0, vec(-1))], [4, BosskitHit.IGNORED])
	check_eq([boss.health, damaged], [40.0, []])


func test_fractions_count():
	var boss := add_boss({"max_health": 1000})
	for _hit in 100:
		boss.take_damage(0.9)
	check_near(boss.health, 910.0)


func test_a_killing_blow_ends_everything_once():
	var boss := add_boss({}, [hitbox()])
	add_player()
	await until(boss, &"active")
	var heard := []
	for source in ["damaged", "health_changed", "attack_finished", "state_changed", "died"]:
		boss.connect(source, func(..._arguments): heard.append(source))
	boss.take_damage(99)
	boss.take_damage(99)
	boss.kill()
	await seconds(3)
	check_eq(heard, ["damaged", "health_changed", "attack_finished", "state_changed", "died"])
	check_eq([boss.get_state_name(), layers_in_world(boss)], [&"dead", 0])
	check(not is_open(boss.get_node("Hitbox")))


func test_a_corpse_can_stay_solid():
	var boss := add_boss({"corpse_collides": true})
	boss.kill()
	check_eq(layers_in_world(boss), BOSS_LAYER)


func test_a_corpse_falls_even_if_it_flew():
	var boss := add_boss({"phases": [phase({"hover_height": 200})]})
	await seconds(1)
	check_near(pixels(boss.position).y, -200, 1)
	boss.kill()
	await seconds(1)
	check(boss.is_on_floor())


func test_kill_works_in_a_shift_where_damage_does_not():
	var boss := add_boss()
	boss.take_damage(20)
	check_eq(boss.take_damage(99), BosskitHit.IGNORED)
	boss.kill()
	await seconds(2)
	check_eq([boss.get_state_name(), boss.get_phase_index()], [&"dead", 0])


func test_setting_health_starts_phases_and_kills():
	var boss := add_boss()
	boss.health = 15
	check_eq(boss.get_state_name(), &"phase_shift")
	boss.health = -5
	check_eq([boss.get_state_name(), boss.health], [&"dead", 0.0])


func test_knockback_beats_the_chase():
	var boss := add_boss({"apply_hit_knockback": units(30)})
	var player := add_player(900)
	await ticks(5)
	var before: float = pixels(boss.position).x
	boss.apply_hit(1, player.position)
	await seconds(0.2)
	check_near(pixels(boss.position).x - before, -30, 0.01)


func test_a_whole_hit_pushes_and_freezes():
	var boss := add_boss({"knockback_taken": 0.5})
	var hit: BosskitHit = with(BosskitHit.new(), {"knockback": vec(80, 0), "freeze": 0.5})
	check_eq(boss.receive_hit(hit), BosskitHit.LANDED)
	await seconds(0.5)
	check_eq(pixels(boss.position).x, 0.0)
	await seconds(0.3)
	check_near(pixels(boss.position).x, 40, 0.01)


func test_a_knockback_of_the_other_dimension_is_refused():
	var boss := add_boss()
	var wrong: Variant = Vector2.ONE if is_3d else Vector3.ONE
	expect_log("Boss.receive_hit: the hit's `knockback` is %s, which is not a Vector" % wrong)
	check_eq(
		boss.receive_hit(with(BosskitHit.new(), {"damage": 1, "knockback": wrong})),
		BosskitHit.IGNORED
	)
	check_eq([boss.receive_hit(with(BosskitHit.new(), {"damage": 1})), boss.health], [0, 39.0])


func test_a_weapon_hits_a_hurtbox_once_in_a_swing():
	var values := {"collision_mask": 16, "damage_multiplier": 2}
	var boss := add_boss({}, [area(Rect2(-20, -80, 40, 80), values, null, "BosskitHurtbox")])
	var sword := area(Rect2(-5, -50, 10, 20), {"collision_layer": 16, "position": vec(20)})
	sword.add_to_group("weapons")
	sword.set_meta("damage", 3)
	sword.set_meta("knockback", units(8))
	add_child(sword)
	await seconds(1)
	check_eq(boss.health, 34.0)
	check_near(pixels(boss.position).x, -8, 0.05)


func test_an_upward_push_lifts_it_no_further_than_asked():
	var boss := add_boss({"gravity": 0})
	boss.apply_knockback(vec(0, -50))
	await seconds(1)
	check_near(pixels(boss.position).y, -50, 0.2)


func test_armour_runs_once_and_before_thresholds():
	var boss := add_boss({}, [], Armoured)
	var damaged := record(boss.damaged)
	var hit: BosskitHit = with(BosskitHit.new(), {"damage": 30, "position": vec(-50, 0)})
	check_eq(boss.receive_hit(hit), BosskitHit.LANDED)
	check_eq([boss.health, boss.get_state_name(), boss.calls], [25.0, &"idle", 1])
	check_eq([hit.damage, damaged[0].damage, damaged[0].receiver], [30.0, 15.0, boss])
	check_eq([boss.apply_hit(30, vec(50, 0)), boss.health], [BosskitHit.BLOCKED, 25.0])


func test_it_can_be_hit_from_a_physics_callback():
	var boss := add_boss_with({"active_time": 2}, [hitbox()])
	add_player()
	await until(boss, &"active")
	var sword := area(Rect2(-10, -50, 20, 20), {"collision_mask": BOSS_LAYER})
	sword.body_entered.connect(func(body): body.take_damage(40))
	add_child(sword)
	await ticks(3)
	check_eq([boss.get_state_name(), is_open(boss.get_node("Hitbox"))], [&"dead", false])
