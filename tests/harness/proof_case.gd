class_name ProofCase
extends AuthoringCase
## Holds the lab's verdicts and win rates against what a bot does in the engine.
##
## `build` is a Callable that returns a new LabScene.

const TICK := 1.0 / 60.0
const ACTIONS := {"jump": "jump_height", "dodge": "dodge_time", "parry": "parry_time"}
## The most seconds for which an attack is followed beyond the end that the lab has seen.
const OVERTIME := 3.0

var scene: LabScene
## How many escapes were replayed and unfair attacks searched, and those that proved the lab wrong.
var fair := 0
var unfair := 0
var failed: Array[String] = []
var beaten: Array[String] = []

## What has been changed in shared resources: each as an object, a property and the old value.
var _changes := []


func _ready() -> void:
	# An attack that is made up may well have a configuration warning.
	report.allowed_log = "(it): "


func after_test() -> void:
	_restore()


func enter(build: Callable, options := {}) -> void:
	if scene:
		scene.free()
	_restore()
	scene = build.call()
	add_child(scene)
	scene.bot.place(scene.boss, {}, options)


func audit(build: Callable, options: Dictionary) -> Dictionary:
	enter(build, options)
	return BosskitLab.audit_with(scene.boss, options.merged({"fights": 0}))


## Replays the escape from each fair attack, and gives each unfair one up to `tries` other routes.
func prove_verdicts(title: String, build: Callable, options: Dictionary, tries: int) -> void:
	var found := audit(build, options)
	for frames: Dictionary in found.stats.phases:
		for row: Dictionary in frames.attacks + frames.effects:
			for result: Variant in [row, row.combo]:
				if not result or not (result.escape or result.best_try):
					continue
				var trial := {"build": build, "options": options, "row": row, "slot": frames.index}
				trial.is_combo = result != row
				var subject := "%s, %s in %s" % [title, row.attack, frames.phase]
				subject += " with its follow-ups" if trial.is_combo else ""
				trial.subject = subject
				if result.escape and result.margin_ms >= 0:
					fair += 1
					var hit := await first_hit(trial, result.escape)
					if hit < INF:
						print("%s hits at %.2f s on %s" % [subject, hit, result.escape])
						failed.append(subject)
				else:
					unfair += 1
					var start: Dictionary = result.escape if result.escape else result.best_try
					if await search(trial, start, found.profile, tries):
						beaten.append(subject)


## The seconds into the attack of `trial` at which a bot that makes `escape` is hit, or INF.
func first_hit(trial: Dictionary, escape: Dictionary, overtime := 0.0) -> float:
	if not "state" in trial:
		await _prepare(trial, escape)
	var boss := scene.boss
	boss.load_state(trial.state)
	scene.bot.place(boss, escape, trial.options)
	await ticks(1)
	boss.load_state(trial.state)
	scene.bot.place(boss, escape, trial.options)
	scene.bot.replay(boss, escape, trial.options)
	var health: float = scene.bot.get_health()
	trial.harm.clear()
	await _begin(trial)
	for tick in roundi((escape.end + overtime) / TICK):
		await ticks(1)
		if scene.bot.get_health() < health or trial.harm.any(func(it): return it > 0):
			return tick * TICK
		if (
			tick * TICK > escape.end
			and not boss.get_current_attack()
			and not boss.get_hazard_count()
		):
			break
	return INF


## The win rates of a bot in the lab and in `count` fights here, each with its 95% interval.
func win_rates(build: Callable, options: Dictionary, skill: int, count: int) -> Array:
	var test: Dictionary = audit(build, options.merged({"fights": 400})).stats.playtests[skill]
	var wins := 0.0
	for fight in count:
		enter(build, options)
		var fighters := scene.find_children("*", "", true, false).filter(_is_a_fighter)
		for index in fighters.size():
			fighters[index].random_seed = 1 + fight * fighters.size() + index
		scene.bot.fight(scene.boss, test.skill, options.merged({"seed": fight}, true))
		for look in 600 * 6:
			await ticks(10)
			if scene.bot.get_health() == 0 or fighters.all(func(it): return it.health == 0):
				break
		wins += int(fighters.all(func(it): return it.health == 0))
	return [test.win_rate, _wilson(wins / count, count)]


