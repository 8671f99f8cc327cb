class_name PlainEnemy
extends CharacterBody2D
## An enemy as one would write it by hand. Top-down, it does not slide while it stands.
##
## No scene lets it reach the player, so it has no swing.

const GRAVITY := 1200.0
const SPEED := 120.0
const ATTACK_RANGE := 48.0
const AGGRO_SLACK := 1.15

@export var target_path: NodePath
@export var aggro_radius := 220.0
@export var line_of_sight := false
@export var speed_multiplier := 1.0

var _is_chasing := false
var _is_walking := false
var _last_seen := Vector2.ZERO
var _ray: PhysicsRayQueryParameters2D

@onready var _player: Node2D = (
	get_node(target_path) if target_path else get_tree().get_first_node_in_group(&"player")
)
@onready var _rig: Node2D = $Rig
@onready var _play := BenchRig.play_method(_rig)
@onready var _falls := motion_mode == MOTION_MODE_GROUNDED


func _ready() -> void:
	_play.call(&"idle")
	if line_of_sight:
		_ray = PhysicsRayQueryParameters2D.create(Vector2.ZERO, Vector2.ZERO, BenchScene.WALL_LAYER)


func _physics_process(delta: float) -> void:
	if not is_instance_valid(_player):
		return
	var here := global_position
	_look(here, _player.global_position)
	var offset := _last_seen - here
	var walks := _is_chasing and offset.length() > ATTACK_RANGE
	if walks != _is_walking:
		_is_walking = walks
		_play.call(&"walk" if walks else &"idle")
	if walks and offset.x * _rig.scale.x < 0.0:
		_rig.scale.x = -_rig.scale.x
	if _falls:
		var pace := signf(offset.x) * SPEED * speed_multiplier if walks else 0.0
		velocity = Vector2(pace, velocity.y + GRAVITY * delta)
		move_and_slide()
	elif walks:
		velocity = _steer(here, offset.normalized() * SPEED * speed_multiplier)
		move_and_slide()


## If the player goes behind a wall, the enemy walks on to where it last saw the player.
func _look(here: Vector2, there: Vector2) -> void:
	if here.distance_to(there) > (aggro_radius * AGGRO_SLACK if _is_chasing else aggro_radius):
		_is_chasing = false
	elif not line_of_sight or _is_clear(here, there):
		_is_chasing = true
		_last_seen = there


func _is_clear(here: Vector2, there: Vector2) -> bool:
	_ray.from = here
	_ray.to = there
	return get_world_2d().direct_space_state.intersect_ray(_ray).is_empty()


func _steer(_here: Vector2, walk: Vector2) -> Vector2:
	return walk
