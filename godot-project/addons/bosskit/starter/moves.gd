extends RefCounted
## The stand-in player's moves, from the project settings under `bosskit/lab`. Distances are pixels.

## Emitted half-way through a strike, when it hits whatever is in reach.
signal struck

const Keys := preload("keys.gd")
## The strikes that beat a boss when `attack_damage` is not set, which keeps a trial short.
const STRIKES_TO_WIN := 20.0
## The most bodies in reach that a strike checks.
const MAX_BODIES := 256

var numbers: Dictionary
var jump_speed: float

var _health: float
var _heading := Vector2.RIGHT
var _since_dodge := INF
var _since_strike := INF
var _since_hurt := INF


## Takes the numbers that suit the `view`, as `BosskitLab.get_player` names it.
func _init(view: String) -> void:
	numbers = BosskitLab.get_player(view)
	jump_speed = sqrt(2.0 * numbers.gravity * numbers.jump_height)
	_health = numbers.health if numbers.health > 0.0 else INF


## Advances by `delta` seconds, and returns the player's velocity along the ground.
func step(delta: float, steering: Vector2) -> Vector2:
	var impact: float = numbers.attack_time / 2.0
	if _since_strike < impact and _since_strike + delta >= impact:
		struck.emit()
	_since_dodge += delta
	_since_strike += delta
	_since_hurt += delta
	if is_free():
		_heading = steering if steering else _heading
		if Keys.wants_dodge() and _can_dodge():
			_since_dodge = 0.0
		elif Keys.wants_strike():
			_since_strike = 0.0
	if is_dodging():
		# The last tick of a dodge covers only what is left of it.
		var share := minf((numbers.dodge_time - _since_dodge) / delta, 1.0)
		return _heading * numbers.dodge_distance / numbers.dodge_time * share
	return steering * numbers.speed if is_free() else Vector2.ZERO


## Hits each boss among the results of a shape query, once.
func strike(touched: Array[Dictionary], from: Variant) -> void:
	var bosses: Array[Node] = []
	for result in touched:
		if (result.collider is Boss or result.collider is Boss3D) and not result.collider in bosses:
			bosses.append(result.collider)
	for boss in bosses:
		var damage: float = numbers.attack_damage
		boss.apply_hit(damage if damage > 0.0 else boss.max_health / STRIKES_TO_WIN, from)


func receive_hit(hit: BosskitHit) -> int:
	if is_dodging():
		return BosskitHit.DODGED
	if _health <= 0.0 or _since_hurt < numbers.mercy_time:
		return BosskitHit.IGNORED
	_since_hurt = 0.0
	_health -= hit.damage
	return BosskitHit.LANDED


func is_free() -> bool:
	return _health > 0.0 and not is_dodging() and _since_strike >= numbers.attack_time


func is_dodging() -> bool:
	return _since_dodge < numbers.dodge_time


## From 1 as a strike begins to 0 as it ends.
func get_flash() -> float:
	return maxf(1.0 - _since_strike / numbers.attack_time, 0.0)


## The line at the bottom of the screen.
func get_caption(can_jump: bool) -> String:
	if _health <= 0.0:
		return "Defeated     R: again"
	var health := "Health: %s     " % String.num(_health, 2).trim_suffix(".0")
	return (health if is_finite(_health) else "") + Keys.get_help(can_jump)


func _can_dodge() -> bool:
	return numbers.dodge_time > 0.0 and _since_dodge >= numbers.dodge_time + numbers.dodge_cooldown
