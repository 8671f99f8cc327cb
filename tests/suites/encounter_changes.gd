extends RuleCase
## Encounters whose nodes the game adds, frees, pools and reuses.


func paths(list: Array) -> Dictionary:
	return {"fighter_paths": Array(list, TYPE_NODE_PATH, &"", null)}


func names(room: BosskitEncounter) -> Array:
	return Array(room.get_fighters()).map(func(it): return String(it.name))


func test_a_twins_handler_may_free_the_fighter_whose_own_rule_emptied_the_pool():
	await begin(View.SIDE)
	var doom := rule(TRUE, "time > 0.1", {"effects": [adjust("health", -1)]})
	var twins := [fighter("Left", 0, {"rules": [doom]}), fighter("Right", 100)]
	var room := add_encounter(twins, {"shared_health": true})
	twins[1].died.connect(func(): twins[0].free())
	await seconds(0.5)
	check(room.is_cleared() and not is_instance_valid(twins[0]))


func test_hits_in_a_physics_callback_take_one_life_from_the_pool():
	await begin(View.SIDE)
	var revive := rule(DEATH, "lives > 1", {"effects": [adjust("lives", -1), adjust("health", 1)]})
	var values := {"meters": [meter("lives", {"start_value": 3})], "rules": [revive]}
	var twins := [fighter("Left", 0, values), fighter("Right", 100, values)]
	var room := add_encounter(twins, {"shared_health": true})
	await ticks(3)
	var bomb := area(Rect2(-5, -20, 10, 10), {"collision_mask": BOSS_LAYER})
	bomb.body_entered.connect(func(_body): twins.map(func(it): it.take_damage(120)))
	add_child(bomb)
	await ticks(6)
	var lives := twins.map(func(it): return it.get_meter("lives"))
	check_eq([room.get_health(), lives], [200.0, [3.0, 2.0]])


func test_a_newcomer_adds_only_its_own_health_to_the_pool():
	await begin(View.SIDE)
	var room := add_encounter([fighter("Left", 0), fighter("Right", 100)], {"shared_health": true})
	await ticks(3)
	room.get_node("Left").take_damage(160)
	room.add_child(fighter("Late", 200))
	await ticks(2)
	check_near(room.get_health(), 140, 1e-6)
	var saved := room.save_state()
	room.get_node("Left").take_damage(20)
	room.load_state(saved)
	room.get_node("Right").take_damage(10)
	check_near(room.get_health(), 130, 1e-6)


func test_a_freed_wave_keeps_its_place_and_a_reset_brings_back_its_fighters():
	await begin(View.SIDE)
	var first := wave([fighter("First", 70)])
	var later := [wave([fighter("Second", 100)], {"delay": 1}), wave([fighter("Third", 200)])]
	var room := add_encounter([first] + later)
	var waves := record(room.wave_started)
	await ticks(5)
	first.queue_free()
	await seconds(0.9)
	check_eq([waves, names(room)], [[0], []])
	await seconds(0.2)
	check_eq([waves, names(room)], [[0, 1], ["Second"]])
	room.reset()
	check_eq([room.get_node("First").visible, where(room.get_node("First")).x], [false, 70.0])
	await ticks(5)
	check_eq([names(room), room.get_node("First").visible], [["First"], true])


func test_a_reset_brings_a_fighter_back_while_its_parent_is_losing_the_player():
	await begin(View.SIDE)
	add_hero(spot(300))
	add_child(fighter("Sorted", 0))
	var room := add_encounter([], paths([^"../Sorted"]))
	await ticks(3)
	get_node("Sorted").free()
	hero.tree_exiting.connect(room.reset)
	expect_log("Parent node is busy")
	hero.free()
	await ticks(3)
	check_eq(names(room), ["Sorted"])


func test_fighters_that_are_added_in_the_fight_count_and_do_not_come_back():
	await begin(View.SIDE)
	var mourn := rule(TRUE, "allies_lost == 20", {"effects": [cue("mourn")]})
	var squad := Node2D.new()
	squad.add_child(fighter("Keeper", 0, {"rules": [mourn]}))
	watch(squad.get_child(0))
	var room := add_encounter([squad])
	await ticks(3)
	var orphans := Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT)
	for _each in 20:
		var extra := fighter("Extra", 100)
		squad.add_child(extra)
		await ticks(2)
		extra.queue_free()
		await ticks(2)
	check_eq(Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT), orphans)
	squad.add_child(fighter("Last", 100))
	await ticks(3)
	squad.get_child(0).kill()
	await ticks(3)
	check_eq([cue_names(), room.is_cleared(), room.get_max_health()], [["mourn"], false, 200.0])
	room.reset()
	await ticks(3)
	check_eq(names(room), ["Keeper"])


