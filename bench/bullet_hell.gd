class_name BenchBulletHell
extends BenchScene
## What the bullet scenes share: two guns fire spirals of textured bullets that curve and speed up.
## Timing starts when as many end as are fired.

## Pixels and seconds. A turn is in degrees.
const SPEED := 60.0
const ACCELERATION := 30.0
const TURN_RATE := 20.0
const SPIN := 13.7
const RADIUS := 4.0
const LIFE := 6.0
const BULLETS_PER_RING_SHOT := 400
## With fewer bullets than this, hits are too rare to compare.
const ENOUGH_FOR_HITS := 5000

var texture := ImageTexture.create_from_image(Image.create(8, 8, false, Image.FORMAT_RGBA8))

var _ring_size := 1
var _period := 1.0
var _rings := 0
var _time := 0.0
var _count := 0
var _bosses: Array[Node] = []


func _physics_process(delta: float) -> void:
	while not is_bosskit and _rings * _period <= _time:
		for index: int in _ring_size:
			_fire(deg_to_rad(SPIN * _rings) + TAU * index / _ring_size)
		_rings += 1
	_time += delta


func count_work() -> Dictionary[String, int]:
	var bullets := 0
	for _sample: int in 60:
		await _ticks(10)
		bullets += _count_bullets()
	# Both fire at the same rate, so this also checks that they have the count that was asked for.
	var work: Dictionary[String, int] = {"bullets": roundi(bullets / 6.0)}
	if absf(bullets / 60.0 / _count - 1.0) > 0.05:
		push_error("There are %d bullets, and not %d." % [bullets / 60.0, _count])
	if _count >= ENOUGH_FOR_HITS:
		work["hits"] = _count_hits()
	return work


## Sets the rate at which two guns keep `count` bullets in flight, each for `mean_life` seconds.
func _set_rate(count: int, mean_life: float) -> void:
	_count = count
	_ring_size = maxi(1, roundi(float(count) / BULLETS_PER_RING_SHOT))
	_period = 2.0 * _ring_size * mean_life / count
	warm_up_frames = roundi((LIFE + 0.5) * 60.0)


## Fires one of the script's bullets from each gun.
func _fire(_angle: float) -> void:
	pass


func _count_bullets() -> int:
	var bullets := 0
	for boss: Node in _bosses:
		bullets += boss.call(&"get_hazard_count")
	return bullets


func _spiral() -> Array[BossPhase]:
	var bullet := BosskitHazard.new()
	bullet.speed = SPEED
	bullet.acceleration = ACCELERATION
	bullet.turn_rate = TURN_RATE
	bullet.radius = RADIUS
	bullet.life = LIFE
	bullet.texture = texture
	var spiral := BosskitEmit.new()
	spiral.hazard = bullet
	spiral.aim = BosskitEmit.AIM_FIXED
	spiral.count = _ring_size
	spiral.spread = 360.0
	spiral.spin = SPIN
	spiral.repeat = -1
	spiral.repeat_every = _period
	var phase := BossPhase.new()
	phase.effects = [spiral]
	phase.move_speed = 0.0
	return [phase]