## `options`, with the health at which the bot of this `skill` wins about half of its fights.
func evened(build: Callable, options: Dictionary, skill: int) -> Dictionary:
	var health: float = audit(build, options).profile.health
	var best := [INF, health]
	for factor: float in [8, 4, 2, 1.4, 1.2, 1.1, 1.05, 1]:
		var found := BosskitLab.audit_with(
			scene.boss, options.merged({"health": health, "fights": 40})
		)
		var miss: float = found.stats.playtests[skill].win_rate.value - 0.5
		best = [absf(miss), health] if absf(miss) < best[0] else best
		health *= factor if miss < 0 else 1 / factor
	return options.merged({"health": best[1]})


func check_rates_agree(title: String, rates: Array) -> void:
	var figures := rates.map(
		func(it): return "%.0f%% (%.0f to %.0f)" % [it.value * 100, it.low * 100, it.high * 100]
	)
	print("| %s | %s | %s |" % ([title] + figures))
	check(absf(rates[0].value - 0.5) < 0.35, title + " is so one-sided that anything would agree")
	check(do_rates_agree(rates), title)


func do_rates_agree(rates: Array) -> bool:
	return rates[0].low <= rates[1].high and rates[1].low <= rates[0].high


func check_verdicts_held() -> void:
	var figures := [failed.size(), fair, failed, beaten.size(), unfair, beaten]
	print("%d of %d escapes failed %s. %d of %d unfair attacks were beaten %s." % figures)
	check_eq(failed, [] as Array[String])
	check(beaten.size() <= 0.02 * unfair, "beaten: %s" % [beaten])


func _is_a_fighter(node: Node) -> bool:
	return node is Boss or node is Boss3D


func _wilson(rate: float, count: int) -> Dictionary:
	var z := 1.96
	var middle := rate + z * z / (2 * count)
	var spread := z * sqrt(rate * (1 - rate) / count + z * z / (4 * count * count))
	var whole := 1 + z * z / count
	var low := maxf((middle - spread) / whole, 0)
	return {"value": rate, "low": low, "high": (middle + spread) / whole}


func _change(object: Object, values: Dictionary) -> void:
	for property: String in values:
		_changes.append([object, property, object.get(property)])
		object.set(property, values[property])


func _restore() -> void:
	while _changes:
		var change: Array = _changes.pop_back()
		change[0].set(change[1], change[2])


## Turns off all that the audit does, and saves the `state` in which the boss waits for `escape`.
func _prepare(trial: Dictionary, escape: Dictionary) -> void:
	enter(trial.build, trial.options)
	scene.bot.position.x = 1e5
	scene.bot.process_mode = PROCESS_MODE_DISABLED
	var boss := scene.boss
	var speed: float = boss.speed_multiplier
	var home: Variant = boss.position
	trial.effects = _effects_of(trial)
	_isolate(trial)
	with(boss, {"auto_attack": false, "speed_multiplier": 0, "aggro_radius": 0})
	with(boss, {"intro_time": 0, "animation_intro": &""})
	boss.summoned.connect(func(node: Node): node.process_mode = PROCESS_MODE_DISABLED)
	boss.request_phase(escape.phase)
	await ticks(2)
	while boss.get_state_name() == &"phase_shift":
		await ticks(1)
	boss.interrupt()
	boss.clear_hazards()
	boss.position = home
	await seconds(1)
	while not is_zero_approx(boss.velocity.y) and Engine.get_physics_frames() % 240:
		await ticks(1)
	scene.bot.process_mode = PROCESS_MODE_INHERIT
	boss.speed_multiplier = speed
	trial.state = boss.save_state()
	trial.harm = []
	boss.hit_landed.connect(func(hit): trial.harm.append(hit.damage + hit.freeze + hit.hold))


