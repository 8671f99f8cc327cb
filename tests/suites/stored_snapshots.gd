extends StoredFightCase
## Snapshots that release 0.1.0 wrote in each kind of attack, each relocation and other states.
##
## An entry's `state` and `course` are what that release showed. An entry with a `fix` has the
## course of a later build instead, and names the change in the changelog that accounts for it.

var stored: Array = JSON.parse_string(FileAccess.get_file_as_string(MOMENTS))


func check_fights(fights: Array) -> void:
	for fight: String in fights:
		var entries := stored.filter(func(entry): return entry.fight == fight)
		check(not entries.is_empty(), "there is no snapshot of " + fight)
		for entry in entries:
			var fighter := await build(fight, VIEW_NAMES.find(entry.view))
			var title := "%s, %s, %s" % [fight, entry.moment, entry.view]
			check_eq([title, fighter.load_state(entry.snapshot)], [title, OK])
			check_eq([title, full_state(fighter)], [title, entry.state])
			check_eq([title, await course(fighter)], [title, entry.course])


func test_each_kind_of_attack_continues():
	await check_fights(KINDS.keys())


func test_each_relocation_continues():
	await check_fights(RELOCATIONS.keys())


func test_an_enemy_a_stagger_a_punish_window_a_shift_and_gems_continue():
	await check_fights(["enemy", "stagger", "punish", "phase shift", "gems"])


func test_a_spent_weapon_does_not_hit_again():
	await check_fights(["spent weapon"])
	for entry in stored.filter(func(it): return it.fight == "spent weapon"):
		for is_loaded in [false, true]:
			var boss := await build(entry.fight, VIEW_NAMES.find(entry.view))
			var hits := record(boss.damaged)
			if is_loaded:
				boss.load_state(entry.snapshot)
			await seconds(0.5)
			check_eq(hits.size(), 0 if is_loaded else 1)
