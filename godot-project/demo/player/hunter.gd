class_name DemoHunter
extends CharacterBody2D
## An ordinary top-down character. Its blade is an area in the group `weapons`, whose shape is on
## while it swings; the enemies' hurtboxes do the rest.

signal health_changed(health: int)
signal died

const RUN_SPEED := 230.0
const DODGE_SPEED := 560.0
const DODGE_TIME := 0.22
## Seconds from the start of a dodge or a swing until the next.
const DODGE_PERIOD := 0.55
const SWING_PERIOD := 0.3
const SWING_TIME := 0.1
const REEL_TIME := 0.18
## Seconds of safety after being hit.
const MERCY_TIME := 0.9
const FROZEN := Color(0.6, 1.2, 1.8)

@export var max_health := 6
## Hits land, and take no health.
@export var is_immortal := false

var facing := Vector2.RIGHT

# Seconds since each began.
var _dodged := INF
var _swung := INF
var _hurt := INF
## Seconds for which the last hit freezes.
var _freeze := 0.0
var _grip: BosskitHit

@onready var health := max_health
@onready var _body: Node2D = $Body
@onready var _blade: Area2D = $Blade
@onready var _edge: CollisionShape2D = $Blade/Edge
@onready var _slash: Sprite2D = $Blade/Slash
@onready var _sword: Sprite2D = $Blade/Sword


func _physics_process(delta: float) -> void:
	_dodged += delta
	_swung += delta
	_hurt += delta
	if _dodged >= DODGE_TIME and _hurt >= REEL_TIME:
		velocity = Vector2.ZERO
		if health > 0:
			_take_input()
	move_and_slide()
	_edge.disabled = _swung >= SWING_TIME
	_show()


func receive_hit(hit: BosskitHit) -> int:
	if _dodged < DODGE_TIME:
		return BosskitHit.DODGED
	# A hold deals its damage in parts, which come too fast for mercy.
	if health == 0 or (_hurt < MERCY_TIME and not _is_from_grip(hit)):
		return BosskitHit.IGNORED
	if not is_immortal:
		health = maxi(health - ceili(hit.damage), 0)
	_freeze = hit.freeze
	_grip = hit if hit.hold > 0.0 else null
	velocity = hit.knockback / REEL_TIME
	_hurt = 0.0
	health_changed.emit(health)
	if health == 0:
		remove_from_group(&"player")
		died.emit()
	return BosskitHit.LANDED


func set_strike_damage(damage: float) -> void:
	_blade.set_meta(&"damage", damage)


## Frozen or held, it can still turn and strike.
func is_rooted() -> bool:
	return _hurt < _freeze or (_grip != null and _grip.is_holding())


func _is_from_grip(hit: BosskitHit) -> bool:
	return _grip != null and _grip.attack == hit.attack


func _take_input() -> void:
	var direction := Input.get_vector(&"move_left", &"move_right", &"move_up", &"move_down")
	velocity = Vector2.ZERO if is_rooted() else direction * RUN_SPEED
	if direction and _swung >= SWING_TIME:
		facing = direction.normalized()
	if Input.is_action_just_pressed(&"dodge") and _dodged >= DODGE_PERIOD and not is_rooted():
		velocity = facing * DODGE_SPEED
		_dodged = 0.0
	elif Input.is_action_pressed(&"strike") and _swung >= SWING_PERIOD:
		_swung = 0.0


func _show() -> void:
	var swing := minf(_swung / SWING_TIME, 1.0)
	_blade.rotation = facing.angle()
	_blade.visible = health > 0
	_slash.modulate.a = clampf(2.0 - _swung / SWING_TIME, 0.0, 1.0)
	_sword.rotation = lerpf(-1.3, 0.9, swing)
	if facing.x:
		_body.scale.x = signf(facing.x)
	var tumble := minf(_dodged / DODGE_TIME, 1.0) * TAU if health > 0 else -PI / 2.0
	_body.rotation = tumble * _body.scale.x
	var is_blinking := health > 0 and _hurt < MERCY_TIME and fmod(_hurt, 0.16) < 0.08
	_body.modulate = FROZEN if is_rooted() else Color.WHITE
	_body.modulate.a = 0.45 if is_blinking else 1.0
