extends FightCase
## Ways into a phase, and what a phase brings with it.


func test_a_threshold_cancels_any_beat_with_no_stray_hit():
	var player: Dummy = add_player()
	for beat in [&"windup", &"active", &"recover"]:
		var boss := add_boss({}, [hitbox()])
		var finished := record(boss.attack_finished)
		await until(boss, beat)
		boss.take_damage(20)
		player.hits.clear()
		check(boss.is_invulnerable())
		await until(boss, &"idle")
		check_eq([finished.size(), finished[0][1], player.hits], [1, true, []])
		check(not is_open(boss.get_node("Hitbox")))
		boss.free()


func test_the_swing_can_finish_first():
	var boss := add_boss({"finish_swing_before_shift": true})
	var player: Dummy = add_player()
	await until(boss, &"windup")
	boss.take_damage(20)
	check_eq([boss.get_state_name(), boss.take_damage(5)], [&"windup", BosskitHit.IGNORED])
	await until(boss, &"phase_shift")
	check_eq(player.hits, [1.0])


func test_a_hit_across_two_thresholds_follows_the_policy():
	var cases := {
		Boss.THRESHOLD_PLAY_EACH: [8.0, [1, 2]],
		Boss.THRESHOLD_STOP_HEALTH: [20.0, [1]],
		Boss.THRESHOLD_SKIP_AHEAD: [8.0, [2]],
	}
	for policy in cases:
		var boss := add_boss({"threshold_policy": policy})
		var shifts := record(boss.phase_shift_started)
		boss.take_damage(32)
		await until(boss, &"idle")
		check_eq([boss.health, shifts], cases[policy])


func test_a_lethal_hit_kills_unless_health_stops_at_thresholds():
	var plain := add_boss()
	var gated := add_boss({"threshold_policy": Boss.THRESHOLD_STOP_HEALTH})
	plain.take_damage(40)
	gated.take_damage(40)
	check_eq([plain.get_state(), gated.get_state()], [Boss.STATE_DEAD, Boss.STATE_PHASE_SHIFT])


func test_healing_does_not_go_back_a_phase():
	var boss := add_boss()
	boss.take_damage(25)
	await until(boss, &"idle")
	check_eq(boss.heal(100), 25.0)
	await seconds(2)
	check_eq([boss.health, boss.get_phase_index()], [40.0, 1])


func test_a_timer_enters_the_same_shift():
	var boss := add_boss({"phases": [phase(), phase({"enter_after_time": 2.0, "shift_time": 0.5})]})
	check_eq(await until(boss, &"phase_shift"), 120)
	check(boss.is_invulnerable())
	check_eq(await until(boss, &"idle"), 30)
	check_eq([boss.get_phase_index(), boss.health], [1, 40.0])


func test_code_can_shift_either_way():
	var boss := add_boss()
	for index in [2, 0]:
		check(boss.request_phase(index))
		check_eq(await until(boss, &"idle"), 60)
		check_eq(boss.get_phase_index(), index)
	expect_log("Boss.request_phase: `phases` has no phase at index 3.")
	check(not boss.request_phase(3))


func test_the_opening_attack_comes_first_after_the_shift():
	var second := phase({"enter_at_health_ratio": 0.5, "opening_attack": attack({"id": "roar"})})
	var boss := add_boss({"phases": [phase(), second]})
	var started := record(boss.attack_started)
	add_player()
	boss.take_damage(20)
	await seconds(7)
	check_eq(ids(started), ["roar", "swipe", "swipe"])


func test_a_shift_attack_hits_all_round_on_the_fights_clock():
	var wave := attack({"hit_shape": AttackDef.SHAPE_ARC, "hit_radius": 300, "hit_half_angle": 180})
	var second := phase({"enter_at_health_ratio": 0.5, "shift_attack": wave})
	var boss := add_boss({"phases": [phase(), second]}, [hitbox()])
	var players := [add_player(250), add_player(-250), add_player(350)]
	var finished := record(boss.attack_finished)
	boss.take_damage(20)
	await ticks(32)
	check_eq(players[0].hits, [])
	await ticks(1)
	check_eq(players.map(func(it): return it.hits.size()), [1, 1, 0])
	check_eq(boss.get_state_name(), &"phase_shift")
	await until(boss, &"chase")
	check_eq(finished, [[wave, false]])


func test_a_behavior_hovers_in_its_own_phase_only():
	var phases := three_phases()
	phases[1].behavior = load("res://tests/fixtures/hover.gd")
	phases[1].attacks[0].vertical_reach = 300
	var boss := add_boss({"phases": phases})
	add_player()
	await seconds(1)
	check(boss.is_on_floor())
	boss.take_damage(20)
	await until(boss, &"recover")
	check_near(boss.position.y, -200, 1)
	boss.take_damage(10)
	await seconds(0.9)
	check_near(boss.position.y, -200, 1)
	await seconds(1)
	check(boss.is_on_floor())
	check_eq(boss.get_meta("calls"), ["enter", "exit"])


func test_an_overlay_enrages_with_no_shift_and_stands_for_its_growl():
	var enrage: BossPhase = with(
		BossPhase.new(),
		{
			"overlay": true,
			"enter_at_health_ratio": 0.5,
			"speed_multiplier": 2,
			"tint": Color.RED,
			"animation_growl": "growl",
		}
	)
	var sprite := Sprite2D.new()
	var clips := animation_player({"growl": 0.5})
	var boss := add_boss({"phases": [phase(), enrage]}, [sprite, clips, marker()])
	add_player(900)
	await ticks(2)
	boss.take_damage(20)
	check_eq([boss.get_phase_index(), boss.is_invulnerable()], [1, false])
	await ticks(1)
	check_eq([boss.velocity.x, sprite.self_modulate], [0.0, Color.RED])
	check_eq(clips.current_animation, &"growl")
	await seconds(0.5)
	check_eq([clips.current_animation, boss.velocity.x], [&"idle", 180.0])


func test_listeners_connected_after_ready_hear_the_start():
	var clips := animation_player()
	var boss := add_boss({}, [clips, marker()])
	var entered := record(boss.phase_changed)
	var health := record(boss.health_changed)
	check_eq([boss.health, clips.current_animation], [40.0, &"idle"])
	await ticks(1)
	check_eq([entered, health], [[0], [[40.0, 40.0]]])


func test_a_phase_listener_finds_the_shift_over():
	var clips := animation_player({"taunt": 0.5})
	var boss := add_boss({}, [clips, marker()])
	add_player(900)
	await ticks(1)
	boss.phase_changed.connect(
		func(_index):
			check_eq(boss.take_damage(1), BosskitHit.LANDED)
			clips.play("taunt")
	)
	boss.take_damage(20)
	await until(boss, &"chase")
	await ticks(10)
	check_eq([boss.health, clips.current_animation], [19.0, &"taunt"])
	await seconds(0.5)
	check_eq(clips.current_animation, &"idle")
