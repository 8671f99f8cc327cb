extends ProofCase
## The regular bot's win rate against every boss of the gallery, held against the engine.

const REGULAR := 1
const FIGHTS := 60
## For a rate that differs, which may be by chance. The first fights count again.
const MORE_FIGHTS := 240


func test_the_win_rates_agree_within_their_intervals():
	var only := OS.get_environment("BOSSKIT_FIGHT")
	print("| Fight | In the lab | In Godot |\n|---|---|---|")
	for called: String in LabScene.FIGHTS:
		if only in ["", called]:
			var build := LabScene.of_gallery.bind(called, true)
			var options := evened(build, {}, REGULAR)
			var rates := await win_rates(build, options, REGULAR, FIGHTS)
			if not do_rates_agree(rates):
				print("%s differs after %d fights: %s" % [called, FIGHTS, rates])
				rates = await win_rates(build, options, REGULAR, MORE_FIGHTS)
			check_rates_agree(called, rates)
