extends RuleCase
## Encounters: the trigger, waves, shared health, resets and snapshots.


func add_trigger() -> Node:
	var values := {"name": "Trigger", "collision_layer": 0, "collision_mask": 255}
	var trigger := area(Rect2(-100, -60, 200, 120), values)
	add_child(trigger)
	return trigger


func test_it_waits_for_the_player_to_enter_its_trigger():
	await in_each_view(
		func():
			add_hero(spot(600))
			add_trigger()
			var keeper := fighter("Keeper", 0, {"intro_time": 0.5})
			var room := add_encounter([keeper], {"trigger_path": ^"../Trigger"})
			var starts := record(room.started)
			await seconds(1)
			check_eq([starts, keeper.target, keeper.get_state_name()], [[], null, &"idle"])
			check_eq(keeper.take_damage(1), BosskitHit.IGNORED)
			hero.position = spot(60)
			await ticks(6)
			check_eq(
				[starts.size(), room.is_running(), keeper.get_state_name()], [1, true, &"intro"]
			)
			hero.position = spot(600)
			room.reset()
			await seconds(1)
			check_eq([starts.size(), room.is_running(), keeper.target], [1, false, null])
	)


func test_a_wave_is_out_of_the_game_until_its_delay_after_the_last_fighter_falls():
	await in_each_view(
		func():
			add_hero(spot(260))
			var pair := [fighter("Left", 200), fighter("Right", 320)]
			var room := add_encounter([fighter("First", -500), wave(pair, {"delay": 2})])
			var waves := record(room.wave_started)
			var clears := record(room.cleared)
			await seconds(2)
			check_eq([room.get_health(), room.get_fighters().size(), hits], [300.0, 1, []])
			room.get_node("First").kill()
			await seconds(1.95)
			check_eq([waves, pair[0].visible, pair[0].can_process()], [[], false, false])
			await seconds(0.1)
			check_eq([waves, pair[0].visible, Array(room.get_fighters())], [[0], true, pair])
			await seconds(2)
			check(hits.size() > 0)
			pair.map(func(it): it.kill())
			await seconds(1)
			check_eq([clears.size(), room.is_cleared(), room.get_wave_index()], [1, true, 0])
	)


func test_a_wave_enters_early_on_its_condition():
	await begin(View.SIDE)
	var waves := [
		wave([fighter("Second", 100)], {"only_if": "health < 0.5"}),
		wave([fighter("Third", 200)], {"only_if": "allies == 1 and phase_time > 1"}),
	]
	var room := add_encounter([fighter("First", 0)] + waves)
	await ticks(3)
	room.get_node("First").take_damage(51)
	await ticks(2)
	check_eq(room.get_wave_index(), 0)
	room.get_node("First").kill()
	await seconds(0.9)
	check_eq(room.get_wave_index(), 0)
	await seconds(0.2)
	check_eq(room.get_wave_index(), 1)


func test_a_boss_rages_when_its_twin_falls():
	await begin(View.SIDE)
	var rage := rule(TRUE, "allies == 0", {"effects": [cue("rage")]})
	var twins := [fighter("Left", 0, {"rules": [rage]}), fighter("Right", 100, {"rules": [rage]})]
	watch(twins[0])
	var room := add_encounter(twins)
	for _try in 2:
		cues.clear()
		await seconds(0.5)
		check_eq(cue_names(), [])
		twins[1].kill()
		await ticks(2)
		check_eq(cue_names(), ["rage"])
		room.reset()


func test_shared_health_is_one_pool_and_all_fall_with_it():
	await begin(View.SIDE)
	var twins := [fighter("Left", 0), fighter("Right", 100, {"max_health": 300})]
	var room := add_encounter(twins, {"shared_health": true})
	var bar: BosskitHealthBar = with(BosskitHealthBar.new(), {"boss_path": ^"../Room"})
	add_child(bar)
	var clears := record(room.cleared)
	var deaths := twins.map(func(it): return record(it.died))
	await ticks(3)
	twins[0].take_damage(160)
	twins[1].take_damage(40)
	check_eq([twins[0].health, twins[1].health, room.get_health()], [50.0, 150.0, 200.0])
	await ticks(3)
	check_eq([bar.value, bar.max_value], [200.0, 400.0])
	twins[0].died.connect(twins[0].queue_free)
	twins[0].take_damage(200)
	await ticks(3)
	check_eq([deaths[0].size(), deaths[1].size(), clears.size()], [1, 1, 1])


func test_it_clears_only_when_the_summons_of_the_dead_have_fallen_too():
	await begin(View.SIDE)
	var split := rule(DEATH, "", {"effects": [summon(minion(), {"count": 2, "warn_time": 0.5})]})
	var slime := fighter("Slime", 0, {"rules": [split]})
	slime.died.connect(slime.queue_free)
	var room := add_encounter([slime])
	var clears := record(room.cleared)
	await ticks(3)
	slime.kill()
	await seconds(1)
	var saved := room.save_state()
	for _try in 2:
		check_eq([clears, minions().size(), is_instance_valid(slime)], [[], 2, false])
		minions().map(func(it): it.kill())
		await ticks(3)
		check_eq(clears.size(), 1)
		clears.clear()
		room.load_state(saved)
		await ticks(3)
	room.reset()
	await ticks(3)
	check_eq([minions(), room.get_health(), clears], [[], 100.0, []])


