extends ProofCase
## A quick part of what tests/proof holds against the engine, and the bosses of the demo's table.

const NOVICE := 0


func test_the_escapes_from_the_gallerys_attacks_work():
	for called in ["ember_drake", "kiln_mask", "anvil_knight"]:
		await prove_verdicts(called, LabScene.of_gallery.bind(called), {}, 20)
	check(fair > 20)
	check_verdicts_held()


func test_the_escapes_from_our_tables_attacks_work():
	for id in BosskitTable.from_file(DemoTableFile.OWN_TABLE).get_boss_ids():
		await prove_verdicts(id, LabScene.of_table.bind(id), {}, 20)
	check(fair > 40)
	check_verdicts_held()


func test_the_verdicts_on_random_attacks_hold():
	for number in 24:
		var it := RandomAttack.new(number)
		await prove_verdicts("attack %d" % number, it.build, it.options, 20)
	check(fair > 10 and unfair > 3)
	check_verdicts_held()


func test_the_search_beats_an_attack_that_is_wrongly_called_unfair():
	var it := RandomAttack.new(0)
	var frames: Dictionary = audit(it.build, it.options).stats.phases[0]
	var row: Dictionary = frames.attacks[0]
	var trial := {
		"build": it.build, "options": it.options, "row": row, "slot": 0, "is_combo": false
	}
	trial.subject = "A fair attack"
	check(await first_hit(trial, row.escape.merged({"moves": []}, true)) < INF)
	check(await search(trial, row.escape, BosskitLab.get_player().merged(it.options, true), 60))


func test_a_bot_wins_as_often_top_down():
	var build := LabScene.of_gallery.bind("mire_glutton")
	var options := evened(build, {"attack_damage": 2}, NOVICE)
	check_rates_agree("mire_glutton", await win_rates(build, options, NOVICE, 40))


func test_a_bot_wins_as_often_in_side_view():
	var build := LabScene.of_gallery.bind("anvil_knight")
	var options := evened(build, {"attack_damage": 12}, NOVICE)
	check_rates_agree("anvil_knight", await win_rates(build, options, NOVICE, 40))
