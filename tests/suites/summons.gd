extends RuleCase
## Summoned scenes, and what becomes of them.


func call_up(scene: PackedScene, values := {}) -> void:
	boss.run_effect(summon(scene, values))
	await ticks(2)


## A minion that splits in two as it dies.
func splitter() -> PackedScene:
	var halves := summon(minion(), {"count": 2, "ring_radius": 30})
	return minion({"rules": [rule(DEATH, "", {"effects": [halves]})]})


func test_minions_appear_on_their_marks_up_to_the_cap_and_go_for_the_target():
	await in_each_view(
		func():
			var two := summon(minion(), {"count": 2, "max_alive": 3, "warn_time": 1})
			await stage([standing([timeline([two])])], 900)
			var marks := marks_of(BosskitMark.TELEGRAPH)
			var appeared := record(boss.summoned)
			await start("swipe")
			await at(0.9)
			check_eq([marks.size(), appeared], [2, []])
			await at(1.1)
			check_eq([appeared.size(), Array(boss.get_summons())], [2, appeared])
			for index in 2:
				check_near(where(appeared[index]).distance_to(marks[index].place), 0, 0.5)
				check_eq([appeared[index].get_parent(), appeared[index].target], [self, hero])
			for _call in 2:
				await start("swipe")
				await finish()
			check_eq(minions().size(), 3)
	)


func test_a_boss_at_its_cap_picks_something_else():
	await begin(View.SIDE)
	var whistle := timeline([summon(minion(), {"max_alive": 1})], {"id": "call", "weight": 1e6})
	await stage([standing([whistle, attack()], {"attack_cooldown": 0})])
	var started := record(boss.attack_started)
	boss.auto_attack = true
	await seconds(3)
	boss.get_summons()[0].kill()
	await seconds(1.5)
	check_eq(ids(started), ["call", "swipe", "swipe", "call"])


func test_a_minion_stands_on_the_floor_and_on_this_side_of_a_wall():
	await begin(View.SIDE)
	await stage_with({})
	add_wall(Rect2(70, -200, 50, 200))
	var centred := fighter("Minion", 0, {"move_speed": 0}, "BosskitEnemy")
	centred.get_child(0).position = Vector2.ZERO
	await ticks(2)
	var places := []
	boss.summoned.connect(func(node): places.append(node.position))
	await call_up(pack(centred))
	check(places[0].x > 20 and places[0].x <= 60, str(places))
	check_near(places[0].y, -20, 0.5)


func test_any_scene_is_placed_before_it_is_ready_under_a_moved_parent():
	await begin(View.TOP_DOWN)
	var parent: Node2D = with(Node2D.new(), {"position": Vector2(500, 100), "scale": Vector2(2, 2)})
	add_child(parent)
	boss = fighter("Boss", 10, {"auto_attack": false})
	parent.add_child(boss)
	var places := []
	parent.child_entered_tree.connect(func(node): places.append(node.global_position))
	await call_up(pack(Sprite2D.new()), {"life": 1})
	check_eq(places, [Vector2(520 + 96, 100)])
	await seconds(1.1)
	check_eq([parent.get_child_count(), Array(boss.get_summons())], [1, []])


func test_a_hazard_hatches_where_it_ends():
	await begin(View.TOP_DOWN)
	await stage_with({})
	var hatch := summon(minion(), {"ring_radius": 0})
	var egg := effect("Hazard", {"speed": 200, "life": 1, "end_effects": [hatch]})
	boss.run_effect(effect("Emit", {"hazard": egg}))
	await seconds(1.2)
	check_near(where(minions()[0]).x, 200, 4)


func test_when_the_owner_dies_its_minions_die_and_their_corpses_are_freed():
	await in_each_view(
		func():
			await stage_with({})
			await call_up(splitter())
			await call_up(pack(make("Marker")))
			await call_up(minion(), {"ends_with_owner": false})
			await call_up(minion(), {"warn_time": 1, "ends_with_owner": false})
			var all: Array = boss.get_summons()
			var deaths := record(all[0].died)
			boss.kill()
			await ticks(2)
			check_eq([deaths.size(), is_instance_valid(all[1])], [1, false])
			await seconds(2.1)
			check_eq(minions(), [all[2]])
	)


func test_a_reset_frees_every_summon_and_theirs():
	await begin(View.SIDE)
	await stage_with({})
	var own := summon(minion(), {"ends_with_owner": false})
	await call_up(
		minion({"rules": [rule(TRUE, "", {"effects": [own]})]}), {"ends_with_owner": false}
	)
	await ticks(3)
	check_eq(minions().size(), 2)
	boss.reset()
	check_eq(minions(), [])
	await ticks(3)
	check_eq([minions(), Array(boss.get_summons())], [[], []])


func test_a_freed_owner_takes_with_it_only_those_that_end_with_it():
	await begin(View.SIDE)
	await stage_with({})
	await call_up(minion())
	await call_up(minion(), {"ends_with_owner": false})
	var survivor: Node = boss.get_summons()[1]
	boss.free()
	await ticks(2)
	check_eq(minions(), [survivor])


