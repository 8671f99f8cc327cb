extends EffectCase
## Effects on animated rigs: clips that stay with their hits, swept blades, and their telegraphs.

const THROUGHOUT := {"beat": ACTIVE, "duration": -1}

var pointer: Node


## A BlendTree with idle and walk in a blend space, and a OneShot node for each other clip.
func one_shot_tree(fade_out := 0.0) -> AnimationTree:
	var clip := func(called): return with(AnimationNodeAnimation.new(), {"animation": called})
	var blend := AnimationNodeBlendTree.new()
	var gait := AnimationNodeBlendSpace1D.new()
	gait.add_blend_point(clip.call("idle"), 0)
	gait.add_blend_point(clip.call("walk"), 1)
	blend.add_node("gait", gait)
	var last := "gait"
	for called: String in CLIPS.keys().slice(1):
		blend.add_node(called, with(AnimationNodeOneShot.new(), {"fadeout_time": fade_out}))
		blend.add_node(called + "_clip", clip.call(called))
		blend.connect_node(called, 0, last)
		blend.connect_node(called, 1, called + "_clip")
		last = called
	blend.connect_node("output", 0, last)
	return _tree(blend)


func state_machine_tree() -> AnimationTree:
	var machine := AnimationNodeStateMachine.new()
	for called: String in CLIPS:
		machine.add_node(called, with(AnimationNodeAnimation.new(), {"animation": called}))
	return _tree(machine)


## A rig whose clips take `pointer` from 0 to 100 pixels.
func rig(tree: AnimationTree = null) -> Array:
	pointer = marker()
	return [pointer, clips({"walk": 1.0})] + ([tree] if tree else [])


func shown() -> float:
	return measure(pointer.position).x / 100.0


## A blade 150 long and 2 thick, which the clip `slash` takes through 170° from 0.5 s to 0.55 s.
func blade_rig() -> Array:
	var arm: Node = with(make("Node"), {"name": "Arm", "position": vec(0, -20 * int(is_3d))})
	arm.add_child(hitbox(Rect2(30, -1, 120, 2), "Blade"))
	if is_3d:
		arm.get_child(0).get_child(0).shape.size.x = units(2)
	var player := animation_player()
	var slash: Animation = with(Animation.new(), {"length": 1.0})
	var track := slash.add_track(Animation.TYPE_VALUE)
	slash.track_set_path(track, "Arm:rotation:y" if is_3d else "Arm:rotation")
	slash.track_insert_key(track, 0.5, deg_to_rad(-85))
	slash.track_insert_key(track, 0.55, deg_to_rad(85))
	player.get_animation_library("").add_animation("slash", slash)
	return [arm, player, marker()]


func slash() -> AttackDef:
	var strike := effect("Strike", THROUGHOUT.merged({"hitbox_path": "Arm/Blade"}))
	return timeline([strike], beats(0.5, 0.05, 0.45).merged({"animation": "slash"}))


func test_one_clip_stays_with_its_effects_under_scales_waits_and_hit_stops():
	await in_each_view(
		func():
			for tree in [null, state_machine_tree(), one_shot_tree()]:
				var effects := [
					effect("Cue", {"start": 0.1, "repeat": 5, "repeat_every": 0.2}),
					effect(
						"Wait", {"start": 0.4, "min_time": 0.1, "max_time": 0.1, "only_if": "false"}
					),
					effect("Wait", {"start": 0.95, "min_time": 0.3, "max_time": 0.6}),
				]
				var it := timeline(
					effects, beats(0.4, 0.2, 0.4).merged({"animation": "swipe_windup"})
				)
				var scaled := standing([it], {"windup_scale": 2.5, "recover_scale": 0.8})
				await stage([scaled], 60, {}, rig(tree))
				var positions := []
				boss.cued.connect(func(_cue): positions.append({"at": shown()}))
				await start("swipe")
				await at(0.5)
				boss.hit_stop(0.4)
				await at(2.1)
				check_near(shown(), 0.95)
				await finish()
				check_times(positions, [0.1, 0.3, 0.5, 0.7, 0.9], 0.025)
				check_times(cues, [0.25, 1.15, 1.5, 1.68, 1.84], 2 * TICK)
	)


func test_a_one_shot_holds_its_last_frame_and_then_gives_way_to_the_blend_space():
	await in_each_view(
		func():
			var tree := one_shot_tree()
			await stage([phase({"retreat": false})], 400, {}, rig(tree))
			var ends := record(tree.animation_finished)
			await seconds(0.5)
			check_near(tree["parameters/gait/blend_position"], 1.0)
			await start("swipe")
			await at(0.275)
			check_near(shown(), 0.5, 0.04)
			await at(1.0)
			check_near(shown(), 1.0)
			await finish()
			boss.speed_multiplier = 0
			await seconds(0.5)
			check_eq(ends, [&"swipe_windup", &"swipe_active"])
			check(not tree["parameters/swipe_active/active"])
			check_near(tree["parameters/gait/blend_position"], 0.0)
	)


func test_a_transition_node_plays_each_clip_through_its_input():
	await begin(View.SIDE)
	var blend := AnimationNodeBlendTree.new()
	var choice := AnimationNodeTransition.new()
	for called: String in CLIPS:
		choice.add_input(called)
	blend.add_node("choice", choice)
	for called: String in CLIPS:
		blend.add_node(called + "_clip", with(AnimationNodeAnimation.new(), {"animation": called}))
		blend.connect_node("choice", CLIPS.keys().find(called), called + "_clip")
	blend.connect_node("output", 0, "choice")
	var tree := _tree(blend)
	await stage([standing([attack()])], 60, {}, rig(tree))
	for _round in 2:
		await start("swipe")
		await at(0.275)
		check_eq(tree["parameters/choice/current_state"], "swipe_windup")
		check_near(shown(), 0.5, 0.04)
		await finish()
		check_eq(tree["parameters/choice/current_state"], "idle")


func test_a_death_in_a_one_shot_does_not_fade_out():
	await in_each_view(
		func():
			for fade_out in [0.0, 0.1]:
				var tree := one_shot_tree(fade_out)
				await stage([standing([attack()])], 60, {}, rig(tree))
				var ends := record(tree.animation_finished)
				boss.kill()
				await seconds(2.3)
				check_near(shown(), 1.0 - fade_out / 0.5, 0.01)
				check_eq(ends, [&"death"])
	)


func test_a_fast_thin_blade_hits_just_where_its_telegraph_showed():
	await in_each_view(
		func():
			var places := [
				[140, 0], [110, -40], [60, 70], [45, -100], [200, 0], [-60, 40], [130, 130]
			]
			for index in places.size():
				await stage([standing([slash()])], 100, {}, blade_rig())
				var telegraphs := marks_of(BosskitMark.TELEGRAPH)
				await start("swipe")
				var place := Vector2(places[index][0], places[index][1])
				place.y = -absf(place.y) if view == View.SIDE else place.y
				hero.position = spot(place.x, place.y) if is_3d else place
				await at(0.4)
				check_eq(is_marked(telegraphs, hero.position), index < 4)
				await finish()
				check_eq([place, hits.size()], [place, int(index < 4)])
	)


func _tree(root: AnimationRootNode) -> AnimationTree:
	return with(AnimationTree.new(), {"tree_root": root, "anim_player": ^"../AnimationPlayer"})
