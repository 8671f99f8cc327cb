extends AnyDimensionCase
## Game code may free the fighter or its level from anywhere. A mistake here aborts the process.

## What Godot logs of any object that is freed by a handler of its own signal.
const FREED_IN_SIGNAL := "while a signal is being emitted"
const HOOKS := [
	"_choose_target()",
	"_choose_attack(_candidates)",
	"_steer(_velocity, _delta)",
	"_modify_damage(_hit)",
	"_deliver_hit(_receiver, _hit)"
]

var level: Node
var boss: Node
var player: Node


## Makes a level the current scene. Its boss shoots and swings, and has a rig.
func open_level(script: Script = null, moves := {}) -> void:
	level = make("Node")
	get_tree().root.add_child(level)
	get_tree().current_scene = level
	player = add_player(60)
	var shot := attack({"id": "shot", "kind": AttackDef.KIND_PROJECTILE, "split": 3})
	var first := phase(moves.merged({"attacks": [attack(), shot]}))
	var phases := [first, phase({"enter_at_health_ratio": 0.5})]
	boss = add_boss({"phases": phases}, [art(), hitbox(), clips(), marker()], script)
	for node in [player, boss]:
		node.reparent(level)


## Plays the fight until the level has gone.
func play_to_the_end() -> void:
	for tick in 900:
		await ticks(1)
		if not is_instance_valid(level):
			break
		if tick % 200 == 199:
			boss.take_damage(21)
	check(not is_instance_valid(level), "the level is still there")
	await ticks(2)


func unload(..._arguments: Array) -> void:
	get_tree().unload_current_scene()


func script_of(base: String, hook: String) -> GDScript:
	var script := GDScript.new()
	var body := "(Engine.get_main_loop() as SceneTree).unload_current_scene()"
	script.source_code = "extends %s\nfunc %s:\n\t%s" % [base, hook, body]
	script.reload()
	return script


func test_a_handler_of_any_signal_may_unload_the_level():
	for called: String in GAMEPLAY + ["mark_added", "mark_removed"]:
		open_level()
		boss.connect(called, unload, CONNECT_ONE_SHOT)
		expect_log(FREED_IN_SIGNAL)
		await play_to_the_end()


func test_the_damage_method_may_unload_the_level_or_free_the_attacker():
	open_level()
	player.on_hit = unload
	await play_to_the_end()

	open_level()
	player.on_hit = func(): boss.free()
	await seconds(4)
	check_eq([is_instance_valid(boss), player.hits.size()], [false, 1])
	unload()


func test_any_hook_may_unload_the_level():
	for hook: String in HOOKS:
		open_level(script_of("Boss3D" if is_3d else "Boss", hook))
		await play_to_the_end()
	for hook in ["_start(_boss)", "_strike(_boss)", "_steer(_boss, _velocity, _delta)"]:
		var scripted := attack()
		scripted.set_script(script_of("AttackDef", hook))
		open_level(null, {"attacks": [scripted]})
		await play_to_the_end()
	for hook in ["_enter(_boss)", "_steer(_boss, _velocity, _delta)", "_exit(_boss)"]:
		open_level(null, {"behavior": script_of("BosskitBehavior", hook)})
		await play_to_the_end()


func test_the_level_may_be_unloaded_from_inside_any_call():
	var calls := [
		func(): boss.kill(),
		func(): boss.take_damage(99),
		func(): boss.apply_hit(99, vec(0)),
		func(): boss.receive_hit(with(BosskitHit.new(), {"damage": 99})),
		func(): boss.health = 0,
		func(): boss.set_health(0),
		func(): boss.request_attack("swipe"),
		func(): boss.request_phase(1),
		func(): boss.step(1),
	]
	for act: Callable in calls:
		open_level()
		await ticks(2)
		boss.state_changed.connect(unload, CONNECT_ONE_SHOT)
		expect_log(FREED_IN_SIGNAL)
		act.call()
		await ticks(2)
		check(not is_instance_valid(level))


func test_a_handler_may_unload_the_level_as_the_fighter_is_disabled():
	open_level()
	await until(boss, &"windup")
	boss.mark_removed.connect(unload, CONNECT_ONE_SHOT)
	await ticks(1)
	expect_log(FREED_IN_SIGNAL)
	boss.process_mode = PROCESS_MODE_DISABLED
	await ticks(2)
	check(not is_instance_valid(level))


func test_a_health_bars_handler_may_unload_the_level():
	open_level()
	var bar: BosskitHealthBar = with(BosskitHealthBar.new(), {"boss": boss})
	add_child(bar)
	await ticks(2)
	bar.value_changed.connect(unload, CONNECT_ONE_SHOT)
	await play_to_the_end()


func test_its_turn_goes_by_tree_order_and_priority():
	var script := GDScript.new()
	script.source_code = "extends Node\nvar act: Callable\nfunc _physics_process(_delta): act.call()"
	script.reload()
	var before: Node = script.new()
	add_child(before)
	boss = add_boss()
	var after: Node = script.new()
	add_child(after)
	var seen := {}
	for node in [before, after]:
		node.act = func(): seen[node] = boss.get_attack_time()
	boss.request_attack("swipe")
	for row in [[0, 1], [-1, 0], [1, 0]]:
		boss.process_physics_priority = row[0]
		await ticks(3)
		check_near(seen[after] - seen[before], row[1] / 60.0)
		check_near(boss.get_attack_time() - seen[after], maxi(row[0], 0) / 60.0)


func test_a_kill_from_a_physics_callback_is_told_where_a_handler_may_add_an_area():
	boss = add_boss()
	var drops := []
	boss.died.connect(
		func():
			drops.append(area(Rect2(0, 0, 8, 8)))
			add_child(drops[0])
	)
	var spikes := area(Rect2(-10, -40, 20, 20), {"collision_mask": BOSS_LAYER})
	var states := []
	spikes.body_entered.connect(
		func(body):
			body.take_damage(99)
			states.append(body.get_state_name())
	)
	await ticks(2)
	add_child(spikes)
	await ticks(4)
	check_eq([states, drops.size()], [[&"dead"], 1])
