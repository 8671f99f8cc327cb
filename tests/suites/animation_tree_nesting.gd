extends TreeCase
## State machines that are not the tree's root.

const OUTER := ["idle", "phase_shift", "death"]
const INNER := ["swipe_windup", "swipe_active"]


func nested(type: AnimationNodeStateMachine.StateMachineType) -> AnimationNodeStateMachine:
	var inner := machine(INNER)
	inner.state_machine_type = type
	link(inner, "Start", "swipe_windup", AUTO)
	link(inner, "swipe_windup", "swipe_active")
	link(inner, "swipe_active", "End", AT_END)
	var outer := machine(OUTER)
	outer.add_node("attacks", inner)
	link(outer, "idle", "attacks")
	link(outer, "attacks", "idle")
	return outer


func check_two_swings_and_a_death(boss: Boss) -> void:
	add_player()
	for _swing in 2:
		await until(boss, &"windup")
		check_eq([state(), state("attacks/")], [&"attacks", &"swipe_windup"])
		await ticks(11)
		check_near(pointer.position.x, 100.0 / 3, 3.1)
		await until(boss, &"active")
		check_eq([state(), state("attacks/")], [&"attacks", &"swipe_active"])
		await until(boss, &"idle")
		await ticks(2)
		check_eq(state(), &"idle")
	await until(boss, &"windup")
	boss.kill()
	check_eq(state(), &"death")
	boss.reset()
	boss.phases[0].attacks[0].animation_windup = "swipe_active"
	boss.request_attack("swipe")
	check_eq([state(), state("attacks/")], [&"attacks", &"swipe_active"])


func test_a_nested_machine_is_walked():
	var graph := nested(AnimationNodeStateMachine.STATE_MACHINE_TYPE_NESTED)
	await check_two_swings_and_a_death(add_tree_boss(graph))


func test_a_grouped_machine_is_driven_through_its_parent():
	var graph := nested(AnimationNodeStateMachine.STATE_MACHINE_TYPE_GROUPED)
	await check_two_swings_and_a_death(add_tree_boss(graph))


func test_a_machine_under_a_blend_tree_is_found():
	var graph := machine()
	link(graph, "idle", "death", AUTO.merged({"advance_condition": "dead"}))
	var blend := AnimationNodeBlendTree.new()
	blend.add_node("Brain", graph)
	blend.connect_node("output", 0, "Brain")
	var boss := add_tree_boss(blend)
	boss.request_attack("swipe")
	check_eq(state("Brain/"), &"swipe_windup")
	boss.kill()
	check_eq([state("Brain/"), tree["parameters/Brain/conditions/dead"]], [&"death", true])


func test_a_path_picks_among_states_of_one_name():
	var graph := machine()
	graph.add_node("angry", machine(INNER))
	var boss := add_tree_boss(graph)
	boss.phases[0].attacks[0].animation_windup = "angry/swipe_windup"
	boss.request_attack("swipe")
	check_eq([state(), state("angry/")], [&"angry", &"swipe_windup"])
	await until(boss, &"active")
	check_eq(state(), &"swipe_active")
