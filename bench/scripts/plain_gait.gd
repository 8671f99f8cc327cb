class_name PlainGait
extends PlainEnemy
## What the scripts in `gaits/` share. Each is one way of moving, as one would write it by hand.

const PAUSE_TIME := 0.5

var _pause := 0.0


func _physics_process(delta: float) -> void:
	if is_instance_valid(_player):
		_look(global_position, _player.global_position)
		_pause -= delta
		_move(delta)


func _move(_delta: float) -> void:
	pass


func _show(walks: bool, facing: float) -> void:
	if walks != _is_walking:
		_is_walking = walks
		_play.call(&"walk" if walks else &"idle")
	if facing * _rig.scale.x < 0.0:
		_rig.scale.x = -_rig.scale.x


## Whether there is a floor within `depth` below the point that is `ahead` of the enemy.
func _has_floor(ahead: float, depth: float) -> bool:
	if not _ray:
		_ray = PhysicsRayQueryParameters2D.create(Vector2.ZERO, Vector2.ZERO, BenchScene.WALL_LAYER)
	var from := global_position + Vector2(ahead, 0.0)
	return not _is_clear(from, from + Vector2(0.0, depth))
