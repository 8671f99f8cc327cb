class_name DemoHunter
extends CharacterBody2D
## An ordinary top-down character. Its blade is an area in the group `weapons`, whose shape is on
## while it swings; the enemies' hurtboxes do the rest.

signal health_changed(health: int)
signal died

const FROZEN := Color(0.6, 1.2, 1.8)

@export var max_health := 6
## If on, hits still land but take no health.
@export var is_immortal := false

var moves := DemoMoves.new()

@onready var health := max_health
@onready var _body: Node2D = $Body
@onready var _blade: Area2D = $Blade
@onready var _edge: CollisionShape2D = $Blade/Edge
@onready var _slash: Sprite2D = $Blade/Slash
@onready var _sword: Sprite2D = $Blade/Sword


func _physics_process(delta: float) -> void:
	moves.advance(delta, health > 0)
	velocity = moves.velocity
	move_and_slide()
	_edge.disabled = moves.get_swing() >= 1.0
	_show()


func receive_hit(hit: BosskitHit) -> int:
	var outcome := moves.receive(hit, hit.knockback) if health > 0 else BosskitHit.IGNORED
	if outcome == BosskitHit.LANDED:
		health = health if is_immortal else maxi(health - ceili(hit.damage), 0)
		health_changed.emit(health)
		if health == 0:
			remove_from_group(&"player")
			died.emit()
	return outcome


func set_strike_damage(damage: float) -> void:
	_blade.set_meta(&"damage", damage)


func _show() -> void:
	_blade.rotation = moves.facing.angle()
	_blade.visible = health > 0
	_slash.modulate.a = clampf(2.0 - moves.get_swing(), 0.0, 1.0)
	_sword.rotation = lerpf(-1.3, 0.9, minf(moves.get_swing(), 1.0))
	if moves.facing.x:
		_body.scale.x = signf(moves.facing.x)
	_body.rotation = (moves.get_roll_angle() if health > 0 else -PI / 2.0) * _body.scale.x
	_body.modulate = FROZEN if moves.is_rooted() else Color.WHITE
	_body.modulate.a = 0.45 if health > 0 and moves.is_blinking() else 1.0
