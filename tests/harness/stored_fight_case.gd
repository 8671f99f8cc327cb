class_name StoredFightCase
extends ViewCase
## The fights that the snapshots in format_1/moments.json were taken in. Release 0.1.0 wrote those,
## so a change to a fight here or to `ViewCase.KINDS` has to leave their courses as they are.

const MOMENTS := "res://tests/fixtures/format_1/moments.json"


## Sets up `fight` in `in_view` with a player that stands still, and returns the fighter.
func build(fight: String, in_view: View) -> Node:
	await begin(in_view)
	var is_close := fight in ["melee", "grab", "aoe_burst", "evade", "enemy", "spent weapon"]
	var player := add_target(spot(80, 30) if is_close else spot(190, -70))
	var values := {"attacks": [attack_of("melee")], "attack_cooldown": 0.6}
	if fight in KINDS:
		values.attacks = [attack_of(fight)]
	elif fight in RELOCATIONS:
		var rise: Variant = vec(0, -120 if fight == "post" and view != View.TOP_DOWN else 0)
		add_arena({"West": spot(-300, 90) + rise, "East": spot(420, -140) + rise})
		values.relocation = RELOCATIONS[fight]
		values.relocate_interval = 0
		values.air_attack = attack_of("lob")
		values.landing_attack = attack_of("aoe_burst")
	match fight:
		"enemy":
			return add_fighter([], {"attack_cooldown": 0.5})
		"stagger":
			return add_fighter([phase(values)], {"stagger_time": 0.8})
		"punish":
			values.merge({"break_damage": 4, "punish_time": 1.2})
		"phase shift":
			var second := phase({"enter_at_health_ratio": 0.5, "attacks": [attack_of("spout")]})
			return add_fighter([phase(values), second])
		"gems":
			values.attacks = ["projectile", "aoe_burst", "lob"].map(attack_of)
			values.merge({"selector": BossPhase.SELECTOR_GEMS, "gem_refill_delay": 0.4})
		"spent weapon":
			player.add_child(weapon(Rect2(-110, -50, 220, 80), 2))
			return add_fighter([phase(values)], {}, [hurtbox(body_rect(44, 84))])
	return add_fighter([phase(values)])


## Where `fighter` is, to the pixel, and how it stands.
func standing(fighter: Node) -> String:
	var place: Variant = fighter.position / units(1)
	var current: AttackDef = fighter.get_current_attack()
	return (
		"%s%s at %s health %.1f phase %d hazards %d%s"
		% [
			fighter.get_state_name(),
			" %s %.2f" % [current.id, fighter.get_attack_time()] if current else "",
			Vector3i(place.round()) if is_3d else Vector2i(place.round()),
			fighter.health,
			0 if fighter is BosskitEnemy else fighter.get_phase_index(),
			fighter.get_hazard_count(),
			" invulnerable" if fighter.is_invulnerable() else "",
		]
	)


## The same, with its velocity and facing in hundredths.
func full_state(fighter: Node) -> String:
	var motion := [Trace.vector(fighter.velocity), Trace.vector(fighter.get_facing(), 1.0)]
	return "%s velocity %s facing %s" % ([standing(fighter)] + motion)


## A line for each half of the next three seconds: how it ends, and its hits, attacks and new marks
## in alphabetical order.
func course(fighter: Node) -> Array:
	var lines := []
	var heard := []
	fighter.attack_started.connect(func(it: AttackDef) -> void: heard.append("start " + it.id))
	fighter.hit_landed.connect(func(hit: BosskitHit) -> void: heard.append("hit %.2f" % hit.damage))
	fighter.damaged.connect(func(hit: BosskitHit) -> void: heard.append("hurt %.2f" % hit.damage))
	fighter.mark_added.connect(
		func(mark: BosskitMark) -> void: heard.append(Trace.MARK_KINDS[mark.kind])
	)
	for _half in 6:
		await seconds(0.5)
		heard.sort()
		lines.append(", ".join([standing(fighter)] + heard))
		heard.clear()
	return lines
