extends HazardCase
## The art of hazards, read from the pixels of a window.

const HOME := Vector2(300, 300)
const STILL := {"speed": 0, "harmless": true}


func after_test() -> void:
	get_tree().physics_interpolation = false


## A picture of 40 by 20 px, whose left half has the first colour and whose right half the second.
func halves(left: Color, right: Color) -> ImageTexture:
	var image := Image.create_empty(40, 20, false, Image.FORMAT_RGBA8)
	image.fill(left)
	image.fill_rect(Rect2i(20, 0, 20, 20), right)
	return ImageTexture.create_from_image(image)


func screen() -> Image:
	await RenderingServer.frame_post_draw
	return get_viewport().get_texture().get_image()


## The colours at `offsets` from the hazard.
func colors(offsets: Array) -> Array:
	var image := await screen()
	var to_screen := get_viewport().get_final_transform().translated_local(
		boss.get_hazard_positions()[0]
	)
	return offsets.map(func(it): return image.get_pixelv(to_screen * it).to_html(false))


func show_at_rest(numbers: Dictionary, values := {}) -> void:
	await begin(View.TOP_DOWN)
	var beside := values.merged({"offset": Vector2(150, 0)})
	await fire([emit(numbers.merged(STILL), beside)], 3000, {"position": HOME})
	await ticks(3)


func test_a_texture_is_tinted_and_points_along_the_flight():
	var art_of := {"texture": halves(Color.WHITE, Color.CYAN), "color": Color.YELLOW}
	await show_at_rest(art_of, {"angle": 90, "aim": BosskitEmit.AIM_FIXED})
	check_eq(await colors([Vector2(0, -15), Vector2(0, 15)]), ["ffff00", "00ff00"])


func test_frames_from_an_atlas_play_by_the_hazards_age():
	var frames := SpriteFrames.new()
	frames.set_animation_speed("default", 2)
	for x in [0, 20]:
		var part := {"atlas": halves(Color.RED, Color.BLUE), "region": Rect2(x, 0, 20, 20)}
		frames.add_frame("default", with(AtlasTexture.new(), part))
	await show_at_rest({"frames": frames})
	for time_and_color in [[0.25, "ff0000"], [0.75, "0000ff"], [1.25, "ff0000"]]:
		await at(time_and_color[0])
		check_eq(
			await colors([Vector2(-6, 0), Vector2(6, 0)]), [time_and_color[1], time_and_color[1]]
		)


func test_a_pool_lies_under_the_player_and_a_shot_over():
	for on_floor in [true, false]:
		await show_at_rest({"texture": halves(Color.RED, Color.RED), "on_floor": on_floor})
		hero.add_child(with(ColorRect.new(), {"color": Color.BLUE, "size": Vector2(30, 30)}))
		hero.position = boss.get_hazard_positions()[0]
		await ticks(2)
		var seen := await colors([Vector2(-8, 5), Vector2(8, 5)])
		check_eq(seen, ["ff0000", "0000ff" if on_floor else "ff0000"])


func test_a_hazard_is_drawn_between_ticks_under_physics_interpolation():
	await begin(View.TOP_DOWN)
	get_tree().physics_interpolation = true
	var shot := {"speed": 200, "harmless": true, "texture": halves(Color.RED, Color.RED)}
	await fire([emit(shot)], 3000, {"position": HOME})
	Engine.physics_ticks_per_second = 6
	await ticks(2)
	var edges := {}
	var row := int((get_viewport().get_final_transform() * HOME).y)
	for _frame in 30:
		var image := await screen()
		var is_red := func(x: int) -> bool:
			return image.get_pixel(x, row).to_html(false) == "ff0000"
		edges[range(image.get_width()).filter(is_red).max()] = true
	Engine.physics_ticks_per_second = 60
	var sorted := edges.keys()
	sorted.sort()
	check(edges.size() > 25 and edges.keys() == sorted, str(edges.keys()))


func test_a_picture_stands_on_a_side_views_floor_and_follows_an_edit():
	await begin(View.SIDE, false)
	add_wall(Rect2(0, HOME.y, 1000, 100))
	var sheet := {"atlas": halves(Color.RED, Color.BLUE), "region": Rect2(0, 0, 20, 20)}
	var picture: AtlasTexture = with(AtlasTexture.new(), sheet)
	var pool := STILL.merged({"texture": picture, "on_floor": true})
	await fire([emit(pool, {"offset": Vector2(150, 0)})], 3000, {"position": HOME})
	await ticks(3)
	var seen := await colors([Vector2(0, -17), Vector2(0, 4)])
	check(seen[0] == "ff0000" and seen[1] != "ff0000", str(seen))
	picture.region.position.x = 20
	await ticks(3)
	check_eq(await colors([Vector2(0, -17)]), ["0000ff"])
