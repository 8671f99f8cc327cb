class_name AuthoringCase
extends TestCase
## What a fight is built from in either dimension.

const WORLD_LAYER := 1
const PLAYER_LAYER := 2
const BOSS_LAYER := 4
## The signals of a boss that tell of the fight itself.
const GAMEPLAY := [
	"state_changed",
	"health_changed",
	"attack_started",
	"attack_finished",
	"hit_landed",
	"damaged",
	"target_changed",
	"phase_shift_started",
	"phase_changed",
	"died"
]
const CLIPS := {
	"idle": 1.0, "swipe_windup": 1.0, "swipe_active": 1.0, "phase_shift": 0.5, "death": 0.5
}


## Sets each of `values` as a property of `object`, and returns the object.
static func with(object: Object, values: Dictionary) -> Variant:
	for key: String in values:
		assert(key in object, "%s has no %s" % [object, key])
		object.set(key, values[key])
	return object


func attack(values := {}) -> AttackDef:
	return with(AttackDef.new(), values.merged({"id": "swipe"}))


func phase(values := {}) -> BossPhase:
	return with(BossPhase.new(), values.merged({"attacks": [attack()]}))


## An effect or a hazard, of the class "Bosskit" + `kind`.
func effect(kind: String, values := {}) -> Resource:
	return with(ClassDB.instantiate("Bosskit" + kind), values)


## Phases at full, half and quarter health.
func three_phases() -> Array:
	return [phase(), phase({"enter_at_health_ratio": 0.5}), phase({"enter_at_health_ratio": 0.25})]


func is_open(node: Node) -> bool:
	return node.get_children().any(func(shape: Node) -> bool: return not shape.disabled)


## The layers on which the physics world has `part`, whatever its `collision_layer` says.
func layers_in_world(part: Node) -> int:
	var server: Object = PhysicsServer3D if part is Node3D else PhysicsServer2D
	var kind := "area" if part is Area2D or part is Area3D else "body"
	return server.call(kind + "_get_collision_layer", part.get_rid())


## A player whose clips take the node `Marker` from 0 to `reach` along `axis`.
func animation_player(lengths := {}, axis := "x", reach := 100.0) -> AnimationPlayer:
	var library := AnimationLibrary.new()
	var clips := lengths.merged(CLIPS)
	for clip_name: String in clips:
		var clip: Animation = with(Animation.new(), {"length": clips[clip_name]})
		clip.track_set_path(clip.add_track(Animation.TYPE_VALUE), "Marker:position:" + axis)
		clip.track_insert_key(0, 0.0, 0.0)
		clip.track_insert_key(0, clip.length, reach)
		clip.track_set_interpolation_loop_wrap(0, false)
		if clip_name in ["idle", "walk"]:
			clip.loop_mode = Animation.LOOP_LINEAR
		library.add_animation(clip_name, clip)
	var player: AnimationPlayer = with(AnimationPlayer.new(), {"name": "AnimationPlayer"})
	player.add_animation_library("", library)
	return player


## An array that gains the arguments of each emission of `source`; a lone argument stands bare.
func record(source: Signal) -> Array:
	var calls := []
	source.connect(
		func(...arguments: Array) -> void:
			calls.append(arguments[0] if arguments.size() == 1 else arguments)
	)
	return calls


func ids(attacks: Array) -> Array:
	return attacks.map(func(it: AttackDef) -> String: return it.id)


## `boss` must have exactly one problem, containing `text`, and log it once when it starts.
func check_problem(boss: Node, text: String) -> void:
	var problems: PackedStringArray = boss.get_problems()
	check(problems.size() == 1 and text in problems[0], "the problems are %s" % problems)
	expect_log(text)
	await ticks(3)
