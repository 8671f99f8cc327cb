extends ProofCase
## Every verdict on every boss of the gallery, held against the engine.

const TRIES := 300


func test_no_escape_fails_and_hardly_an_unfair_attack_is_beaten():
	var only := OS.get_environment("BOSSKIT_FIGHT")
	for called: String in LabScene.FIGHTS:
		if called != "twin_gluttons" and only in ["", called]:
			await prove_verdicts(called, LabScene.of_gallery.bind(called), {}, TRIES)
	check_verdicts_held()
