extends TraceCase
## Traces of how a boss picks attacks, takes hits and changes phase, in each view.

## The ticks that each fight lasts.
var count := 280


## A phase with a swing, a shot and a burst.
func mixed(values := {}) -> BossPhase:
	var attacks := [
		attack_of("melee", {"weight": 3, "reach": 160}),
		attack_of("projectile", {"min_range": 60, "split": 1, "cooldown": 1}),
		attack_of("aoe_burst", {"recover_vulnerability": 1.5}),
	]
	var usual := {
		"attacks": attacks, "shift_time": 0.5, "attack_cooldown": 0.2, "windup_scale": 0.7
	}
	return phase(values.merged(usual))


## In each view, a boss with a rig, these `phases` and these `values` takes `damage` every 40 ticks.
## `prepare` gets the boss and the player.
func check_fight(
	subject: String,
	phases: Array,
	wanted: Array,
	values := {},
	damage := 1.0,
	prepare := Callable()
) -> void:
	for each: View in View.values():
		for random_seed: int in SEEDS if "selector" in subject else [1]:
			await begin(each)
			var player := add_walker()
			var rig := [marker(), clips({"walk": 0.6, "stagger": 0.4, "punish": 0.5})]
			var boss := add_fighter(phases, values.merged({"random_seed": random_seed}), rig)
			if prepare:
				prepare.call(boss, player)
			await play(count, strikes(player, boss, 40, damage))
			check_trace(subject, ["attack_started", "damaged"] + wanted, random_seed)


func follow_up(next: AttackDef, condition: int) -> BosskitFollowUp:
	return with(BosskitFollowUp.new(), {"attack": next, "condition": condition})


func test_the_weighted_selector():
	var wanted := ["attack_started melee", "attack_started projectile"]
	await check_fight("weighted selector", [mixed({"max_repeats": 1})], wanted)


func test_the_sequence_selector_with_a_disengage():
	count = 360
	var values := {
		"selector": BossPhase.SELECTOR_SEQUENCE,
		"disengage_time_min": 0.2,
		"disengage_time_max": 0.7,
		"turn_speed": 300,
	}
	var wanted := ["disengage", "attack_started projectile", "attack_started aoe_burst"]
	await check_fight("sequence selector", [mixed(values)], wanted)


func test_the_gem_selector():
	var values := {
		"selector": BossPhase.SELECTOR_GEMS, "gem_refill_delay": 0.3, "gem_cast_delay": 0.4
	}
	await check_fight("gem selector", [mixed(values)], ["mark_added gem", "mark_removed gem"])


func test_combos():
	count = 360
	var last := follow_up(attack_of("aoe_burst"), BosskitFollowUp.ALWAYS)
	var follow_ups := [
		follow_up(attack_of("spout", {"follow_ups": [last]}), BosskitFollowUp.ON_HIT),
		follow_up(attack_of("leap"), BosskitFollowUp.ON_MISS),
	]
	var opener := attack_of("melee", {"follow_ups": follow_ups, "recover_time": 0.1, "reach": 200})
	var wanted := ["spout", "aoe_burst", "leap"].map(func(id): return "attack_started " + id)
	var prepare := func(_boss, player):
		player.outcomes = [BosskitHit.DODGED, BosskitHit.LANDED, BosskitHit.LANDED]
	await check_fight("combos", [mixed({"attacks": [opener]})], wanted, {}, 1, prepare)


func test_fatigue():
	await check_fight("fatigue", [mixed({"fatigue_attacks": 2, "punish_time": 1.5})], ["punish"])


func test_knockdown():
	await check_fight(
		"knockdown", [mixed({"break_damage": 5, "punish_time": 1.5})], ["punish"], {}, 2
	)


func test_stagger():
	var values := {"stagger_time": 0.5, "poise": 1, "invulnerable_time": 0.2}
	await check_fight("stagger", [mixed()], ["stagger"], values, 1.5)


func test_hit_stop():
	var prepare := func(boss, _player):
		boss.damaged.connect(
			func(_hit):
				boss.hit_stop(0.25)
				trace.note("stopped in an attack", boss.get_current_attack() != null)
		)
	await check_fight("hit-stop", [mixed()], ["stopped in an attack"], {}, 1, prepare)


func test_parry():
	var prepare := func(_boss, player):
		player.outcomes = [BosskitHit.PARRIED, BosskitHit.BLOCKED, BosskitHit.LANDED]
	var wanted := ["hit_avoided parried", "hit_avoided blocked", "stagger"]
	await check_fight("parry", [mixed()], wanted, {}, 1, prepare)


func test_phase_shifts_with_an_intro_an_enrage_and_a_death():
	count = 560
	var second := {
		"enter_at_health_ratio": 0.7,
		"move_speed": 140,
		"shift_attack": attack_of("aoe_burst", {"id": "roar"}),
		"opening_attack": attack_of("lob"),
	}
	var enrage := {
		"enter_at_health_ratio": 0.3,
		"overlay": true,
		"attacks": [],
		"speed_multiplier": 1.5,
		"cooldown_multiplier": 0.5,
	}
	var phases := [mixed(), mixed(second), phase(enrage)]
	var wanted := ["intro", "phase_shift", "attack_started lob", "phase_changed 2", "died"]
	await check_fight("phase shifts", phases, wanted, {"intro_time": 0.5}, 5.5)


func test_one_hit_past_two_thresholds():
	count = 220
	var policies := {
		"play each": Boss.THRESHOLD_PLAY_EACH,
		"stop health": Boss.THRESHOLD_STOP_HEALTH,
		"skip ahead": Boss.THRESHOLD_SKIP_AHEAD,
	}
	for policy: String in policies:
		var phases := [1.0, 0.98, 0.95].map(func(it): return mixed({"enter_at_health_ratio": it}))
		var values := {
			"threshold_policy": policies[policy], "finish_swing_before_shift": policy == "play each"
		}
		await check_fight("thresholds that " + policy, phases, ["phase_changed 2"], values, 3)
