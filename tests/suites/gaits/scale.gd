extends ViewCase
## `distance_scale`: a fight at a quarter of the size is the same fight.

const SMALL := 0.25


## What happens in `duration` seconds at `size`, with each length brought back to full size.
func play(each: View, size: float, make_phase: Callable, values := {}, duration := 4.0) -> Array:
	await begin(each)
	var player := add_target(spot(200, 40) * size, Keeper)
	var boss := add_fighter([make_phase.call()], values.merged({"distance_scale": size}))
	for body: Node in [player, boss]:
		var shape: Node = body.get_child(0)
		shape.shape.size *= size
		shape.position *= size
	boss.safe_margin *= size
	var marks := record(boss.mark_added)
	var seen := []
	for tick in roundi(duration * 60):
		await ticks(1)
		if tick % 6 == 0:
			seen += [boss.get_state(), boss.position / size, player.hits.size()]
			for mark: BosskitMark in marks.slice(-3):
				seen += [mark.kind, mark.position / size, mark.reach / size]
				seen += [units(1) * 32 * mark.radius / size, mark.altitude / size]
				seen += [mark.outline[0] / size] if mark.outline else []
	return seen + player.hits.map(func(hit): return hit.knockback / size)


## A player that keeps the hits themselves.
class Keeper:
	extends Node

	var hits: Array[BosskitHit] = []

	func receive_hit(hit: BosskitHit) -> void:
		hits.append(hit)


func check_alike(what: String, make_phase: Callable, values := {}, duration := 4.0) -> void:
	for each: View in View.values():
		var full := await play(each, 1.0, make_phase, values, duration)
		var small := await play(each, SMALL, make_phase, values, duration)
		var tolerance := units(1.5)
		var index := range(mini(full.size(), small.size())).find_custom(
			func(it):
				if typeof(full[it]) != typeof(small[it]) or full[it] is int:
					return not is_same(full[it], small[it])
				var gap: Variant = full[it] - small[it]
				return (absf(gap) if gap is float else gap.length()) > tolerance
		)
		var failure := "%s, %s: entry %d is %s and %s"
		var details := [what, VIEW_NAMES[each], index, full[index], small[index]]
		check(index < 0 and full.size() == small.size(), failure % details)


func test_each_kind_of_attack() -> void:
	for kind: String in KINDS:
		await check_alike(kind, func(): return phase({"attacks": [attack_of(kind)]}))


func test_each_relocation() -> void:
	for kind: String in RELOCATIONS:
		var values := {"relocation": RELOCATIONS[kind], "relocate_interval": 0.5}
		await check_alike(kind, func(): return phase(values), {}, 6)


func test_each_gait() -> void:
	for kind in 9:
		var make_phase := func(): return phase({"gait": effect("Gait", {"kind": kind})})
		await check_alike(
			"gait %d" % kind, make_phase, {"contact_damage": 1, "contact_knockback": 1}
		)


func test_gems_and_hovering() -> void:
	var values := {"selector": BossPhase.SELECTOR_GEMS, "hover_height": 40}
	var attacks := {"attacks": [attack_of("lob"), attack_of("projectile")]}
	await check_alike("gems", func(): return phase(values.merged(attacks)), {}, 6)


func test_fighters_of_two_scales_keep_apart() -> void:
	await begin(View.TOP_DOWN)
	var large := add_fighter([], {"position": Vector2(500, 0)})
	var small := add_fighter([], {"position": Vector2(505, 0), "distance_scale": 0.5})
	await seconds(2)
	check(large.position.distance_to(small.position) > 30)


func test_a_change_in_mid_fight_keeps_the_fighter_where_it_is() -> void:
	await begin(View.TOP_DOWN)
	add_target(Vector2(3000, 0))
	var boss := add_fighter([phase()], {"position": Vector2(2000, 0), "leash_radius": 200})
	await seconds(0.5)
	var saved: String = boss.save_state()
	boss.distance_scale = 0.5
	await seconds(3)
	check_near(boss.position.x, 2100, 1)
	boss.load_state(saved)
	await seconds(3)
	check_near(boss.position.x, 2100, 1)


func test_a_scale_out_of_range_is_refused() -> void:
	await begin(View.SIDE)
	var boss := add_fighter([phase()])
	for value: float in [0, -1, NAN]:
		expect_log("distance_scale")
		boss.distance_scale = value
	check_eq(boss.distance_scale, 1.0)
