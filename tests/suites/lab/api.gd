extends ArenaCase
## BosskitLab, and whether what it says holds in the engine.

const AUDIT := {"fights": 0}
const BODY_RADIUS := 30.0
const RADIUS := 14.0
const HEIGHT := 48.0
const FIGHTS := 60

var table := BosskitTable.from_file(DemoTableFile.OWN_TABLE)
var bot: BosskitBot


func round_shape(radius: float) -> CollisionShape2D:
	return with(CollisionShape2D.new(), {"shape": with(CircleShape2D.new(), {"radius": radius})})


## Adds the usual player's body, `distance` to the right of the boss.
func add_bot(distance: float) -> void:
	var is_top_down := boss.motion_mode == CharacterBody2D.MOTION_MODE_FLOATING
	var values := {"collision_layer": PLAYER_LAYER, "motion_mode": boss.motion_mode}
	bot = with(BosskitBot.new(), values.merged({"position": Vector2(distance, 0)}))
	bot.add_child(
		round_shape(RADIUS) if is_top_down else box(Rect2(-RADIUS, -HEIGHT, 2 * RADIUS, HEIGHT))
	)
	bot.add_to_group("player")
	add_child(bot)


func stage_ours(id: String) -> void:
	for child in get_children():
		child.free()
	boss = with(
		Boss.new(), {"motion_mode": VIEWS[1], "collision_layer": BOSS_LAYER, "draw_marks": false}
	)
	boss.add_child(round_shape(BODY_RADIUS))
	for model in DemoBossInfo.new(table, id).models:
		boss.add_child(load("res://demo/bosses/%s.tscn" % model).instantiate())
	add_child(boss)
	table.configure(boss, id)


func stage_warden() -> void:
	for child in get_children():
		child.free()
	add_wall(Rect2(-5000, 0, 10000, 100))
	boss = load("res://demo/warden/warden.tscn").instantiate()
	boss.collision_mask = WORLD_LAYER
	add_child(boss)


## Whether the attack of `row` lands on a bot that makes `escape`.
func lands(build: Callable, phase_index: int, row: Dictionary, escape: Dictionary) -> bool:
	build.call()
	with(
		boss, {"auto_attack": false, "speed_multiplier": 0, "intro_time": 0, "animation_intro": &""}
	)
	boss.request_phase(phase_index)
	add_bot(escape.place[0])
	bot.position.y += escape.place[1]
	await seconds(0.3 if phase_index == 0 else 3.0)
	boss.speed_multiplier = 1
	bot.replay(boss, escape, {})
	var hits := record(boss.hit_landed)
	boss.request_attack(row.attack)
	await boss.attack_finished
	boss.speed_multiplier = 0
	await seconds(1.5)
	return not hits.is_empty()


## Returns how many escapes it has tried. Each avoids an attack that hits a standing bot.
func check_escapes(build: Callable) -> int:
	build.call()
	var tried := 0
	for frames in BosskitLab.audit_with(boss, AUDIT).stats.phases:
		for row in frames.attacks.filter(
			func(it): return it.occasion == "picked" and it.escape and it.attack != "snares"
		):
			var standing: Dictionary = row.escape.merged({"start": 99, "dodges": []}, true)
			var outcomes := [
				await lands(build, frames.index, row, row.escape),
				await lands(build, frames.index, row, standing)
			]
			check_eq([row.attack, outcomes], [row.attack, [false, true]])
			tried += 1
	return tried


func test_the_escapes_from_our_tables_attacks_work_in_the_engine():
	var tried := 0
	for id in table.get_boss_ids():
		tried += await check_escapes(stage_ours.bind(id))
	check(tried > 40)


func test_the_escapes_from_hitboxes_in_side_view_work_in_the_engine():
	check_eq(await check_escapes(stage_warden), 10)


func check_win_rates_agree(build: Callable, options: Dictionary) -> void:
	build.call()
	var lab: Dictionary = (
		BosskitLab.audit_with(boss, options.merged({"fights": 600})).stats.playtests[0].win_rate
	)
	var wins := 0.0
	for fight in FIGHTS:
		build.call()
		boss.random_seed = fight + 1
		add_bot(300)
		bot.fight(boss, "novice", options.merged({"seed": fight}))
		while boss.health > 0 and bot.get_health() > 0:
			await ticks(10)
		wins += int(boss.health == 0)
	var rate := wins / FIGHTS
	print(
		(
			"The novice wins %.3f (%.3f to %.3f) in the lab, and %.3f here."
			% [lab.value, lab.low, lab.high, rate]
		)
	)
	check(lab.value > 0.2 and lab.value < 0.8, "so one-sided a fight would agree with anything")
	check_near(rate, lab.value, 1.96 * sqrt(rate * (1 - rate) / FIGHTS) + (lab.high - lab.low) / 2)


func test_a_bot_wins_as_often_in_the_engine_top_down():
	await check_win_rates_agree(stage_ours.bind("soot_wyvern"), {"health": 24, "attack_damage": 7})


func test_a_bot_wins_as_often_in_the_engine_in_side_view():
	await check_win_rates_agree(stage_warden, {"health": 7, "attack_damage": 2})


func test_applying_each_finding_clears_it_and_the_audit_disturbs_nothing():
	var attacks := [
		attack({"windup_time": 0.1, "reach": 200, "hit_radius": 96}),
		attack({"id": "fan", "kind": AttackDef.KIND_PROJECTILE, "split": 2, "reach": 400}),
		attack({"id": "idle", "weight": 0})
	]
	stage(VIEWS[1], phase({"attacks": attacks}), 60, {"auto_attack": true})
	boss.phases[1].enter_at_health_ratio = 0
	boss.phases[1].move_speed = 90
	boss.phases[1].attacks[0].id = "other"
	var before := boss.save_state()
	var findings: Array = BosskitLab.audit(boss).findings
	var rules := findings.map(func(it): return "%s %s" % [it.rule, it.subject])
	check_eq(
		rules,
		[
			"unreactable swipe",
			"whiffs swipe",
			"whiffs fan",
			"never_picked idle",
			"unreachable_phase phases[1]"
		]
	)
	check_eq(boss.save_state(), before)
	for finding in findings:
		BosskitLab.apply(boss, finding)
	check_eq([BosskitLab.audit_with(boss, AUDIT).findings, attacks[1].split], [[], 3])


func test_the_report_says_what_it_could_not_model():
	var script: GDScript = with(
		GDScript.new(), {"source_code": "extends Boss\nfunc _steer(v, _d): return v"}
	)
	script.reload()
	boss = add_boss({}, [hitbox()], script.new())
	remove_child(boss)
	var calls := []
	var report := BosskitLab.audit_with(
		boss, {"fights": 2, "progress": func(done, all): calls.append(done - all)}
	)
	for word in ["Walls", "Jumping", "hitboxes", "_steer"]:
		check(word in " ".join(report.not_modelled) and word in BosskitLab.to_html([report]), word)
	check_eq(calls.back(), 0)
	boss.free()


func test_bad_arguments_are_logged():
	stage(VIEWS[1], phase())
	for text in [
		'no option "sped"',
		"has to be a Callable",
		"is null",
		"not a list of reports",
		"the skills are"
	]:
		expect_log(text)
	check_eq(
		[
			BosskitLab.audit_with(boss, {"sped": 1}),
			BosskitLab.audit_with(boss, {"progress": 1}),
			BosskitLab.audit(null)
		],
		[{}, {}, {}]
	)
	check_eq(BosskitLab.to_html([{}]), "")
	add_bot(0)
	check_eq(bot.fight(boss, "wizard", {}), ERR_INVALID_PARAMETER)
