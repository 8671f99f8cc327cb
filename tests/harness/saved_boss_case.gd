class_name SavedBossCase
extends HazardCase
## What the cases for the gallery's bosses share.


## An array that gains each new value of the boss's meter `id`.
func values_of(id: StringName) -> Array:
	var values := []
	boss.meter_changed.connect(
		func(meter: StringName, value: float, _most: float) -> void:
			if meter == id:
				values.append(value)
	)
	return values


## Adds the boss that is saved at `path`, standing still in the phase `index`, and watches it.
func add_saved_boss(path: String, index: int, values: Dictionary) -> void:
	var usual := {"auto_attack": false, "speed_multiplier": 0, "random_seed": 1}
	var fighter: Node = with(load(path).instantiate(), values.merged(usual))
	add_child(fighter)
	watch(fighter)
	await ticks(3)
	if index > 0:
		boss.request_phase(index)
		await boss.phase_changed
