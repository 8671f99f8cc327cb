class_name DemoHunter3D
extends CharacterBody3D
## The hunter in 3D. Its blade is an area in the group `weapons`, as it is top-down.

signal health_changed(health: int)
signal died

const PIXELS_PER_METRE := 32.0

@export var max_health := 6
## If on, hits still land but take no health.
@export var is_immortal := false

var moves := DemoMoves.new()

@onready var health := max_health
@onready var _pivot: Node3D = $Pivot
@onready var _body: Node3D = $Pivot/Body
@onready var _ice: Node3D = $Pivot/Ice
@onready var _blade: Area3D = $Pivot/Blade
@onready var _edge: CollisionShape3D = $Pivot/Blade/Edge
@onready var _arm: Node3D = $Pivot/Body/Arm


func _physics_process(delta: float) -> void:
	moves.advance(delta, health > 0)
	var ground_velocity := moves.velocity / PIXELS_PER_METRE
	velocity = Vector3(ground_velocity.x, velocity.y, ground_velocity.y) + get_gravity() * delta
	move_and_slide()
	_edge.disabled = moves.get_swing() >= 1.0
	_pivot.rotation.y = atan2(moves.facing.x, moves.facing.y)
	_arm.rotation.y = lerpf(1.3, -0.9, minf(moves.get_swing(), 1.0))
	_body.rotation.x = moves.get_roll_angle() if health > 0 else -PI / 2.0
	_body.visible = health == 0 or not moves.is_blinking()
	_ice.visible = moves.is_rooted()


func receive_hit(hit: BosskitHit) -> int:
	var push := Vector2(hit.knockback.x, hit.knockback.z) * PIXELS_PER_METRE
	var outcome := moves.receive(hit, push) if health > 0 else BosskitHit.IGNORED
	if outcome == BosskitHit.LANDED:
		health = health if is_immortal else maxi(health - ceili(hit.damage), 0)
		health_changed.emit(health)
		if health == 0:
			remove_from_group(&"player")
			died.emit()
	return outcome


func set_strike_damage(damage: float) -> void:
	_blade.set_meta(&"damage", damage)
