extends ProofCase
## The regular bot's win rate against every boss of the gallery, held against the engine.

const REGULAR := 1
const FIGHTS := 60


func test_the_win_rates_agree_within_their_intervals():
	var only := OS.get_environment("BOSSKIT_FIGHT")
	print("| Fight | In the lab | In Godot |\n|---|---|---|")
	for called: String in LabScene.FIGHTS:
		if only in ["", called]:
			var build := LabScene.of_gallery.bind(called, true)
			check_rates_agree(
				called, await win_rates(build, evened(build, {}, REGULAR), REGULAR, FIGHTS)
			)
