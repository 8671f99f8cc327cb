class_name RigCase
extends AnyDimensionCase
## Builds the same clips on each kind of rig. Each takes what `shown` reads from 0 to 1.

enum Rig { PLAYER, TREE, SPRITE }

const FRAMES := 20

## The AnimationPlayer, AnimationTree or animated sprite.
var animator: Node
var pointer: Node


## Runs `test` with each kind of rig, in 2D and in 3D, on an empty stage.
func on_each_rig(test: Callable, kinds: Array = Rig.values()) -> void:
	for in_3d: bool in [false, true]:
		for kind: Rig in kinds:
			clear_stage(in_3d)
			var failures := report.failures.size()
			await test.call(kind)
			if report.failures.size() > failures:
				report.failures.append("on a %s, in %dD" % [Rig.keys()[kind], 3 if in_3d else 2])


func clear_stage(in_3d: bool) -> void:
	for child in get_children():
		child.free()
	is_3d = in_3d
	ground = add_wall(Rect2(-5000, 0, 10000, 100))


## The nodes of a rig that has `CLIPS`, of which those in `looping` loop.
func rig(kind: Rig, looping := ["idle"]) -> Array:
	if kind == Rig.SPRITE:
		animator = with(make("AnimatedSprite"), {"name": "Art", "sprite_frames": frames(looping)})
		pointer = animator
		return [animator]
	var player := animation_player({}, "y", 1.0)
	for clip: String in looping:
		player.get_animation(clip).loop_mode = Animation.LOOP_LINEAR
	pointer = with(art(), {"name": "Marker"})
	animator = player if kind == Rig.PLAYER else paced_tree()
	return [pointer, player] if kind == Rig.PLAYER else [pointer, player, animator]


func frames(looping: Array) -> SpriteFrames:
	var made := SpriteFrames.new()
	for clip: String in CLIPS:
		made.add_animation(clip)
		made.set_animation_speed(clip, FRAMES / CLIPS[clip])
		made.set_animation_loop(clip, clip in looping)
		for _frame in FRAMES:
			made.add_frame(clip, PlaceholderTexture2D.new())
	return made


## A state machine behind a TimeScale node called `pace`.
func paced_tree() -> AnimationTree:
	var machine := AnimationNodeStateMachine.new()
	for clip: String in CLIPS:
		machine.add_node(clip, with(AnimationNodeAnimation.new(), {"animation": clip}))
	var values := {"tree_root": paced(machine), "anim_player": ^"../AnimationPlayer"}
	return with(AnimationTree.new(), values)


func paced(inner: AnimationNode) -> AnimationNodeBlendTree:
	var blend := AnimationNodeBlendTree.new()
	blend.add_node("inner", inner)
	blend.add_node("pace", AnimationNodeTimeScale.new())
	blend.connect_node("pace", 0, "inner")
	blend.connect_node("output", 0, "pace")
	return blend


func speed_property() -> String:
	return "parameters/pace/scale" if animator is AnimationTree else "speed_scale"


func set_speed(speed: float) -> void:
	animator.set(speed_property(), speed)


## How far through its clip `node` is. A sprite tells that to within a frame.
func shown(node := pointer) -> float:
	return node.frame / (FRAMES - 1.0) if "sprite_frames" in node else node.position.y
