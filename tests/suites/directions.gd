extends ViewCase
## Directional clips, and the blend spaces of an AnimationTree.

const FOUR := ["down", "up", "left", "right"]
const DIAGONALS := ["down_left", "down_right", "up_left", "up_right"]
const WAYS := {
	"down": Vector2.DOWN,
	"up": Vector2.UP,
	"left": Vector2.LEFT,
	"right": Vector2.RIGHT,
	"down_left": Vector2(-1, 1),
	"down_right": Vector2(1, 1),
	"up_left": Vector2(-1, -1),
	"up_right": Vector2(1, -1),
}

var player: Node
var boss: Node


func names_with(endings: Array, stems := ["idle", "walk", "swipe_windup", "swipe_active"]) -> Array:
	var names := ["death", "phase_shift"]
	for stem: String in stems:
		names += endings.map(func(ending): return stem + "_" + ending)
	return names


func sprite(names: Array) -> Node:
	var frames := SpriteFrames.new()
	for clip: String in names:
		frames.add_animation(clip)
		for frame in 10:
			frames.add_frame(clip, PlaceholderTexture2D.new())
	return with(make("AnimatedSprite"), {"name": "Sprite", "sprite_frames": frames})


func start(each: View, parts: Array, values := {}) -> void:
	await begin(each)
	player = add_target(spot(3000))
	boss = add_fighter([phase()], values, parts)


func lure(way: Vector2, distance := 3000.0) -> void:
	var offset := way.normalized() * distance
	player.position = boss.position + (Vector3(offset.x, 0, offset.y) / 32 if is_3d else offset)
	await ticks(3)


func test_four_and_eight_directions_play_by_name_and_are_not_mirrored() -> void:
	for endings: Array in [FOUR, FOUR + DIAGONALS]:
		var art := sprite(names_with(endings))
		await start(View.TOP_DOWN, [art])
		check_eq(boss.get_problems(), PackedStringArray())
		for ending: String in endings:
			await lure(WAYS[ending])
			check_eq([str(art.animation), art.flip_h], ["walk_" + ending, false])


func test_a_side_is_mirrored_for_the_other() -> void:
	for side: String in ["side", "right"]:
		var art := sprite(names_with(["down", "up", side]))
		await start(View.TOP_DOWN, [art])
		for case: Array in [["left", side, true], ["right", side, false], ["up", "up", false]]:
			await lure(WAYS[case[0]] + Vector2(-0.2, 0))
			check_eq([str(art.animation), art.flip_h], ["walk_" + case[1], case[2]])


func test_side_view_has_two_directions_and_leaves_other_endings_alone() -> void:
	var art := sprite(names_with(["left", "right"]) + ["walk_up", "walk_down"])
	await start(View.SIDE, [art])
	for ending: String in ["left", "right"]:
		await lure(WAYS[ending])
		check_eq([str(art.animation), art.flip_h], ["walk_" + ending, false])


func test_a_lone_clip_with_an_ending_is_not_a_direction_of_a_plain_one() -> void:
	var art := sprite(CLIPS.keys() + ["walk", "walk_up"])
	await start(View.TOP_DOWN, [art])
	await lure(Vector2.UP)
	check_eq(art.animation, &"walk")


func test_an_attack_that_turns_keeps_its_place_in_the_clip_and_hits() -> void:
	var art := sprite(names_with(FOUR))
	await start(View.TOP_DOWN, [art, hitbox(Rect2(20, -20, 80, 40))], {"auto_attack": false})
	boss.phases[0].attacks[0].effects = [effect("Aim", {"duration": 0.5})]
	await lure(Vector2.LEFT, 70)
	boss.request_attack("swipe")
	await seconds(0.3)
	check_eq([str(art.animation), art.frame], ["swipe_windup_left", 5])
	await lure(Vector2.UP, 70)
	check_eq([str(art.animation), art.frame], ["swipe_windup_up", 6])
	await seconds(0.5)
	check_eq(player.hits, [1.0])


func test_a_hitbox_that_directional_clips_move_is_not_turned_twice() -> void:
	var rig := animation_player()
	for ending: String in FOUR:
		var clip: Animation = with(Animation.new(), {"length": 1.0})
		clip.track_set_path(clip.add_track(Animation.TYPE_VALUE), "Hitbox:position")
		clip.track_insert_key(0, 0.0, WAYS[ending] * 70)
		rig.get_animation_library("").add_animation("cut_" + ending, clip)
	await begin(View.TOP_DOWN)
	player = add_target(spot(3000))
	var cut := phase({"attacks": [attack({"animation": "cut"})], "move_speed": 0})
	var parts := [marker(), rig, hitbox(Rect2(-15, -15, 30, 30))]
	boss = add_fighter([cut], {"auto_attack": false}, parts)
	for ending: String in FOUR:
		await lure(WAYS[ending], 70)
		boss.request_attack("swipe")
		await seconds(1.3)
	check_eq(player.hits.size(), 4)