func _isolate(trial: Dictionary) -> void:
	var rules: Array = scene.boss.rules.duplicate()
	var attacks := []
	for phase: BossPhase in scene.boss.phases:
		rules.append_array(phase.rules)
		attacks.append_array(phase.attacks + [phase.opening_attack, phase.shift_attack])
		attacks.append_array([phase.air_attack, phase.landing_attack])
		if phase != scene.boss.phases[0] and phase.enter_at_health_ratio == 1:
			_change(phase, {"enter_at_health_ratio": 0})
		_change(
			phase, {"enter_after_time": 0, "enter_if": "", "effects": phase.effects.slice(0, 0)}
		)
	for rule: BosskitRule in rules:
		attacks.append(rule.attack)
		_change(rule, {"chance": 0})
	while attacks and not trial.is_combo:
		var attack: AttackDef = attacks.pop_back()
		for link: BosskitFollowUp in attack.follow_ups if attack else []:
			if link.only_if != "false":
				attacks.append(link.attack)
				_change(link, {"only_if": "false"})


## The effects that a row with no occasion stands for.
func _effects_of(trial: Dictionary) -> Array:
	var phase: BossPhase = scene.boss.phases[trial.slot]
	for rules: Array in [scene.boss.rules, phase.rules]:
		for index in rules.size():
			if (
				trial.row.attack.trim_prefix("effects of ")
				in [rules[index].resource_name, "rules[%d]" % index]
			):
				return rules[index].effects
	return phase.effects


func _begin(trial: Dictionary) -> void:
	var boss := scene.boss
	match trial.row.occasion:
		null:
			for effect: Resource in trial.effects:
				boss.run_effect(effect)
		"shift":
			boss.request_phase(trial.slot)
		"relocation":
			boss.request_relocation()
			while (
				not boss.get_current_attack()
				or boss.get_current_attack().get_effective_id() != trial.row.attack
			):
				await ticks(1)
			boss.clear_hazards()
		_:
			boss.request_attack(trial.row.attack)


## Whether any of `tries` routes from the place of `start` avoids the attack. None moves before the
## reaction time. It tries single moves first, and then varies the route that has got farthest.
func search(trial: Dictionary, start: Dictionary, profile: Dictionary, tries: int) -> bool:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var actions := ["run"] + ACTIONS.keys().filter(func(it): return profile[ACTIONS[it]] > 0)
	actions += ["block"] if profile.can_block else []
	var is_side: bool = scene.boss is Boss and scene.boss.motion_mode == Boss.MOTION_MODE_GROUNDED
	var count := 2 if is_side else 16
	var ways := (
		range(count).map(func(it): return Vector2.from_angle(TAU * it / count)) + [Vector2.ZERO]
	)
	var earliest: float = profile.reaction_time
	var best := []
	var farthest := await first_hit(trial, start.merged({"moves": []}, true), OVERTIME)
	var first := farthest
	for attempt in tries:
		if farthest == INF or first < earliest:
			break
		var is_single := attempt < tries / 3
		var until: float = first if is_single else farthest
		var lead := pow(random.randf(), 2) * (until - earliest) if attempt % 4 else until
		var time := maxf(snappedf(until - lead, TICK), earliest)
		var way: Vector2 = ways[random.randi() % ways.size()]
		var moves := [] if is_single else best.filter(func(it): return it.time < time)
		moves.append(
			{
				"time": time,
				"way": [way.x, way.y],
				"action": actions[random.randi() % actions.size()]
			}
		)
		var hit := await first_hit(
			trial, start.merged({"moves": moves, "start": earliest}, true), OVERTIME
		)
		if hit >= farthest:
			best = moves
			farthest = hit
	if farthest == INF:
		print("%s is avoided by %s. The lab has %s" % [trial.subject, best, start])
	return farthest == INF
