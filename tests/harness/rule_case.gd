class_name RuleCase
extends EffectCase
## Builds meters, rules, minions and encounters.

const TRUE := BosskitRule.ON_TRUE
const DAMAGED := BosskitRule.ON_DAMAGED
const GUARDED := BosskitRule.ON_GUARDED
const DEATH := BosskitRule.ON_DEATH


func meter(id: String, values := {}) -> BosskitMeter:
	return effect("Meter", values.merged({"id": id}))


func rule(on: int, only_if: String, values := {}) -> BosskitRule:
	return effect("Rule", values.merged({"on": on, "only_if": only_if}))


func adjust(what: String, amount: float, values := {}) -> Resource:
	return effect("Adjust", values.merged({"meter": what, "amount": amount}))


func cue(called: String, values := {}) -> Resource:
	return effect("Cue", values.merged({"cue": called}))


func cue_names() -> Array:
	return cues.map(func(it: Dictionary) -> String: return it.cue)


## Stages a boss of 100 health with `values`, which stands and attacks only on request.
func stage_with(values: Dictionary, parts := []) -> void:
	await stage([standing([attack()])], 300, values.merged({"max_health": 100}), parts)


## A fighter that is not in the tree. It is a boss that stands still, unless `kind` says otherwise.
func fighter(called: String, along: float, values := {}, kind := "Boss") -> Node:
	var node := make(kind)
	with(node, {"name": called, "collision_layer": BOSS_LAYER, "position": spot(along)})
	if kind == "Boss":
		with(node, {"phases": [standing([attack()])], "max_health": 100})
	if not is_3d:
		node.motion_mode = ArenaCase.VIEWS[int(view == View.TOP_DOWN)]
	node.add_child(box(body_rect(20, 40)))
	return with(node, values)


func pack(root: Node) -> PackedScene:
	for node in root.find_children("*", "", true, false):
		node.owner = root
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	return scene


## The scene of an enemy that stands still.
func minion(values := {}) -> PackedScene:
	var usual := {"move_speed": 0, "auto_attack": false, "invulnerable_time": 0, "spacing": 0}
	return pack(fighter("Minion", 0, values.merged(usual), "BosskitEnemy"))


func summon(scene: PackedScene, values := {}) -> Resource:
	return effect("Summon", values.merged({"scene": scene}))


## Every enemy in the scene that is not about to be freed.
func minions() -> Array:
	var all := find_children("*", "BosskitEnemy3D" if is_3d else "BosskitEnemy", true, false)
	return all.filter(func(it: Node) -> bool: return not it.is_queued_for_deletion())


func wave(fighters: Array, values := {}) -> BosskitWave:
	var node: BosskitWave = with(BosskitWave.new(), values)
	fighters.map(node.add_child)
	return node


func add_encounter(children: Array, values := {}) -> BosskitEncounter:
	var room: BosskitEncounter = with(BosskitEncounter.new(), values.merged({"name": "Room"}))
	children.map(room.add_child)
	add_child(room, true)
	return room