func test_a_reset_puts_back_the_fighters_even_those_that_were_freed():
	await in_each_view(
		func():
			add_hero(spot(400))
			var walker := fighter("Walker", 0, {"phases": [phase()]})
			walker.rules = [rule(TRUE, "", {"effects": [summon(minion())]})]
			var doomed := fighter("Doomed", -100)
			var lamp := make("Marker")
			add_child(lamp)
			doomed.died.connect(lamp.hide, CONNECT_PERSIST)
			var room := add_encounter(
				[walker, doomed, wave([fighter("Late", 9)], {"only_if": "true"})]
			)
			var respawned := record(room.fighter_respawned)
			await seconds(2)
			walker.take_damage(30)
			doomed.free()
			room.reset()
			check_eq([minions(), room.get_health(), room.get_wave_index()], [[], 300.0, -1])
			check_eq([where(walker).x, where(room.get_node("Doomed")).x], [0.0, -100.0])
			check_eq(respawned, [room.get_node("Doomed")])
			await ticks(3)
			respawned[0].kill()
			check(not lamp.visible and room.is_running())
	)


func test_a_reset_is_safe_in_a_fighters_signal_and_in_a_physics_callback():
	await begin(View.SIDE)
	add_hero(spot(60))
	var room := add_encounter(
		[fighter("Keeper", 0), wave([fighter("Late", 9)], {"only_if": "true"})]
	)
	var resets := record(room.was_reset)
	hero.struck.connect(func(_hit): room.reset(), CONNECT_ONE_SHOT)
	await seconds(2)
	check_eq(resets.size(), 1)
	var pit: Node = with(add_trigger(), {"collision_mask": PLAYER_LAYER})
	pit.body_entered.connect(room.reset.unbind(1))
	await seconds(0.5)
	check_eq([resets.size(), room.is_running()], [2, true])
	room.cleared.connect(room.queue_free)
	room.get_fighters().map(func(it): it.kill())
	await ticks(3)
	check(not is_instance_valid(room))


func test_a_snapshot_resumes_the_whole_room_in_a_new_level():
	await in_each_view(
		func():
			var whistle := rule(TRUE, "", {"effects": [summon(minion(), {"count": 2})]})
			var build := func():
				var second := fighter("Second", 100, {"rules": [whistle]})
				var third := wave([fighter("Third", 200)], {"only_if": "time > 1", "delay": 1})
				return add_encounter([fighter("First", 0), wave([second]), third])
			var room: BosskitEncounter = build.call()
			await ticks(3)
			room.get_node("First").free()
			await seconds(1.5)
			room.get_fighters()[0].take_damage(10)
			var saved := room.save_state()
			room.free()
			room = build.call()
			var signals := [room.started, room.wave_started, room.state_loaded].map(record)
			check_eq(room.load_state(saved), OK)
			check_eq([room.get_health(), room.get_wave_index(), minions().size()], [190.0, 0, 2])
			await seconds(0.6)
			check_eq(
				[signals, minions().size(), room.has_node("First")], [[[], [1], [[]]], 2, false]
			)
	)


func test_a_bad_snapshot_changes_nothing():
	await begin(View.SIDE)
	var keeper := fighter("Keeper", 0)
	var room := add_encounter([keeper])
	var other := add_encounter([fighter("Stranger", 50)], {"name": "Other"})
	await ticks(3)
	var texts := {
		"cut short": room.save_state().left(-9),
		"is of one fighter": keeper.save_state(),
		"another encounter, whose fighters are: Stranger": other.save_state(),
	}
	keeper.take_damage(10)
	for why: String in texts:
		expect_log(why)
		check(room.load_state(texts[why]) != OK and keeper.health == 90)
	expect_log("is of a BosskitEncounter")
	check_eq(keeper.load_state(room.save_state()), ERR_INVALID_DATA)


func test_fighters_may_be_elsewhere_or_be_added_later():
	await begin(View.TOP_DOWN)
	var listed := [fighter("Sorted", 0), fighter("Late", 90)]
	listed.map(add_child)
	var late := wave([], {"fighter_paths": Array([^"../../Late"], TYPE_NODE_PATH, &"", null)})
	var room := add_encounter([late], {"auto_start": false})
	room.fighter_paths.append(^"../Sorted")
	room.add_child(fighter("Added", 50))
	await ticks(3)
	check_eq([room.get_max_health(), listed[0].is_invulnerable()], [300.0, true])
	check_eq([listed[1].visible, room.is_running()], [false, false])
	room.start()
	room.get_fighters().map(func(it): it.kill())
	await ticks(3)
	check_eq([listed[1].visible, Array(room.get_fighters())], [true, [listed[1]]])


func test_a_room_that_is_placed_elsewhere_takes_its_fighters_along():
	await begin(View.TOP_DOWN)
	var root := Node2D.new()
	root.add_child(with(BosskitEncounter.new(), {"name": "Room"}))
	root.get_child(0).add_child(fighter("Keeper", 40))
	var level: Node2D = pack(root).instantiate()
	add_child(level)
	level.position = Vector2(1000, 500)
	await ticks(3)
	level.get_node("Room").reset()
	check_eq(level.get_node("Room/Keeper").global_position, Vector2(1040, 500))


func test_mistakes_name_their_cause():
	var mistakes := {
		"no Area2D or Area3D is there": [{"trigger_path": ^"Gate"}, {}],
		'reads "distance", which only a fighter has': [{}, {"only_if": "distance < 9"}],
		"`delay` is -1": [{}, {"delay": -1}],
	}
	for text: String in mistakes:
		await begin(View.SIDE)
		var children := [fighter("Keeper", 0), wave([], mistakes[text][1])]
		await check_problem(add_encounter(children, mistakes[text][0]), text)
