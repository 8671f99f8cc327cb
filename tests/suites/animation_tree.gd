extends TreeCase
## Driving one state machine.


func test_it_travels_by_name_with_no_transitions_and_never_plays_the_player():
	tree.active = false
	var boss := add_tree_boss(machine())
	var played := record(clips.animation_started)
	add_player()
	for pair in [["idle", "idle"], ["windup", "swipe_windup"], ["active", "swipe_active"]]:
		await until(boss, pair[0])
		check_eq(state(), StringName(pair[1]))
	await until(boss, &"idle")
	check_eq([state(), played, boss.get_problems()], [&"idle", [], PackedStringArray()])


func test_a_state_is_stretched_to_its_beat():
	var graph := machine()
	link(graph, "idle", "swipe_windup")
	var boss := add_tree_boss(graph)
	await ticks(5)
	boss.request_attack("swipe")
	for tick in 33:
		check_near(pointer.position.x, 100.0 * tick / 33, 0.01)
		await ticks(1)
	await until(boss, &"recover")
	await ticks(10)
	check_eq(state(), &"swipe_active")
	check_near(pointer.position.x, 100, 0.01)


func test_the_states_can_own_the_timing():
	var boss := add_tree_boss(machine(CLIPS.keys() + ["extra"]))
	with(
		boss.phases[0].attacks[0], {"timing": AttackDef.TIMING_CLIPS, "animation_recover": "extra"}
	)
	boss.request_attack("swipe")
	for pair in [[&"active", 60], [&"recover", 60], [&"idle", 15]]:
		check_eq(await until(boss, pair[0]), pair[1])


func test_a_drawn_chain_with_cross_fades_does_not_change_the_fight():
	var graph := machine()
	var fading := AT_END.merged({"xfade_time": 0.2})
	link(graph, "Start", "idle", AUTO)
	link(graph, "idle", "swipe_windup", {"xfade_time": 0.1})
	link(graph, "swipe_windup", "swipe_active", fading)
	link(graph, "swipe_active", "idle", fading)
	var boss := add_tree_boss(graph)
	add_player()
	for _swing in 2:
		await until(boss, &"windup")
		while boss.get_state() != Boss.STATE_IDLE:
			var winding := boss.get_state() == Boss.STATE_WINDUP
			check_eq(state(), &"swipe_windup" if winding else &"swipe_active")
			await ticks(1)
		check_eq(state(), &"idle")


func test_a_leisurely_journey_passes_through_the_states_between():
	var graph := machine(CLIPS.keys() + ["extra", "walk"])
	link(graph, "idle", "extra")
	link(graph, "extra", "walk", AT_END)
	add_tree_boss(graph)
	await ticks(5)
	add_player(900)
	await ticks(5)
	check_eq(state(), &"extra")
	await ticks(15)
	check_eq(state(), &"walk")


func test_death_and_the_shift_cut_through_at_end_transitions():
	var graph := machine()
	link(graph, "swipe_windup", "phase_shift", AT_END)
	link(graph, "phase_shift", "death", AT_END)
	var boss := add_tree_boss(graph)
	boss.request_attack("swipe")
	await ticks(5)
	boss.take_damage(20)
	check_eq(state(), &"phase_shift")
	await ticks(5)
	boss.kill()
	check_eq(state(), &"death")


func test_at_end_out_of_a_looping_clip_does_not_trap_it():
	var graph := machine(CLIPS.keys() + ["walk"])
	link(graph, "idle", "walk", AT_END)
	link(graph, "walk", "swipe_windup", AT_END)
	var boss := add_tree_boss(graph)
	await ticks(5)
	add_player(900)
	await seconds(0.6)
	check_eq(state(), &"walk")
	boss.request_attack("swipe")
	check_eq(state(), &"swipe_windup")


func test_the_same_state_restarts_for_a_repeated_attack():
	var boss := add_tree_boss(machine())
	boss.request_attack("swipe")
	await ticks(20)
	boss.damaged.connect(func(_hit): boss.interrupt())
	boss.damaged.connect(func(_hit): boss.request_attack("swipe"))
	boss.take_damage(1)
	await ticks(1)
	check_eq(state(), &"swipe_windup")
	check_near(pointer.position.x, 100.0 / 33, 0.01)


func test_a_missing_state_is_named_up_front_and_never_travelled_to():
	var boss := add_tree_boss(machine(["idle", "swipe_active", "death"]), {"phases": [phase()]})
	await check_problem(boss, '"swipe_windup", which Boss/Tree does not have')
	add_player()
	await until(boss, &"active")
	check_eq(state(), &"swipe_active")


func test_the_shift_ends_on_time_under_a_tree():
	var boss := add_tree_boss(machine())
	boss.take_damage(20)
	check_eq([await until(boss, &"idle"), state()], [30, &"idle"])


func test_conditions_follow_the_state_and_the_phases_reached():
	var graph := machine(CLIPS.keys() + ["extra", "walk"])
	link(graph, "idle", "extra", AUTO.merged({"advance_condition": "phase_two"}))
	link(graph, "walk", "swipe_windup", AUTO.merged({"advance_condition": "windup"}))
	link(graph, "walk", "extra", AUTO.merged({"advance_condition": "mine"}))
	var boss := add_tree_boss(graph)
	boss.phases[1].display_name = "phase_two"
	tree["parameters/conditions/mine"] = true
	var conditions := func():
		return ["windup", "phase_two", "mine"].map(
			func(condition): return tree["parameters/conditions/" + condition]
		)
	boss.request_attack("swipe")
	check_eq(conditions.call(), [true, false, true])
	await until(boss, &"active")
	check_eq(conditions.call(), [false, false, true])
	boss.take_damage(32)
	await seconds(2)
	check_eq(
		[boss.get_phase_index(), conditions.call(), state()], [2, [false, true, true], &"extra"]
	)
	boss.reset()
	check_eq([conditions.call(), state()], [[false, false, true], &"idle"])


func test_an_auto_immediate_exit_is_named_and_recovery_keeps_its_length():
	var graph := machine()
	link(graph, "swipe_active", "idle", AUTO)
	var boss := add_tree_boss(graph)
	await check_problem(boss, 'from "swipe_active" to "idle" is Auto and Immediate')
	boss.request_attack("swipe")
	await until(boss, &"recover")
	check_eq(await until(boss, &"idle"), 27)


func test_a_condition_without_auto_is_named():
	var graph := machine()
	link(graph, "idle", "death", {"advance_condition": "dead"})
	await check_problem(add_tree_boss(graph), 'the condition "dead", which only counts in Auto')


func test_bosses_that_share_a_graph_leave_it_alone():
	var graph := machine()
	link(graph, "idle", "swipe_windup", AT_END)
	var edits := [record(graph.changed), record(graph.tree_changed)]
	var boss := add_tree_boss(graph)
	var twin: Boss = boss.duplicate()
	add_child(twin)
	boss.request_attack("swipe")
	await ticks(5)
	check_eq(twin.get_node("Tree")["parameters/playback"].get_current_node(), &"idle")
	check_eq([state(), edits], [&"swipe_windup", [[], []]])
	check_eq(graph.get_transition(0).switch_mode, AT_END.switch_mode)
