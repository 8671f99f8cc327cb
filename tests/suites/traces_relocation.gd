extends TraceCase
## Traces of each relocation, in each view, with anchors and without.


func add_anchors(kind: String) -> void:
	var rise: Variant = vec(0, -120 if kind == "post" and view != View.TOP_DOWN else 0)
	var places := {"West": spot(-420, 90), "East": spot(380, -140), "Near": spot(170, 200)}
	for anchor: String in places:
		places[anchor] += rise
	add_arena(places)


func check_relocation(kind: String, wanted: Array) -> void:
	for each: View in View.values():
		for has_anchors in [true, false]:
			for random_seed: int in SEEDS:
				await begin(each)
				if has_anchors:
					add_anchors(kind)
				add_wall(Rect2(-560, -600, 40, 1200))
				var values := {
					"attacks": [attack_of("melee")],
					"attack_cooldown": 0.3,
					"relocation": RELOCATIONS[kind],
					"relocate_interval": 0.2,
					"relocate_speed": 640,
					"air_attack": attack_of("lob" if random_seed == 1 else "projectile"),
					"air_attack_count": random_seed,
					"landing_attack": attack_of("aoe_burst" if random_seed == 1 else "leap"),
				}
				var player := add_walker()
				var boss := add_fighter([phase(values)], {"random_seed": random_seed})
				boss.state_changed.connect(
					func(from, _to): trace.note("arrived", from == Boss.STATE_RELOCATE)
				)
				var strike := strikes(player, boss, 110)
				while not "arrived" in trace.seen and trace.tick < 900:
					await play(1, strike)
				await play(30, strike)
				var subject := "%s %s anchors" % [kind, "with" if has_anchors else "without"]
				var attacks := wanted.map(func(it): return "attack_started " + values[it].id)
				check_trace(subject, ["relocate", "arrived"] + attacks, random_seed)


func test_flight():
	await check_relocation("flight", ["air_attack", "landing_attack"])


func test_submerge():
	await check_relocation("submerge", ["landing_attack"])


func test_post():
	await check_relocation("post", ["air_attack", "landing_attack"])


func test_teleport():
	await check_relocation("teleport", ["landing_attack"])
