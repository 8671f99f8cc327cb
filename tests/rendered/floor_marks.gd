extends FightCase
## Floor marks lie over the ground and under every character. These tests read pixels, so they
## need a window: run the runner without `--headless`, under `xvfb-run` if there is no display.

const FEET := Vector2(300, 300)
## Within the telegraph: the player's body, another character's, and bare ground.
const ON_PLAYER := FEET + Vector2(50, -50)
const ON_BYSTANDER := FEET + Vector2(-50, -60)
const ON_GROUND := FEET + Vector2(0, -90)

var blast := attack({"kind": AttackDef.KIND_AOE_BURST, "reach": 130, "windup_time": 1.0})


func _ready() -> void:
	pass


func tiles(values := {}) -> TileMapLayer:
	var image := Image.create_empty(64, 64, false, Image.FORMAT_RGB8)
	image.fill(Color.GREEN)
	var atlas: TileSetAtlasSource = with(
		TileSetAtlasSource.new(), {"texture": ImageTexture.create_from_image(image)}
	)
	atlas.texture_region_size = Vector2i(64, 64)
	atlas.create_tile(Vector2i.ZERO)
	var tile_set: TileSet = with(TileSet.new(), {"tile_size": Vector2i(64, 64)})
	tile_set.add_source(atlas, 0)
	var layer: TileMapLayer = with(TileMapLayer.new(), {"tile_set": tile_set})
	for cell in 100:
		layer.set_cell(Vector2i(cell % 10, floori(cell / 10.0)), 0, Vector2i.ZERO)
	return with(layer, values)


func character(body: CharacterBody2D, at: Vector2) -> CharacterBody2D:
	var square := {"color": Color.BLUE, "size": Vector2(20, 20), "position": Vector2(-10, -10)}
	body.add_child(with(ColorRect.new(), square))
	body.add_child(box(Rect2(-10, -10, 20, 20)))
	return with(body, {"position": at, "motion_mode": CharacterBody2D.MOTION_MODE_FLOATING})


func test_at_a_small_scale_a_telegraph_has_a_solid_edge_one_pixel_wide() -> void:
	var fighters := cast()
	fighters[1].position = FEET + Vector2(24, 0)
	fighters[2].distance_scale = 0.25
	add_child(tiles())
	fighters.map(add_child)
	await ticks(3)
	fighters[2].request_attack("swipe")
	await ticks(3)
	await RenderingServer.frame_post_draw
	var picture := get_viewport().get_texture().get_image()
	var feet := get_viewport().get_final_transform() * FEET
	var column := range(15, 60).map(func(it): return picture.get_pixelv(feet + Vector2(0, -it)))
	check_eq(column.filter(func(it): return it.b > 0.1).map(func(it): return it.b8), [204])


## A bystander, the player and the boss.
func cast(player_z := 0) -> Array:
	var player := character(Dummy.new(), ON_PLAYER)
	player.add_to_group("player")
	player.z_index = player_z
	var boss := character(Boss.new(), FEET)
	with(
		boss,
		{
			"name": "Boss",
			"phases": [phase({"attacks": [blast]})],
			"auto_attack": false,
			"speed_multiplier": 0
		}
	)
	return [
		with(character(CharacterBody2D.new(), ON_BYSTANDER), {"z_index": player_z}), player, boss
	]


func group(children: Array, is_sorted := false, node: Node = Node2D.new()) -> Node:
	children.map(node.add_child)
	return with(node, {"y_sort_enabled": true}) if is_sorted else node


func check_order(scene: Node) -> void:
	add_child(scene)
	await ticks(3)
	await RenderingServer.frame_post_draw
	var before := get_viewport().get_texture().get_image()
	scene.find_child("Boss", true, false).request_attack("swipe")
	await ticks(50)
	await RenderingServer.frame_post_draw
	var picture := get_viewport().get_texture().get_image()
	var pixel := func(image: Image, at: Vector2) -> Color:
		return image.get_pixelv(get_viewport().get_final_transform() * at)
	check_eq(
		[ON_PLAYER, ON_BYSTANDER, FEET].map(
			func(at: Vector2) -> Color: return pixel.call(picture, at)
		),
		[Color.BLUE, Color.BLUE, Color.BLUE]
	)
	check_eq(pixel.call(before, ON_GROUND).r, 0.0)
	check(
		pixel.call(picture, ON_GROUND).r > 0.3, "the ground is %s" % pixel.call(picture, ON_GROUND)
	)
	scene.free()


func test_with_y_sort():
	for z in [0, -1]:
		await check_order(group([tiles({"z_index": z})] + cast(), true))
		await check_order(group(cast() + [tiles({"z_index": z})], true))
		await check_order(group([tiles({"z_index": z}), group(cast(), true)]))
		await check_order(
			group([tiles({"z_index": z, "y_sort_enabled": true}), group(cast(), true)])
		)
		await check_order(group([group([tiles({"z_index": z})]), group(cast(), true)], true))
	await check_order(group([tiles({"z_index": -1, "y_sort_enabled": true})] + cast(), true))


func test_without_y_sort():
	for z in [0, -1]:
		await check_order(group([tiles({"z_index": z})] + cast()))
		await check_order(group([tiles({"z_index": z}), tiles({"z_index": z}), group(cast())]))
		await check_order(group([tiles({"z_index": z})] + cast(), false, Node.new()))
		await check_order(group([tiles({"z_index": z})] + cast(2)))
	await check_order(group(cast(), false, tiles()))
	await check_order(group([tiles({"z_index": -2})] + cast(-1)))


func test_on_ground_that_is_moved_tinted_or_a_plain_picture():
	var odd := {"position": Vector2(-40, -30), "scale": Vector2(2, 2), "modulate": Color(0.2, 1, 1)}
	await check_order(group([tiles(odd)] + cast(), true))
	for is_sorted in [false, true]:
		var lawn: ColorRect = with(
			ColorRect.new(), {"color": Color.GREEN, "size": Vector2(900, 900)}
		)
		await check_order(group([lawn] + cast(), is_sorted))


func test_a_telegraph_scene_lies_there_too():
	var square := [Vector2(-120, -120), Vector2(120, -120), Vector2(120, 120), Vector2(-120, 120)]
	var art: Polygon2D = with(Polygon2D.new(), {"polygon": square, "color": Color.RED})
	blast.telegraph_scene = PackedScene.new()
	blast.telegraph_scene.pack(art)
	art.free()
	await check_order(group([tiles()] + cast(), true))
	await check_order(group([tiles()] + cast()))
