extends RigCase
## `speed_scale` and TimeScale nodes.


func add_fighter(parts: Array, values := {"timing": AttackDef.TIMING_CLIPS}) -> Node:
	return add_boss({"phases": [phase({"attacks": [attack(values)]})], "auto_attack": false}, parts)


func windup_ticks(boss: Node) -> int:
	await until(boss, &"idle")
	boss.request_attack("swipe")
	return await until(boss, &"active")


func test_a_stretched_clip_keeps_step_at_any_speed():
	await on_each_rig(
		func(kind: Rig) -> void:
			var boss := add_fighter(rig(kind), {"windup_time": 0.5})
			for speed: float in [2.0, 0.25, 0.0, -1.0]:
				set_speed(speed)
				boss.request_attack("swipe")
				await ticks(15)
				check_near(shown(), 0.5, 0.04)
				check_eq(animator.get(speed_property()), speed)
				await until(boss, &"idle")
	)


func test_clips_time_an_attack_by_the_speed_that_they_have_when_it_starts():
	await on_each_rig(
		func(kind: Rig) -> void:
			var chained := {"timing": AttackDef.TIMING_CHAIN, "chain": ["swipe_windup"]}
			var boss := add_fighter(rig(kind))
			for speed_and_ticks: Array in [
				[2.0, 30], [0.5, 120], [0.0, 60], [-2.0, 30], [1e-4, 60]
			]:
				set_speed(speed_and_ticks[0])
				check_near(await windup_ticks(boss), speed_and_ticks[1], 1)
			await until(boss, &"idle")
			with(boss.phases[0].attacks[0], chained)
			set_speed(4)
			boss.request_attack("swipe")
			check_near(await until(boss, &"idle"), 15, 2)
	)


func test_an_attack_that_it_picks_itself_follows_a_change():
	await on_each_rig(
		func(kind: Rig) -> void:
			var boss := add_fighter(rig(kind))
			add_player()
			await ticks(2)
			set_speed(3)
			boss.auto_attack = true
			await until(boss, &"windup")
			check_near(await until(boss, &"active"), 20, 1)
	)


func test_a_shift_and_an_intro_last_as_long_as_their_clips_play():
	await on_each_rig(
		func(kind: Rig) -> void:
			var parts := rig(kind)
			set_speed(2)
			var boss := add_boss({"animation_intro": "swipe_windup", "auto_attack": false}, parts)
			add_player(300)
			await until(boss, &"intro")
			await ticks(25)
			check_eq(boss.get_state_name(), &"intro")
			await ticks(8)
			check(boss.get_state_name() != &"intro")
			set_speed(0.5)
			boss.take_damage(20)
			await ticks(58)
			check_eq(boss.get_state_name(), &"phase_shift")
			await ticks(4)
			check(boss.get_state_name() != &"phase_shift")
	)


func test_a_tweened_speed_is_followed_now_and_then_and_exactly_at_its_end():
	var probe := attack({"timing": AttackDef.TIMING_CLIPS})
	var parts := rig(Rig.PLAYER)
	var boss := add_boss({"phases": [phase({"attacks": [probe]})], "auto_attack": false}, parts)
	await ticks(2)
	var listeners := {}
	create_tween().tween_property(animator, "speed_scale", 3.0, 2.0)
	for _tick in 130:
		await ticks(1)
		# Each survey listens to the resources with an object of its own.
		for connection in probe.changed.get_connections():
			listeners[connection.callable.get_object_id()] = true
	check(listeners.size() in range(3, 15), "%d surveys" % listeners.size())
	check_near(await windup_ticks(boss), 20, 1)


func test_time_scales_within_a_state_and_around_it_multiply():
	var parts := rig(Rig.TREE)
	var machine: AnimationNodeStateMachine = animator.tree_root.get_node("inner")
	machine.replace_node("swipe_windup", paced(machine.get_node("swipe_windup")))
	var boss := add_fighter(parts)
	set_speed(0.5)
	animator.set("parameters/inner/swipe_windup/pace/scale", 4.0)
	boss.request_attack("swipe")
	await ticks(15)
	check_near(shown(), 0.5, 0.01)
	check_near(await until(boss, &"active"), 15, 1)


func test_a_blend_space_of_directions_is_stretched():
	var parts := rig(Rig.TREE)
	var directions := AnimationNodeBlendSpace1D.new()
	for side: float in [-1.0, 1.0]:
		var point: AnimationNodeAnimation = AnimationNodeAnimation.new()
		directions.add_blend_point(with(point, {"animation": "swipe_windup"}), side)
	animator.tree_root.get_node("inner").replace_node("swipe_windup", directions)
	add_fighter(parts, {"windup_time": 0.5}).request_attack("swipe")
	await ticks(15)
	check_near(shown(), 0.5, 0.01)


func test_a_part_keeps_step_at_a_speed_of_its_own():
	await on_each_rig(
		func(kind: Rig) -> void:
			var body := rig(Rig.PLAYER)
			var part: Node = BosskitPart3D.new() if is_3d else BosskitPart.new()
			rig(kind).map(part.add_child)
			set_speed(3)
			add_fighter(body + [part]).request_attack("swipe")
			await ticks(30)
			check_near(shown(), 0.5, 0.04)
	)
