class_name BenchRig
## The rigs that a scene's variant may ask for: an AnimationPlayer, an AnimationTree or a sprite.

const POLYGONS := preload("rig.tscn")
const CLIPS: Array[StringName] = [&"idle", &"walk", &"swipe_windup", &"swipe_active", &"death"]
const FRAME_COUNT := 4

static var _frames: SpriteFrames
static var _states: AnimationNodeStateMachine


static func make(variant: String) -> Node2D:
	if variant == "sprite":
		var sprite := AnimatedSprite2D.new()
		sprite.name = &"Rig"
		sprite.sprite_frames = _sprite_frames()
		return sprite
	var rig: Node2D = POLYGONS.instantiate()
	if variant == "tree":
		var tree := AnimationTree.new()
		tree.name = &"AnimationTree"
		tree.tree_root = _state_machine()
		tree.anim_player = ^"../AnimationPlayer"
		rig.add_child(tree)
	return rig


## The method with which a script plays a clip on `rig`.
static func play_method(rig: Node) -> Callable:
	if rig is AnimatedSprite2D:
		return (rig as AnimatedSprite2D).play
	var playback := _playback(rig)
	return (
		playback.travel if playback else (rig.get_node(^"AnimationPlayer") as AnimationPlayer).play
	)


## Whether `rig` plays one of `clips`, each of which moves the arm off its rest pose.
static func is_playing(rig: Node, clips: Array[StringName]) -> bool:
	if rig is AnimatedSprite2D:
		return (
			(rig as AnimatedSprite2D).is_playing() and (rig as AnimatedSprite2D).animation in clips
		)
	var playback := _playback(rig)
	var animator: AnimationPlayer = rig.get_node(^"AnimationPlayer")
	var clip := playback.get_current_node() if playback else StringName(animator.assigned_animation)
	return clip in clips and (rig.get_node(^"Body/Arm") as Node2D).rotation != 0.0


static func _playback(rig: Node) -> AnimationNodeStateMachinePlayback:
	var tree := rig.get_node_or_null(^"AnimationTree")
	return tree.get(&"parameters/playback") if tree else null


static func _sprite_frames() -> SpriteFrames:
	if not _frames:
		_frames = SpriteFrames.new()
		var picture := ImageTexture.create_from_image(Image.create(20, 20, false, Image.FORMAT_L8))
		for clip: StringName in CLIPS:
			_frames.add_animation(clip)
			for _frame: int in FRAME_COUNT:
				_frames.add_frame(clip, picture)
	return _frames


static func _state_machine() -> AnimationNodeStateMachine:
	if not _states:
		_states = AnimationNodeStateMachine.new()
		for clip: StringName in CLIPS:
			var state := AnimationNodeAnimation.new()
			state.animation = clip
			_states.add_node(clip, state)
		_states.add_transition(&"idle", &"walk", AnimationNodeStateMachineTransition.new())
		_states.add_transition(&"walk", &"idle", AnimationNodeStateMachineTransition.new())
	return _states