func test_a_walk_between_two_directions_does_not_flicker() -> void:
	var art := sprite(names_with(FOUR))
	await start(View.TOP_DOWN, [art])
	await lure(Vector2(1, 1))
	var changes := record(art.animation_changed)
	for step in 20:
		await lure(Vector2(1, 1.05 if step % 2 else 0.95))
	check_eq(changes.size(), 0)


func test_a_3d_sprite_has_its_directions_as_the_camera_sees_them() -> void:
	is_3d = true
	var art := sprite(names_with(["down", "up", "side"]))
	await start(View.SPACE, [art])
	var camera: Camera3D = with(Camera3D.new(), {"current": true})
	add_child(camera)
	await lure(Vector2.DOWN)
	check_eq(art.animation, &"walk_down")
	camera.rotation.y = PI / 2
	await ticks(2)
	check_eq([str(art.animation), art.flip_h], ["walk_side", true])


## A tree whose states `idle` and `walk` are copies of a blend space with clips at these points.
func tree_with(space: AnimationRootNode, points: Dictionary) -> Array:
	var lengths := {}
	for clip: String in points:
		lengths[clip] = 1.0
		space.add_blend_point(with(AnimationNodeAnimation.new(), {"animation": clip}), points[clip])
	var machine := AnimationNodeStateMachine.new()
	for state: String in CLIPS.keys() + ["walk"]:
		var plain: AnimationNode = with(AnimationNodeAnimation.new(), {"animation": state})
		machine.add_node(state, space.duplicate() if state in ["idle", "walk"] else plain)
	var tree: Node = with(AnimationTree.new(), {"tree_root": machine})
	tree.anim_player = ^"../AnimationPlayer"
	return [tree, marker(), with(animation_player(lengths), {"name": "AnimationPlayer"})]


func test_a_blend_space_gets_the_direction_until_a_script_sets_it() -> void:
	for up: Vector2 in [Vector2.UP, Vector2.DOWN]:
		is_3d = false
		var points := {"go_up": up, "go_down": -up, "go_l": Vector2.LEFT, "go_r": Vector2.RIGHT}
		var parts := tree_with(AnimationNodeBlendSpace2D.new(), points)
		await start(View.TOP_DOWN, parts)
		for case: Array in [[Vector2.UP, up], [Vector2.LEFT, Vector2.LEFT]]:
			await lure(case[0])
			check(parts[0]["parameters/walk/blend_position"].distance_to(case[1]) < 0.01)
		check(not boss.get_node("Art").flip_h)
		parts[0]["parameters/walk/blend_position"] = Vector2(0.5, 0.5)
		await lure(Vector2.DOWN)
		check_eq(parts[0]["parameters/walk/blend_position"], Vector2(0.5, 0.5))


func test_a_blend_space_of_one_dimension_gets_the_speed() -> void:
	for each: View in View.values():
		is_3d = each == View.SPACE
		var parts := tree_with(AnimationNodeBlendSpace1D.new(), {"stroll": 0.0, "run": 2.0})
		await start(each, parts, {"speed_multiplier": 0.5})
		await ticks(10)
		check_near(parts[0]["parameters/walk/blend_position"], 1.0, 0.01)


func test_a_3d_blend_space_gets_the_way_that_it_strafes() -> void:
	is_3d = true
	var points := {"a": Vector2.UP, "b": Vector2.DOWN, "c": Vector2.LEFT, "d": Vector2.RIGHT}
	var parts := tree_with(AnimationNodeBlendSpace2D.new(), points)
	await start(View.SPACE, parts)
	await ticks(10)
	check(parts[0]["parameters/walk/blend_position"].distance_to(Vector2(0, 1)) < 0.01)
	boss.phases[0].gait = effect("Gait", {"kind": BosskitGait.KIND_CIRCLE, "distance": 2985})
	await seconds(1)
	var rightwards: float = boss.velocity.normalized().dot(-boss.basis.x)
	check(absf(rightwards) > 0.9)
	check_near(parts[0]["parameters/walk/blend_position"].x, rightwards, 0.05)


func test_a_clip_that_is_named_with_its_direction_plays_and_is_mirrored_as_any_other() -> void:
	for each: View in [View.SIDE, View.TOP_DOWN]:
		for named: String in ["slam_down", "punch_right"]:
			var art := sprite(names_with(["left"], ["punch"]) + ["idle", "walk", named])
			await begin(each)
			player = add_target(spot(-60))
			var swing := attack({"animation_windup": named, "animation_active": ""})
			boss = add_fighter([phase({"attacks": [swing]})], {}, [art])
			await until(boss, &"windup")
			await ticks(2)
			check_eq([str(art.animation), art.flip_h], [named, true])
