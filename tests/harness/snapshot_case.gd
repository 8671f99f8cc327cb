class_name SnapshotCase
extends ArenaCase
## Fights from the table that the stored snapshots were taken with.

const FOLDER := "res://tests/fixtures/format_1/"


func stage_from_table(id: String, view: int) -> void:
	stage(view, phase(), 120, {"auto_attack": true})
	BosskitTable.from_file(FOLDER + "table.json").configure(boss, id)


## An array that gains the name of each gameplay signal that `fighter` emits.
func listen(fighter: Node) -> Array:
	var heard := []
	for called: String in GAMEPLAY.filter(fighter.has_signal):
		fighter.connect(called, func(..._arguments: Array) -> void: heard.append(called))
	return heard


## What a player would notice of the next three seconds.
func course() -> Array:
	var lines := []
	var heard := listen(boss)
	for _quarter in 12:
		await seconds(0.25)
		var figures := [boss.get_phase_index(), boss.health, boss.get_hazard_count()]
		lines.append("%s %s %s %s" % [boss.get_state_name(), boss.position.round(), figures, heard])
		heard.clear()
	return lines
