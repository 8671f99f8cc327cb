extends AnyDimensionCase
## The clips of a fighter that nobody can see may lag, unless the game could tell.

const FAR := 4000.0

var animator: AnimationPlayer
var drawing: Node


class Scripted:
	extends Node


func _ready() -> void:
	super()
	if is_3d:
		var camera: Camera3D = with(
			Camera3D.new(), {"name": "Camera", "position": Vector3(20, 2, 0)}
		)
		camera.rotation.y = PI / 2
		add_child(camera)


## A boss whose 4 s idle clip moves a drawing. `edit` may change the rig first.
func add_idler(x := FAR, edit := func() -> void: pass) -> Node:
	animator = clips({"idle": 4.0, "taunt": 0.2})
	drawing = with(make("Sprite"), {"name": "Marker", "texture": PlaceholderTexture2D.new()})
	drawing.texture.size = Vector2(32, 32)
	edit.call()
	return add_boss({"position": vec(x)}, [drawing, animator])


## On how many of 60 ticks the clip moves on.
func count_updates() -> int:
	var count := 0
	for tick in 60:
		var before := animator.current_animation_position
		await ticks(1)
		count += int(animator.current_animation_position != before)
	return count


func add_method_track() -> void:
	var clip := animator.get_animation("idle")
	clip.track_set_path(clip.add_track(Animation.TYPE_METHOD), "Marker")


func look_at_x(x: float) -> void:
	if is_3d:
		$Camera.position.z = units(x)
	else:
		get_viewport().canvas_transform.origin.x = -x


func after_test() -> void:
	get_viewport().canvas_transform = Transform2D.IDENTITY


func test_it_is_updated_twice_a_second_off_screen_and_on_each_tick_near_the_screen():
	for case: Array in [[FAR, 2], [-900.0, 60 if is_3d else 2], [-150.0, 60], [0.0, 60]]:
		var boss := add_idler(case[0])
		await ticks(5)
		check_eq(await count_updates(), case[1])
		boss.free()


func test_it_has_caught_up_on_the_tick_after_the_camera_cuts_to_it():
	add_idler(0.0)
	var watched := animator
	add_idler()
	await ticks(50)
	check(animator.current_animation_position < watched.current_animation_position - 0.1)
	var expected := watched.current_animation_position + 1.0 / 60
	look_at_x(FAR)
	await ticks(1)
	check_near(animator.current_animation_position, expected)


func test_a_second_viewport_on_the_same_world_counts():
	add_idler()
	await ticks(5)
	var second := SubViewport.new()
	second.world_2d = get_viewport().world_2d
	add_child(second)
	second.add_child(with(make("Camera"), {"position": vec(FAR + 100)}))
	await ticks(2)
	check_eq(await count_updates(), 60)


func test_a_clip_that_the_game_could_notice_never_lags():
	var edits: Array[Callable] = [
		func(): drawing.add_child(area(Rect2(0, 0, 10, 10))),
		func(): drawing.add_child(make("Marker")),
		func(): drawing.set_script(Scripted),
		func(): drawing.scale *= 5000,
		func(): drawing.top_level = true,
		func(): drawing.frame_changed.connect(func(): pass),
		func(): animator.mixer_applied.connect(func(): pass),
		add_method_track,
	]
	for edit in edits:
		var boss := add_idler(FAR, edit)
		await ticks(5)
		check(await count_updates() == 60, "it lags after edit %d" % edits.find(edit))
		boss.free()


func test_it_stops_lagging_when_the_game_edits_the_rig_or_starts_to_listen():
	var replace_clip := func() -> void:
		var copy := animator.get_animation("idle").duplicate()
		animator.get_animation_library("").add_animation("idle", copy)
		add_method_track()
		animator.play("idle")
	var edits := {
		func(): drawing.add_child(area(Rect2(0, 0, 10, 10))): 0,
		func(): drawing.set_script(Scripted): 0,
		replace_clip: 0,
		func(): drawing.frame_changed.connect(func(): pass): 30,
	}
	for edit: Callable in edits:
		var boss := add_idler()
		await ticks(10)
		edit.call()
		await ticks(edits[edit])
		check_eq(await count_updates(), 60)
		boss.free()


func test_what_only_the_idle_clip_keys_is_left_where_it_would_be_on_screen():
	var places := []
	for x: float in [0.0, FAR]:
		var boss := add_idler(x, func(): animator.get_animation("swipe_windup").remove_track(0))
		await ticks(20)
		var player := add_player(x + 60)
		await until(boss, &"windup")
		places.append(pixels(drawing.position).x)
		player.free()
	check(places[0] > 5)
	check_near(places[1], places[0])


func test_the_games_own_clip_ends_on_time():
	var lengths := []
	for x: float in [0.0, FAR]:
		add_idler(x)
		await ticks(20)
		var start := Engine.get_physics_frames()
		animator.play("taunt")
		await animator.animation_finished
		lengths.append(Engine.get_physics_frames() - start)
	check_eq(lengths[1], lengths[0])


func test_a_clip_that_takes_the_art_far_needs_a_wider_margin():
	add_idler(
		-900.0,
		func() -> void:
			var clip := animator.get_animation("idle")
			clip.track_set_key_value(0, clip.track_get_key_count(0) - 1, units(800))
	)
	await ticks(5)
	check_eq(await count_updates(), 60)


func test_in_a_crowd_an_attacks_clip_lags_and_ends_on_time_unless_it_carries_a_hitbox():
	for index in 16:
		add_child(with(make("BosskitEnemy"), {"position": vec(-9000, -9000), "gravity": 0}))
	var runs := []
	for case: Array in [[0.0, false], [FAR, false], [FAR, true]]:
		var boss := add_idler(case[0], func(): drawing.add_child(hitbox() if case[1] else art()))
		var player := add_player(case[0] + 60)
		var ends := []
		await until(boss, &"windup")
		var start := Engine.get_physics_frames()
		animator.animation_finished.connect(
			func(clip): ends.append([clip, Engine.get_physics_frames() - start])
		)
		runs.append([await count_updates(), ends])
		boss.free()
		player.free()
	check(runs[0][0] > 35 and runs[1][0] < 8 and runs[0][1].size() == 2, "%s" % [runs])
	check_eq(runs[1][1], runs[0][1])
	check_eq(runs[2], runs[0])


func test_an_attacks_clip_is_exact_outside_a_crowd():
	var places := []
	for x: float in [0.0, FAR]:
		var boss := add_idler(x)
		await ticks(20)
		var player := add_player(x + 60)
		await until(boss, &"windup")
		await ticks(10)
		places.append([animator.current_animation, drawing.position])
		player.free()
	check_eq(places[1], places[0])
