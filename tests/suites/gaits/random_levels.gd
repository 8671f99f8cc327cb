extends LevelCase
## Seeded property tests: on random tile levels, no fighter falls into a pit, ends inside a wall,
## jitters or stays stuck. `BOSSKIT_LEVEL_SEED` and `BOSSKIT_LEVEL_COUNT` choose other levels.

const WIDTH := RandomLevel.WIDTH
const HEIGHT := RandomLevel.HEIGHT
const SECONDS := 24
## The most reversals and changes of state in any one second.
const MOST_FLIPS := 6


## One fighter in its own level, and what has been seen of it.
class Run:
	var level_seed: int
	var rows: Array
	var what: String
	var enemy: Node
	var player: Node
	var corner: Vector2
	var last: Vector2
	var way := 0.0
	var flips: Array[int] = []
	var travelled := 0.0
	var fault := ""


func test_chasers_reach_a_target_that_can_be_reached() -> void:
	for run: Run in await play({"jump_height": 160}, true):
		check_run(run, "it never hit" if run.player.hits.is_empty() else "")


func test_hoppers_reach_a_target_that_can_be_reached() -> void:
	var hops := gait("hop", {"distance": 200, "height": 150, "pause_time": 0.25})
	for run: Run in await play({"gait": hops}, true):
		check_run(run, "it never hit" if run.player.hits.is_empty() else "")


func test_flyers_reach_their_target_on_any_level() -> void:
	for run: Run in await play({"gait": gait("fly")}, false):
		check_run(run, "it never hit" if run.player.hits.is_empty() else "")


func test_chasers_are_safe_on_any_level() -> void:
	for values: Dictionary in [{}, {"jump_height": 160}, {"jump_height": 70, "move_speed": 500}]:
		for run: Run in await play(values, false):
			check_run(run)


func test_roamers_are_safe_and_keep_moving() -> void:
	var bounces := gait("bounce", {"distance": 150, "height": 100, "pause_time": 0.2})
	for each: Resource in [gait("patrol"), gait("wander"), gait("hop"), gait("fly"), bounces]:
		for run: Run in await play({"idle_gait": each, "aggro_radius": 1}, false):
			check_run(run, "%s stuck" % each.resource_name if run.travelled < 3 * TILE else "")


func test_circlers_and_cowards_are_safe() -> void:
	for each: Resource in [gait("circle", {"distance": 200}), gait("flee", {"distance": 2000})]:
		for run: Run in await play({"gait": each, "jump_height": 160}, false):
			check_run(run)


func check_run(run: Run, fault := "") -> void:
	var place := (pixels(run.enemy.position) - run.corner) / TILE
	var text := "%s%s at %s on seed %d\n%s"
	check(
		not (run.fault or fault),
		text % [run.what + run.fault, fault, place, run.level_seed, "\n".join(run.rows)]
	)


func play(values: Dictionary, is_passable: bool) -> Array[Run]:
	clear()
	var runs: Array[Run] = []
	var count := int(OS.get_environment("BOSSKIT_LEVEL_COUNT"))
	for index in count if count else (4 if is_3d else 20):
		var run := Run.new()
		run.level_seed = int(OS.get_environment("BOSSKIT_LEVEL_SEED")) + index
		run.rows = RandomLevel.build(run.level_seed, is_passable, is_3d)
		add_level(run.rows, Vector2i(index * 3 * WIDTH, 0))
		run.corner = Vector2(index * 3 * WIDTH * TILE, 0)
		run.what = str(
			values.values().map(func(it): return it.resource_name if it is Resource else it)
		)
		run.player = add_target(places.P)
		var own := {"target_path": run.player.get_path(), "random_seed": run.level_seed + 1}
		run.enemy = add_enemy(places.E, values.merged(own), [], body())
		run.last = pixels(run.enemy.position)
		run.enemy.state_changed.connect(
			func(from: int, to: int) -> void:
				if from + to == BosskitEnemy.STATE_IDLE + BosskitEnemy.STATE_CHASE and from * to:
					run.flips.append(Engine.get_physics_frames())
		)
		runs.append(run)
	for tick in SECONDS * 60:
		await ticks(1)
		for run in runs:
			if not run.fault:
				watch(run, tick)
	return runs


## A 3D body turns, so a box would need room for its diagonal.
func body() -> Node:
	var capsule: Shape3D = with(CapsuleShape3D.new(), {"radius": 6.0 / 32, "height": 14.0 / 32})
	return with(box(BODY), {"shape": capsule} if is_3d else {})


func watch(run: Run, tick: int) -> void:
	var place := pixels(run.enemy.position)
	var step := place.x - run.last.x
	# Only the second half counts, so that a fighter that gets stuck on its way is found.
	run.travelled += place.distance_to(run.last) if tick > SECONDS * 30 else 0.0
	run.last = place
	if absf(step) > 0.2:
		if step * run.way < 0:
			run.flips.append(Engine.get_physics_frames())
		run.way = step
	var cell := Vector2i((place + BODY.get_center() - run.corner) / TILE)
	var is_beside_the_level: bool = is_3d and absf(run.enemy.position.x) > 0.75
	if is_beside_the_level and cell.y < HEIGHT:
		return
	if cell.y >= HEIGHT and not is_beside_the_level or cell.y > 3 * HEIGHT:
		run.fault = "it fell on tick %d" % tick
	elif cell.y >= 0 and cell.x >= 0 and cell.x < WIDTH and run.rows[cell.y][cell.x] == "#":
		run.fault = "it was in a wall on tick %d" % tick
	elif run.flips.size() > MOST_FLIPS and run.flips[-1] - run.flips[-MOST_FLIPS - 1] < 60:
		run.fault = "it jittered on tick %d" % tick