func test_a_slime_that_frees_itself_still_splits_and_its_halves_pass_to_the_boss():
	await begin(View.SIDE)
	await stage_with({"rules": [rule(TRUE, "summons == 2", {"effects": [cue("two")]})]})
	await call_up(splitter())
	var slime: Node = boss.get_summons()[0]
	slime.died.connect(slime.queue_free)
	slime.take_damage(9)
	await ticks(5)
	check_eq([is_instance_valid(slime), boss.get_summons().size()], [false, 2])
	check_eq(cue_names(), ["two"])
	boss.kill()
	await seconds(2.2)
	check_eq(minions(), [])


func test_a_snapshot_brings_back_minions_warnings_and_corpses():
	await in_each_view(
		func():
			var rules := func():
				var three := summon(minion(), {"count": 3, "max_alive": 4})
				return [rule(TRUE, "", {"effects": [three, summon(three.scene, {"warn_time": 1})]})]
			await stage_with({"rules": rules.call()})
			boss.get_summons()[0].kill()
			boss.get_summons()[0].take_damage(1)
			await seconds(0.5)
			var describe := func(it): return [it.name, it.health, where(it).round()]
			var before := minions().map(describe)
			var saved: String = boss.save_state()
			await stage_with({"rules": rules.call()})
			check_eq(boss.load_state(saved), OK)
			check_eq(minions().map(describe), before)
			await seconds(0.6)
			check_eq(boss.get_summons().size(), 3)
			await seconds(1)
			check_eq(minions().size(), 3)
	)


func test_a_snapshot_loads_while_the_level_is_getting_ready():
	await begin(View.SIDE)
	var rules := [rule(TRUE, "", {"effects": [summon(minion())]})]
	await stage_with({"rules": rules})
	var saved: String = boss.save_state()
	boss.free()
	var level := Node2D.new()
	boss = fighter("Boss", 0, {"rules": rules})
	boss.ready.connect(boss.load_state.bind(saved))
	level.add_child(boss)
	add_child(level)
	await ticks(3)
	check_eq([minions().size(), boss.get_summons().size()], [1, 1])


func test_a_boss_may_be_reset_from_a_physics_callback_or_as_a_minion_appears():
	await begin(View.SIDE)
	await stage_with({})
	boss.summoned.connect(func(_node): boss.reset(), CONNECT_ONE_SHOT)
	await call_up(minion(), {"count": 3})
	check_eq(minions(), [])
	await call_up(minion())
	var saved: String = boss.save_state()
	var door := area(Rect2(280, -50, 40, 40), {"collision_mask": PLAYER_LAYER})
	door.body_entered.connect(func(_body): boss.load_state(saved))
	add_child(door)
	await ticks(5)
	check_eq(minions().size(), 1)


func test_minions_with_no_keeper_still_end_and_are_freed():
	await begin(View.SIDE)
	await stage_with({})
	await call_up(minion(), {"count": 2, "ends_with_owner": false, "life": 2, "corpse_time": 0.5})
	boss.free()
	minions()[0].kill()
	await seconds(1)
	check_eq(minions().size(), 1)
	await seconds(1.7)
	check_eq(minions(), [])


func test_a_corpse_that_summons_for_ever_dies_once_the_first_have_appeared():
	await begin(View.SIDE)
	var endless := {"repeat": -1, "repeat_every": 0.5, "warn_time": 1, "life": 1, "max_alive": 8}
	await stage_with({"rules": [rule(DEATH, "", {"effects": [summon(minion(), endless)]})]})
	var deaths := record(boss.died)
	boss.kill()
	await seconds(0.9)
	check_eq(deaths, [])
	await seconds(0.2)
	check_eq(deaths.size(), 1)


func test_a_minion_that_dies_after_its_owner_does_not_cancel_the_owners_heir():
	await begin(View.SIDE)
	var heir := summon(minion(), {"warn_time": 1})
	await stage_with({"rules": [rule(DEATH, "", {"effects": [heir]})]})
	var parent := minion({"rules": [rule(TRUE, "", {"effects": [summon(minion())]})]})
	await call_up(parent, {"ends_with_owner": false})
	await ticks(3)
	var appeared := record(boss.summoned)
	boss.kill()
	await seconds(0.3)
	boss.get_summons()[0].kill()
	await seconds(1)
	check_eq(appeared.size(), 1)


func test_minions_appear_clear_of_the_player_their_owner_and_each_other():
	await begin(View.SIDE)
	await stage([standing([attack()])], 96)
	var places := [where(boss).x, where(hero).x]
	boss.summoned.connect(func(node): places.append(where(node).x))
	await call_up(minion(), {"count": 4, "max_alive": 4})
	places.sort()
	for index in 5:
		check(places[index + 1] - places[index] >= 20, str(places))


func test_a_scene_that_summons_itself_stops_at_the_limit():
	await begin(View.TOP_DOWN)
	var more := summon(null, {"count": 4})
	var breeder := minion({"rules": [rule(TRUE, "", {"effects": [more]})]})
	more.scene = breeder
	await stage_with({})
	expect_log("which is the limit, so it summons no more")
	await call_up(breeder)
	await seconds(1)
	check_eq(minions().size(), 256)
	boss.reset()
	more.scene = null
	check_eq(minions(), [])
