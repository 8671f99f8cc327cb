extends AnyDimensionCase
## Boss scenes that are loaded and instantiated on other threads, while a fight goes on.

const BOSS_2D := "res://demo/warden/warden.tscn"
const BOSS_3D := "res://addons/bosskit/starter/boss_3d.tscn"


## A loader thread that lets go of its token last leaks it (godotengine/godot#121025). So this uses
## no sub-threads, and gives the one thread time to end.
func load_in_background(path: String) -> PackedScene:
	check(not ResourceLoader.has_cached(path))
	check_eq(ResourceLoader.load_threaded_request(path), OK)
	while ResourceLoader.load_threaded_get_status(path) == ResourceLoader.THREAD_LOAD_IN_PROGRESS:
		await ticks(1)
	OS.delay_msec(50)
	return ResourceLoader.load_threaded_get(path)


func in_background(work: Callable) -> Variant:
	var thread := Thread.new()
	thread.start(work)
	while thread.is_alive():
		await ticks(1)
	return thread.wait_to_finish()


func check_it_fights(boss: Node) -> void:
	var player := add_player(120)
	add_child(boss)
	await seconds(9)
	check(not player.hits.is_empty())
	check_eq(boss.get_problems(), PackedStringArray())
	boss.take_damage(boss.max_health * 0.6)
	await until(boss, &"phase_shift")
	boss.free()
	player.free()


func test_a_scene_loads_in_the_background_beside_a_fight():
	add_boss({"position": vec(3000), "target_group": &"others"})
	with(add_player(3050), {"collision_layer": 16}).add_to_group("others")
	get_child(-1).remove_from_group("player")
	for _again in 3:
		await check_it_fights((await load_in_background(BOSS_2D)).instantiate())
		await ticks(2)


func test_a_3d_scene_loads_and_is_instantiated_in_the_background():
	is_3d = true
	add_wall(Rect2(-5000, 0, 10000, 100))
	await check_it_fights(await in_background((await load_in_background(BOSS_3D)).instantiate))


func test_a_table_is_read_and_a_boss_made_from_it_in_the_background():
	var build := func():
		var boss: Boss = load(BOSS_2D).instantiate()
		var bite := {"id": "bite", "clip": "idle", "max_range": 5, "hit_reach": 5}
		var fields := {"schema_version": 2, "bosses": {"it": {"attacks": [bite]}}}
		return [BosskitTable.from_json(JSON.stringify(fields)).configure(boss, "it"), boss]
	var built: Array = await in_background(build)
	check_eq(built[0], OK)
	var player := add_player(120)
	add_child(built[1])
	await seconds(9)
	check(not player.hits.is_empty())
