extends EffectCase
## Conditions, in each field that takes one.


func test_an_attack_is_picked_only_while_its_condition_holds():
	await in_each_view(
		func():
			var rear := attack({"only_if": "target_angle > 90", "faces_target": false})
			await stage([standing([rear], {"turn_speed": 1})], 60, {"auto_attack": true})
			var started := record(boss.attack_started)
			await seconds(2)
			check_eq(started, [])
			hero.position = spot(-60)
			await ticks(4)
			check_eq(ids(started), ["swipe"])
			await at(0.5)
			check_near(turned(), 0, 1)
	)


func test_a_request_ignores_the_condition():
	await begin(View.SIDE)
	await perform(attack({"only_if": "false"}))
	await finish()
	check_eq(damages(), [1.0])


func test_a_follow_up_needs_its_condition():
	await begin(View.TOP_DOWN)
	var follow_ups := []
	for pair in [["hurt", "health < 0.5"], ["whole", "true"]]:
		var values := {"attack": attack({"id": pair[0]}), "only_if": pair[1]}
		follow_ups.append(with(BosskitFollowUp.new(), values))
	for damage_and_id in [[1, "whole"], [30, "hurt"]]:
		await perform(attack({"follow_ups": follow_ups}))
		boss.take_damage(damage_and_id[0])
		await finish()
		check_eq(boss.get_current_attack().id, damage_and_id[1])


func test_enough_damage_cancels_an_attack_and_staggers():
	await in_each_view(
		func():
			await perform(attack({"cancel_if": "winding_up and damage_taken >= 5"}))
			var ends := record(boss.attack_finished)
			hit_boss(3)
			await ticks(2)
			check_eq(boss.get_state_name(), &"windup")
			hit_boss(2)
			await seconds(0.1)
			check_eq([boss.get_state_name(), ends[0][1], hits], [&"stagger", true, []])
	)


func test_a_phase_begins_when_its_condition_holds():
	await in_each_view(
		func():
			var values := {
				"enter_at_health_ratio": 0, "enter_if": "phase_time > 1 and distance > 200"
			}
			await stage([standing([attack()]), standing([attack()], values)], 300)
			await seconds(0.8)
			hero.position = spot(100)
			await seconds(1)
			check_eq(boss.get_state_name(), &"idle")
			hero.position = spot(300)
			await ticks(4)
			check_eq(boss.get_state_name(), &"phase_shift")
	)


func test_a_run_ends_at_a_wall():
	await in_each_view(
		func():
			add_wall(Rect2(200, -300, 40, 600))
			var run := effect("Move", {"speed": 400, "duration": -1, "until": "at_wall"})
			var crash := effect("Cue", {"duration": -1, "only_if": "at_wall"})
			await perform(timeline([run, crash]))
			await finish()
			check_near(where().x, 180, 8)
			check_times(cues, [0.45], 3 * TICK)
	)


func test_a_hurtbox_takes_hits_only_while_its_condition_holds():
	await in_each_view(
		func():
			var head := hurtbox(body_rect(40, 80), {"only_if": "attacking"})
			await stage([standing([attack()])], 60, {}, [head])
			for health in [40.0, 38.0]:
				var blade := weapon(Rect2(0, -15, 30, 10), 2)
				add_child(blade)
				await ticks(5)
				check_eq(boss.health, health)
				blade.free()
				boss.request_attack("swipe")
				await ticks(3)
	)


func test_a_mistake_is_named_with_its_column_and_counts_as_false():
	var mistakes := {
		"health < 1 and distence < 5": '"distence" at column 16. The nearest is "distance"',
		"phase = 0": 'Compare with "=="',
		"(".repeat(40) + "1" + ")".repeat(40): "more than 32 deep",
		"1 + ".repeat(250_000) + "1": "longer than 1000",
	}
	for text in mistakes:
		await begin(View.SIDE)
		add_hero(spot(60))
		boss = add_fighter([standing([attack({"only_if": text})])])
		await check_problem(boss, mistakes[text])
		await seconds(2)
		check_eq(hits, [])
