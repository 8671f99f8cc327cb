class_name EffectCase
extends ViewCase
## Runs attacks that are made of effects, and measures them from outside.

## The tolerance for a time: a little over one tick.
const TICK := 1.1 / 60.0
## The beats. Each effect class has the same constants.
const WINDUP := BosskitCue.BEAT_WINDUP
const ACTIVE := BosskitCue.BEAT_ACTIVE
const RECOVER := BosskitCue.BEAT_RECOVER

var boss: Node
var hero: Node
## Each cue, and each hit that the hero has received, with its time in the latest attack.
var cues := []
var hits := []

var _start_frame := 0


class Hero:
	extends Node

	signal struck(hit: BosskitHit)

	var outcome := BosskitHit.LANDED

	func receive_hit(hit: BosskitHit) -> int:
		struck.emit(hit)
		return outcome


func in_each_view(test: Callable, views: Array = View.values()) -> void:
	for next: View in views:
		await begin(next)
		var failures := report.failures.size()
		await test.call()
		if report.failures.size() > failures:
			report.failures.append("in " + VIEW_NAMES[next])


## An attack of only `effects`, whose beats last 0.5 s each unless `values` says otherwise.
func timeline(effects: Array, values := {}) -> AttackDef:
	var usual := {"kind": AttackDef.KIND_TIMELINE, "effects": effects}
	return attack(values.merged(usual).merged(beats(0.5, 0.5, 0.5)))


## Whether a telegraph that shows now covers `place`.
func is_marked(telegraphs: Array, place: Variant) -> bool:
	var flat := func(point): return Vector2(point.x, point.z) if is_3d else point
	return telegraphs.any(
		func(it):
			var corners := Array(it.mark.outline).map(flat)
			return Geometry2D.is_point_in_polygon(flat.call(place), corners)
	)


func beats(windup: float, active: float, recover: float) -> Dictionary:
	return {"windup_time": windup, "active_time": active, "recover_time": recover}


## A phase in which the boss does not walk.
func standing(attacks: Array, values := {}) -> BossPhase:
	return phase(values.merged({"attacks": attacks, "move_speed": 0, "retreat": false}))


## Sets up a boss that attacks only on request, and a hero who is `along` pixels ahead.
func stage(phases: Array, along := 60.0, values := {}, parts := []) -> void:
	var old := [boss, hero].filter(func(node) -> bool: return is_instance_valid(node))
	for node: Node in old:
		node.free()
	add_hero(spot(along))
	watch(add_fighter(phases, values.merged({"auto_attack": false}), parts))
	await ticks(3)


func add_hero(place: Variant) -> void:
	hits = []
	hero = add_target(place, Hero)
	hero.struck.connect(func(hit: BosskitHit) -> void: hits.append({"at": now(), "hit": hit}))


func watch(fighter: Node) -> void:
	boss = fighter
	cues = []
	boss.attack_started.connect(func(_it) -> void: _start_frame = Engine.get_physics_frames())
	boss.cued.connect(func(cue: StringName) -> void: cues.append({"at": now(), "cue": cue}))


## Stages a boss that has only the attack `it`, and starts that.
func perform(it: AttackDef, along := 60.0, values := {}, parts := []) -> void:
	await stage([standing([it])], along, values, parts)
	await start(it.id)


func start(id: StringName) -> void:
	var started := record(boss.attack_started)
	check(boss.request_attack(id), "%s was refused" % id)
	for _tick in 600:
		if started:
			return
		await ticks(1)
	check(false, "%s never started" % id)


## The seconds since the latest attack began.
func now() -> float:
	return (Engine.get_physics_frames() - _start_frame) / 60.0


func at(time: float) -> void:
	await seconds(time - now())


## Waits for the attack to end, and returns how long it lasted.
func finish() -> float:
	var start_frame := _start_frame
	await boss.attack_finished
	var length := (Engine.get_physics_frames() - start_frame) / 60.0
	await ticks(1)
	return length


## A place or a direction in pixels: along the stage, up, and across.
func measure(vector: Variant) -> Vector3:
	if is_3d:
		return Vector3(vector.z, vector.y, vector.x) * 32.0
	if view == View.SIDE:
		return Vector3(vector.x, -vector.y, 0)
	return Vector3(vector.x, 0, vector.y)


func where(node: Node = boss) -> Vector3:
	return measure(node.global_position)


## The degrees from the stage's axis to where the boss faces, on either side.
func turned() -> float:
	return rad_to_deg(measure(boss.get_facing()).angle_to(Vector3.RIGHT))


func damages() -> Array:
	return hits.map(func(it: Dictionary) -> float: return it.hit.damage)


func check_times(events: Array, expected: Array, tolerance := TICK) -> void:
	var times := events.map(func(it: Dictionary) -> float: return snappedf(it.at, 0.001))
	var holds := times.size() == expected.size()
	for index in times.size() if holds else 0:
		holds = holds and absf(times[index] - expected[index]) <= tolerance
	check(holds, "expected the times %s, got %s" % [expected, times])


## Hits the boss from `along`, and returns the outcome.
func hit_boss(damage := 1.0, along := 50.0, tags := []) -> int:
	var from: Variant = boss.global_position + spot(along)
	var values := {"damage": damage, "position": from, "tags": PackedStringArray(tags)}
	return boss.receive_hit(with(BosskitHit.new(), values))


## An array that gains each mark of `kind` that the boss adds, with its time and its first place.
func marks_of(kind: int) -> Array:
	var added := []
	boss.mark_added.connect(
		func(mark: BosskitMark) -> void:
			if mark.kind == kind:
				added.append({"at": now(), "mark": mark, "place": measure(mark.position)})
	)
	return added
