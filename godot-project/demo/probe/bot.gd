class_name DemoBot
extends Node
## Plays the hunter through the input map. The bot waits in the range of a random attack until the
## boss has attacked, and then goes in to strike.

const ACTIONS: Array[StringName] = [
	&"move_left", &"move_right", &"move_up", &"move_down", &"dodge", &"strike"
]
## Pixels from the boss at which the bot strikes, and the nearest and farthest that it waits.
const STRIKE_RANGE := 105.0
const NEAREST := 60.0
const FARTHEST := 620.0
## Seconds that the bot strikes for, and that it waits at one distance before trying another.
const STRIKE_TIME := 1.2
const WATCH_TIME := 6.0
## Pixels that the bot goes into a distant attack's range. It keeps half of this from the walls.
const MARGIN := 32.0
## How many directions from the boss are searched for room to wait.
const DIRECTIONS := 32
## The share of attacks that the bot tries to dodge, and how many seconds before the strike.
const DODGE_CHANCE := 0.5
const DODGE_LEAD := 0.1
## The bot stands still within this many pixels of its goal.
const SLACK := 4.0

## A DemoTableArena or a DemoTableArena3D.
var _arena: Node
var _random := RandomNumberGenerator.new()
var _is_striking := true
var _time_left := 0.0
var _distance := 0.0
var _will_dodge := false


func _init(arena: Node, random_seed: int) -> void:
	_arena = arena
	_random.seed = random_seed
	arena.boss.attack_started.connect(_on_attack_started)
	arena.boss.attack_finished.connect(_on_attack_finished)


func _exit_tree() -> void:
	for action in ACTIONS:
		Input.action_release(action)


func _physics_process(delta: float) -> void:
	var gap := _boss_place() - _hunter_place()
	var is_near := gap.length() <= STRIKE_RANGE
	# The walk up to the boss does not count as striking.
	_time_left -= delta if is_near or not _is_striking else 0.0
	if _time_left <= 0.0:
		_is_striking = false
		_time_left = WATCH_TIME
		_distance = _pick_distance()
	var strikes: bool = _is_striking or _arena.hunter.moves.is_rooted()
	var way := gap.normalized() if strikes else _way_to_distance()
	var strengths: Array[float] = [
		-way.x, way.x, -way.y, way.y, float(_must_dodge()), float(strikes and is_near)
	]
	for index in ACTIONS.size():
		if strengths[index] > 0.0:
			Input.action_press(ACTIONS[index], strengths[index])
		else:
			Input.action_release(ACTIONS[index])


func _boss_place() -> Vector2:
	return _arena.locate(_arena.boss)


func _hunter_place() -> Vector2:
	return _arena.locate(_arena.hunter)


func _pick_distance() -> float:
	var index: int = _arena.boss.get_phase_index()
	while _arena.boss.phases[index].overlay:
		index -= 1
	var attacks: Array[AttackDef] = _arena.boss.phases[index].attacks
	if attacks.is_empty():
		_is_striking = true
		return 0.0
	var attack := attacks[_random.randi() % attacks.size()]
	var farthest := minf(attack.reach, maxf(FARTHEST, attack.min_range + MARGIN))
	return maxf(lerpf(attack.min_range, farthest, _random.randf_range(0.2, 0.8)), NEAREST)


## The direction to the nearest spot in the arena at `_distance` from the boss, or as far as fits.
func _way_to_distance() -> Vector2:
	var room: Rect2 = _arena.get_floor().grow(-MARGIN / 2.0)
	var gap := _hunter_place() - _boss_place()
	var best := Vector2.ZERO
	var least_cost := INF
	# The directions are fixed. If they turned with the hunter, it would dither between two corners.
	var ways: Array[Vector2] = [gap.normalized()]
	for bearing in DIRECTIONS:
		ways.append(Vector2.from_angle(TAU * bearing / DIRECTIONS))
	for way in ways:
		var wanted := _boss_place() + way * _distance
		var spot := wanted.clamp(room.position, room.end)
		var shortfall := _distance - spot.distance_to(_boss_place())
		var cost := spot.distance_to(_hunter_place()) + shortfall * 100.0
		if cost < least_cost:
			least_cost = cost
			best = spot - _hunter_place()
	return best.normalized() if best.length() > SLACK else Vector2.ZERO


func _must_dodge() -> bool:
	var beats: PackedFloat64Array = _arena.boss.get_beat_times()
	if not _will_dodge or beats.is_empty() or beats[0] - _arena.boss.get_attack_time() > DODGE_LEAD:
		return false
	_will_dodge = false
	return true


func _on_attack_started(_attack: AttackDef) -> void:
	_will_dodge = _random.randf() < DODGE_CHANCE


func _on_attack_finished(_attack: AttackDef, _cancelled: bool) -> void:
	if not _is_striking:
		_is_striking = true
		_time_left = STRIKE_TIME
