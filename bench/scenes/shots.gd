extends BenchScene
## Rings of shots fly out past a player and a wall, which stop a few.

const RINGS := 6
const RING_TICKS := 5
const SPEED := 300.0
const PLAYER := Rect2(500, -80, 20, 160)
const WALL := Rect2(-620, -80, 20, 160)
## Extra shots are fired, so that the requested number are still in flight at the end.
const EXTRA_SHOTS := 1.11

var _count_shots: Callable


func build(count: int) -> void:
	_add_player(PLAYER.get_center(), PLAYER.size)
	_add_wall(WALL)
	var ring_size := ceili(count * EXTRA_SHOTS / RINGS)
	if is_bosskit:
		_fire_from_a_boss(ring_size)
	else:
		_fire_from_a_script(ring_size)


func count_work() -> Dictionary[String, int]:
	return {"hits": _count_hits(), "shots left": _count_shots.call()}


func _fire_from_a_script(ring_size: int) -> void:
	var gun := Node2D.new()
	add_child(gun)
	_count_shots = gun.get_child_count
	for _ring: int in RINGS:
		for index: int in ring_size:
			gun.add_child(PlainShot.new(Vector2.from_angle(TAU * index / ring_size) * SPEED))
		await _ticks(RING_TICKS)


func _fire_from_a_boss(ring_size: int) -> void:
	var rings := AttackDef.new()
	rings.id = &"rings"
	rings.kind = AttackDef.KIND_PROJECTILE
	rings.split = ring_size
	rings.volley = RINGS
	rings.fan_half_angle = 180.0
	rings.shot_speed = SPEED
	rings.shot_radius = PlainShot.RADIUS
	rings.shot_life = 60.0
	rings.windup_time = 0.0
	rings.active_time = (RINGS - 1) * RING_TICKS / 60.0
	var boss := Boss.new()
	boss.phases = [BossPhase.new()]
	boss.phases[0].attacks = [rings]
	boss.phases[0].move_speed = 0.0
	boss.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	boss.auto_attack = false
	add_child(boss)
	boss.request_attack(&"rings")
	_count_shots = boss.get_hazard_count
