extends CharacterBody3D
## A player for trying a 3D boss out.

const Keys := preload("keys.gd")
const Moves := preload("moves.gd")
const PIXELS_PER_METRE := 32.0

var _moves := Moves.new("3d")
## The scale at which the art is as large as the body.
var _art_scale := Vector3.ONE

@onready var _arena: BosskitArena3D = get_parent()
@onready var _body: CollisionShape3D = $Shape
@onready var _art: MeshInstance3D = $Art
@onready var _caption: Label = $"../Hud/Keys"
@onready var _material: StandardMaterial3D = _art.get_active_material(0)
@onready var _color := _material.albedo_color


func _ready() -> void:
	_moves.struck.connect(_strike)
	_resize(_moves.numbers.radius / PIXELS_PER_METRE, _moves.numbers.height / PIXELS_PER_METRE)


func _physics_process(delta: float) -> void:
	var ground_velocity := _moves.step(delta, Keys.get_steering())
	var jumps := Keys.wants_jump() and is_on_floor() and _moves.is_free()
	var rise: float = (
		_moves.jump_speed
		if jumps
		else velocity.y * PIXELS_PER_METRE - _moves.numbers.gravity * delta
	)
	velocity = Vector3(ground_velocity.x, rise, ground_velocity.y) / PIXELS_PER_METRE
	move_and_slide()
	position.x = clampf(position.x, _arena.bounds.position.x, _arena.bounds.end.x)
	position.z = clampf(position.z, _arena.bounds.position.z, _arena.bounds.end.z)
	var width := 1.0 + _moves.get_flash()
	_art.scale = _art_scale * Vector3(width, 0.5 if _moves.is_dodging() else 1.0, width)
	_caption.text = _moves.get_caption(true)


func _input(event: InputEvent) -> void:
	if Keys.is_restart(event):
		get_tree().reload_current_scene()


func receive_hit(hit: BosskitHit) -> int:
	var outcome := _moves.receive_hit(hit)
	if outcome == BosskitHit.LANDED:
		create_tween().tween_property(_material, ^"albedo_color", _color, 0.5).from(Color.RED)
	return outcome


## Resizes the body and its art. A capsule is at least as tall as it is wide.
func _resize(radius: float, height: float) -> void:
	var capsule := CapsuleShape3D.new()
	capsule.height = height
	capsule.radius = radius
	_body.shape = capsule
	_body.position.y = capsule.height / 2.0
	_art.position = _body.position
	_art_scale = Vector3(radius * 2.0, capsule.height, radius * 2.0) / _art.get_aabb().size


func _strike() -> void:
	var reach := SphereShape3D.new()
	# Jolt refuses a sphere of no size.
	reach.radius = maxf(_moves.numbers.attack_reach, 1.0) / PIXELS_PER_METRE
	var query := PhysicsShapeQueryParameters3D.new()
	query.shape = reach
	query.transform = _body.global_transform
	var touched := get_world_3d().direct_space_state.intersect_shape(query, Moves.MAX_BODIES)
	_moves.strike(touched, global_position)
