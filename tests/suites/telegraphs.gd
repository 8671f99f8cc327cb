extends EffectCase
## A telegraph shows where its hit will land, after the moves and turns that come before it.

const THROUGHOUT := {"beat": ACTIVE, "duration": -1}
const CIRCLE := {"shape": BosskitStrike.SHAPE_CIRCLE, "radius": 30}


## Runs `effects` with the hero at `place`. Early in the windup, the telegraph has to cover it if
## it `is_hit`, and none of `safe`.
func check_telegraph(effects: Array, place: Variant, is_hit: bool, safe := []) -> void:
	await stage(
		[standing([timeline(effects, {"reach": 20})])], 60, {}, [hitbox(Rect2(20, -40, 60, 50))]
	)
	hero.position = place
	await ticks(2)
	var telegraphs := marks_of(BosskitMark.TELEGRAPH)
	await start("swipe")
	await at(0.1)
	check_eq(is_marked(telegraphs, place + vec(0, -25 * int(view == View.SIDE))), is_hit)
	check_eq(safe.filter(func(it): return is_marked(telegraphs, it)), [])
	await finish()
	check_eq(hits.size(), int(is_hit))


## A dash with each shape of strike.
func dashes(move: Dictionary) -> Array:
	var dash := effect("Move", THROUGHOUT.merged(move))
	return [{}, CIRCLE].map(func(shape): return [dash, effect("Strike", THROUGHOUT.merged(shape))])


func test_a_telegraph_shows_the_turns_that_come_before_and_during_its_strike():
	var back := {"aim": BosskitAim.AIM_FACING, "angle": 180, "beat": ACTIVE}
	var spin := back.merged({"turn_speed": 360, "duration": -1})
	var behind := {"shape": BosskitStrike.SHAPE_CIRCLE, "radius": 30, "offset": Vector2(80, 0)}
	await in_each_view(
		func():
			var cases := [[back, {}, -80, 0], [back, behind, -80, 0]]
			if view != View.SIDE:
				cases.append([spin, {}, 0, 80 if view == View.TOP_DOWN else -80])
			for case in cases:
				var effects := [
					effect("Aim", case[0]), effect("Strike", THROUGHOUT.merged(case[1]))
				]
				await stage(
					[standing([timeline(effects)])], 60, {}, [hitbox(Rect2(20, -30, 80, 40))]
				)
				var telegraphs := marks_of(BosskitMark.TELEGRAPH)
				await start("swipe")
				hero.position = spot(case[2], case[3])
				await at(0.4)
				check(is_marked(telegraphs, hero.position + vec(0, -15 * int(view == View.SIDE))))
				check(not is_marked(telegraphs, spot(-case[2], -case[3])))
				await finish()
				check_eq(hits.size(), 1)
	)


func test_a_telegraph_allows_for_a_move_that_will_stop_short():
	await begin(View.TOP_DOWN)
	var dash := effect("Move", {"distance": 400, "stop_short": 50, "beat": WINDUP, "duration": -1})
	await stage([standing([timeline([dash, effect("Strike", THROUGHOUT)])])], 200, {}, [hitbox()])
	var telegraphs := marks_of(BosskitMark.TELEGRAPH)
	await start("swipe")
	await ticks(1)
	check(is_marked(telegraphs, hero.position + Vector2.UP))
	await finish()
	check_eq(hits.size(), 1)


func test_a_stab_after_a_teleport_behind_the_target():
	await in_each_view(
		func():
			var behind := {"goal": BosskitMove.GOAL_BEHIND_TARGET, "teleport": true, "start": 0.4}
			var effects := [
				effect("Aim", {"start": 0.4}), effect("Move", behind), effect("Strike", THROUGHOUT)
			]
			await check_telegraph(effects, spot(200), true, [spot(320) + vec(0, -10)])
	)


func test_a_dash_that_a_wall_or_a_pit_stops():
	await in_each_view(
		func():
			var wall := add_wall(Rect2(150, -300, 40, 600))
			for effects in dashes({"distance": 400}):
				await check_telegraph(effects, spot(300), false)
			wall.free()
			if view != View.TOP_DOWN:
				ground.free()
				add_wall(Rect2(-200, 0, 330, 100))
				add_wall(Rect2(280, 0, 330, 100))
				for effects in dashes({"distance": 400}):
					await check_telegraph(effects, spot(300), false)
	)


func test_a_dash_on_a_slope():
	for rise in [-0.5, 0.5]:
		await begin(View.SIDE, false)
		var corners := [
			Vector2(-200, 0),
			Vector2(30, 0),
			Vector2(830, 800 * rise),
			Vector2(830, 900),
			Vector2(-200, 900)
		]
		var slope := StaticBody2D.new()
		slope.add_child(with(CollisionPolygon2D.new(), {"polygon": corners}))
		add_child(slope)
		for effects in dashes({"distance": 300}):
			await check_telegraph(effects, Vector2(230, 200 * rise), true, [Vector2(230, -20)])


func test_a_dive_along_the_aim():
	await begin(View.SIDE)
	var rise := {"distance": 0, "teleport": true, "height": 200, "ignores_gravity": true}
	var hang := effect("Move", rise.merged({"beat": WINDUP, "duration": -1}))
	for effects in dashes({"goal": BosskitMove.GOAL_AIM, "speed": 800}):
		var all: Array = [hang, effect("Aim", {"start": 0.3})] + effects
		await check_telegraph(all, spot(200), true, [Vector2(300, -240)])


func test_a_spin_in_side_view_shows_both_sides():
	await begin(View.SIDE)
	var spin := {"aim": BosskitAim.AIM_FACING, "angle": 360, "turn_speed": 720}
	var effects := [effect("Aim", THROUGHOUT.merged(spin)), effect("Strike", THROUGHOUT)]
	await stage([standing([timeline(effects)])], 60, {}, [hitbox()])
	var telegraphs := marks_of(BosskitMark.TELEGRAPH)
	await start("swipe")
	await at(0.1)
	check(is_marked(telegraphs, Vector2(70, -20)) and is_marked(telegraphs, Vector2(-70, -20)))


func test_a_lane_starts_where_the_shot_will():
	await in_each_view(
		func():
			var back := {"goal": BosskitMove.GOAL_BACK, "distance": 200, "duration": 0.4}
			var shot := effect("Emit", {"hazard": effect("Hazard"), "beat": ACTIVE})
			await stage([standing([timeline([effect("Move", back), shot])])])
			var lanes := marks_of(BosskitMark.TELEGRAPH)
			await start("swipe")
			for time in [0.05, 0.25, 0.45]:
				await at(time)
				check_near(measure(lanes[0].mark.position).x, -200, 1)
	)