func test_all_that_is_in_a_wave_is_off_until_it_enters():
	await begin(View.SIDE)
	var squad := Node2D.new()
	var late := fighter("Late", 100, {"process_mode": PROCESS_MODE_PAUSABLE})
	squad.add_child(late)
	var parts := [squad, Timer.new(), CanvasLayer.new(), TileMapLayer.new()]
	var room := add_encounter([fighter("First", 0), wave(parts)])
	var states := func():
		return [late.can_process(), parts[1].can_process(), parts[2].visible, parts[3].enabled]
	await ticks(3)
	check_eq(late.take_damage(500), BosskitHit.IGNORED)
	check_eq(states.call(), [false, false, false, false])
	room.get_node("First").kill()
	await ticks(3)
	check_eq(states.call(), [true, true, true, true])


func test_a_freed_encounter_lets_go_of_a_waiting_fighter_elsewhere():
	await begin(View.SIDE)
	var sorted := fighter("Sorted", 100)
	add_child(sorted)
	var room := add_encounter([fighter("First", 0), wave([], paths([^"../../Sorted"]))])
	await ticks(3)
	room.free()
	check(sorted.visible and sorted.can_process() and not sorted.is_invulnerable())


func test_a_fighter_that_is_put_back_in_a_pool_has_fallen():
	await begin(View.SIDE)
	var pooled := fighter("Pooled", 0)
	var room := add_encounter([pooled])
	await ticks(3)
	room.remove_child(pooled)
	pooled.reset()
	await ticks(3)
	check(room.is_cleared())
	check_eq(names(room), [])
	pooled.free()


func test_a_room_does_not_clear_while_a_reset_from_a_physics_callback_waits():
	await begin(View.SIDE)
	var keeper := fighter("Keeper", 0)
	keeper.died.connect(keeper.queue_free)
	var room := add_encounter([keeper])
	var clears := record(room.cleared)
	await ticks(3)
	var bomb := area(Rect2(-5, -20, 10, 10), {"collision_mask": BOSS_LAYER})
	bomb.body_entered.connect(keeper.kill.unbind(1), CONNECT_ONE_SHOT)
	bomb.body_entered.connect(room.reset.unbind(1), CONNECT_ONE_SHOT)
	add_child(bomb)
	await ticks(8)
	check_eq([clears, names(room)], [[], ["Keeper"]])


func test_a_fighter_comes_back_with_its_unique_name_and_without_doubled_children():
	await begin(View.SIDE)
	var source := GDScript.new()
	source.source_code = "extends Boss\nfunc _ready():\n\tadd_child(Timer.new())\n"
	source.reload()
	var root := Node2D.new()
	root.add_child(fighter("Keeper", 0))
	root.get_child(0).set_script(source)
	root.get_child(0).unique_name_in_owner = true
	var level := pack(root).instantiate()
	level.name = "Level"
	add_child(level)
	var room := add_encounter([], paths([^"../Level/Keeper"]))
	await ticks(3)
	var count := level.get_node("%Keeper").get_child_count()
	level.get_node("%Keeper").free()
	room.reset()
	check_eq(level.get_node("%Keeper").get_child_count(), count)


func test_a_seed_fixes_when_a_random_wave_enters():
	var times := []
	for _try in 2:
		await begin(View.SIDE)
		var late := wave([fighter("Late", 90)], {"only_if": "random < 0.02"})
		var room := add_encounter([fighter("First", 0), late], {"random_seed": 7})
		var start := Engine.get_physics_frames()
		await room.wave_started
		times.append(Engine.get_physics_frames() - start)
		await ticks(1)
	check_eq(times[0], times[1])


func test_a_trigger_that_cannot_see_the_player_is_reported():
	await begin(View.SIDE)
	add_hero(spot(300))
	add_child(area(Rect2(0, 0, 9, 9), {"name": "Door", "collision_mask": 1 << 20}))
	var room := add_encounter([fighter("Keeper", 0)], {"trigger_path": ^"../Door"})
	await check_problem(room, "has none of the layers of")
