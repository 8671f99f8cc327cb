class_name TopDownGalleryCase
extends SavedBossCase
## Stages the gallery's top-down bosses as they are saved.

const BOSSES := ["rime_cantor", "mire_glutton", "kiln_mask", "briar_huntress", "dock_captain"]


## Stages the boss `called` in the phase `index`, with the hero at `place`.
func meet(called: String, place: Vector2, index := 0, values := {}) -> void:
	await begin(View.TOP_DOWN)
	add_hero(place)
	await add_saved_boss("res://demo/gallery/%s/%s.tscn" % [called, called], index, values)


## An array that gains each mark of `kind`, as `marks_of` has it, with its first velocity.
func flights(kind := BosskitMark.SHOT) -> Array:
	var added := marks_of(kind)
	var follow := func(mark: BosskitMark) -> void:
		if mark.kind == kind:
			var entry: Dictionary = added[-1]
			await ticks(2)
			var from: Vector2 = mark.position
			await ticks(1)
			entry.velocity = (mark.position - from) * 60.0
	boss.mark_added.connect(follow)
	return added


func speeds(of: Array) -> Array:
	return of.map(func(it: Dictionary) -> float: return it.velocity.length())


## Whole degrees, from 0 to 359.
func bearings(of: Array) -> Array:
	return of.map(func(it: Dictionary): return posmod(roundi(rad_to_deg(it.velocity.angle())), 360))


## Each of `times`, `count` times over.
func volleys(times: Array, count: int) -> Array:
	var all := []
	for time: float in times:
		all += range(count).map(func(_index: int) -> float: return time)
	return all
