extends BenchScene
## 3D enemies chase a far player over level ground. A camera looks at them from the player's side.

## Metres.
const GAP := 3.0
const PLAYER := Vector3(-190, 1, 0)
const CAMERA := Vector3(-10, 8, 0)
const ROW_LENGTH := 20

var _fighters: Array[CharacterBody3D] = []
var _starts: PackedVector3Array = []
var _capsule := CapsuleShape3D.new()
var _mesh := BoxMesh.new()
var _clips := AnimationLibrary.new()


func build(count: int) -> void:
	var ground := BoxShape3D.new()
	ground.size = Vector3(1000, 2, 1000)
	_add_body(StaticBody3D.new(), ground, Vector3.DOWN, WALL_LAYER)
	var player := BenchPlayer3D.new()
	player.add_to_group(&"player")
	_add_body(player, _capsule, PLAYER, PLAYER_LAYER)
	var camera := Camera3D.new()
	add_child(camera)
	camera.look_at_from_position(CAMERA, Vector3.ZERO)
	for clip: StringName in BenchRig.CLIPS:
		_clips.add_animation(clip, _swinging_clip())
	for index: int in count:
		var enemy: CharacterBody3D = BosskitEnemy3D.new() if is_bosskit else PlainEnemy3D.new()
		enemy.set(&"aggro_radius", 1000.0)
		enemy.add_child(_rig())
		_fighters.append(enemy)
		var cell := Vector3(index % ROW_LENGTH, 0.0, floori(float(index) / ROW_LENGTH))
		_add_body(enemy, _capsule, cell * GAP + Vector3.UP, ENEMY_LAYER)


func start_counting() -> void:
	for fighter: CharacterBody3D in _fighters:
		_starts.append(fighter.position)


func count_work() -> Dictionary[String, int]:
	var metres := 0.0
	var walking := 0
	for index: int in _fighters.size():
		var animator: AnimationPlayer = _fighters[index].get_node(^"Rig/AnimationPlayer")
		metres += _fighters[index].position.distance_to(_starts[index])
		walking += int(StringName(animator.assigned_animation) == &"walk")
	return {"metres walked": roundi(metres), "rigs walking": walking}


func _add_body(body: PhysicsBody3D, shape: Shape3D, place: Vector3, layer: int) -> void:
	var holder := CollisionShape3D.new()
	holder.shape = shape
	body.add_child(holder)
	body.position = place
	body.collision_layer = layer
	body.collision_mask = WALL_LAYER
	add_child(body)


func _rig() -> Node3D:
	var rig := Node3D.new()
	rig.name = &"Rig"
	for index: int in 5:
		var limb := MeshInstance3D.new()
		limb.name = "Limb%d" % index
		limb.mesh = _mesh
		rig.add_child(limb)
	var animator := AnimationPlayer.new()
	animator.name = &"AnimationPlayer"
	animator.add_animation_library(&"", _clips)
	rig.add_child(animator)
	return rig


func _swinging_clip() -> Animation:
	var clip := Animation.new()
	clip.loop_mode = Animation.LOOP_LINEAR
	for index: int in 5:
		clip.track_set_path(clip.add_track(Animation.TYPE_ROTATION_3D), "Limb%d" % index)
		clip.rotation_track_insert_key(index, 0.0, Quaternion(Vector3.RIGHT, -0.5))
		clip.rotation_track_insert_key(index, 0.5, Quaternion(Vector3.RIGHT, 0.5))
	return clip
