class_name DemoTraceCase
extends TraceCase
## Traces the demo's own scenes, whose player gets its input from a fixed script.

const MOVES := ["move_left", "move_right", "move_up", "move_down"]


func clear() -> void:
	super.clear()
	for action: String in MOVES + ["strike", "dodge", "jump"]:
		Input.action_release(action)


func press(action: String, is_down: bool) -> void:
	if is_down != Input.is_action_pressed(action):
		Input.call("action_press" if is_down else "action_release", action)


## Holds the keys that lead along `way`, which is in pixels.
func steer(way: Vector2) -> void:
	var held := [way.x < -12, way.x > 12, way.y < -12, way.y > 12]
	for index in 4:
		press(MOVES[index], held[index])


## Every six seconds the player closes in on what is `gap` away, strikes, stands and backs off.
func fight(tick: int, gap: Vector2) -> void:
	var beat := tick % 360
	steer(gap if beat < 150 else (-gap if beat >= 300 else Vector2.ZERO))
	press("strike", beat >= 90 and beat < 200 and tick % 20 < 10)
	press("dodge", tick % 170 == 169)


## Fights the boss `id` of the demo's table in `scene`, which is one of the two arenas.
func check_table_boss(scene: PackedScene, id: String) -> void:
	var table := BosskitTable.from_file(DemoTableFile.OWN_TABLE)
	for random_seed: int in SEEDS:
		await begin(View.SPACE if "3d" in scene.resource_path else View.TOP_DOWN, false)
		var arena := scene.instantiate()
		add_child(arena)
		arena.start(table, id)
		arena.hunter.is_immortal = true
		with(arena.boss, {"random_seed": random_seed, "cooldown_multiplier": 0.3})
		trace.watch(arena.boss)
		var act := func(tick: int) -> void:
			fight(tick, arena.locate(arena.boss) - arena.locate(arena.hunter))
		# The first seed has a long first phase, and the second hurries on to the later ones.
		var share := 0.02 if random_seed == 1 else 0.13
		await play(700, act, strikes(arena.hunter, arena.boss, 80, arena.boss.max_health * share))
		var wanted := ["intro", "attack_finished", "damaged"]
		if random_seed == 2 and arena.boss.phases.size() > 1:
			wanted.append("phase_changed")
		check_trace(id, wanted, random_seed)
