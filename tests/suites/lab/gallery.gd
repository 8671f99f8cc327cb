extends ProofCase
## What the lab says of the gallery.


func test_each_boss_is_checked_and_has_no_finding_or_a_reason_for_it():
	for called: String in LabScene.FIGHTS:
		var found := audit(LabScene.of_gallery.bind(called, true), {"fights": 1})
		var findings: Array = found.findings.map(func(it): return it.subject + ": " + it.message)
		check_eq([called, findings, found.problems], [called, [], []])
		# The drake swings its stump only once its tail is cut.
		var summary := "1 attack not checked" if called == "ember_drake" else "no findings"
		check(found.summary.begins_with(summary), found.summary)
		check(found.stats.phases[-1].attacks.any(func(it): return it.is_threat), called)
		check(found.stats.playtests.all(func(it): return it.unfinished == 0), called)
		check(found.ignored.all(func(it): return it.reason != ""), called)
		var kept: Array = found.ignored.map(func(it): return "%s:%s" % [it.rule, it.subject])
		for entry: String in scene.boss.get_meta("lab_options").get("ignore", {}):
			check(entry in kept, "%s has no such finding as %s" % [called, entry])
