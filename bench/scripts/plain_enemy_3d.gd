class_name PlainEnemy3D
extends CharacterBody3D
## A 3D enemy as one would write it by hand. It does not look out for ledges.

const GRAVITY := 37.5
const SPEED := 3.75
const ATTACK_RANGE := 1.5

@export var aggro_radius := 7.0

var _is_walking := false

@onready var _player: Node3D = get_tree().get_first_node_in_group(&"player")
@onready var _animator: AnimationPlayer = $Rig/AnimationPlayer


func _ready() -> void:
	_animator.play(&"idle")


func _physics_process(delta: float) -> void:
	if not is_instance_valid(_player):
		return
	var offset := (_player.global_position - global_position) * Vector3(1, 0, 1)
	var walks := offset.length() > ATTACK_RANGE and offset.length() < aggro_radius
	if walks != _is_walking:
		_is_walking = walks
		_animator.play(&"walk" if walks else &"idle")
	var fall := Vector3.UP * (velocity.y - GRAVITY * delta)
	velocity = fall + offset.normalized() * SPEED if walks else fall
	if walks:
		rotation.y = atan2(offset.x, offset.z)
	move_and_slide()
