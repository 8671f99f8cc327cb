class_name GalleryCase
extends SavedBossCase
## Stages the gallery's bosses as they are saved. A metre is 32 pixels.

const METRE := 32.0
const OGRE := "res://demo/gallery/tollkeeper/tollkeeper.tscn"
const GENERAL := "res://demo/gallery/reed_marshal/reed_marshal.tscn"
const DRAKE := "res://demo/gallery/ember_drake/ember_drake.tscn"


## Stages a boss in the phase `index`, with the hero `metres` ahead.
func meet(path: String, metres: float, index := 0, values := {}) -> void:
	await begin(View.SPACE)
	add_hero(spot(metres * METRE))
	await add_saved_boss(path, index, values)


## The times at which a hitbox opens, in an array that grows.
func openings(called: String) -> Array:
	var times := []
	var blade := boss.find_child(called)
	var was_open := [false]
	var look := func() -> void:
		if is_instance_valid(blade):
			if is_open(blade) and not was_open[0]:
				times.append({"at": now(), "place": where()})
			was_open[0] = is_open(blade)
	get_tree().process_frame.connect(look)
	blade.tree_exiting.connect(func() -> void: get_tree().process_frame.disconnect(look))
	return times


## The ids of what the boss picks in a minute, with the hero kept `metres` ahead of it or behind.
func picks(metres: float) -> Dictionary:
	var picked := {}
	boss.attack_started.connect(func(it: AttackDef) -> void: picked[it.get_effective_id()] = true)
	boss.auto_attack = true
	for _tick in 3600:
		hero.position = boss.position * Vector3(1, 0, 1) + boss.get_facing() * metres
		await ticks(1)
	return picked
