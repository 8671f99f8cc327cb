class_name TunedShots
extends MultiMeshInstance2D
## Bullets with Bosskit's shortcuts: no node for each, one batch to draw, a box test against the
## player, and a look ahead for walls now and then.

const LOOK_PERIOD := 22
const CAPACITY := 8192

var _player: BenchPlayer
var _positions: PackedVector2Array = []
var _velocities: PackedVector2Array = []
## Seconds until each meets a wall.
var _lives: PackedFloat32Array = []
var _ray := PhysicsRayQueryParameters2D.new()


func _init(player: BenchPlayer) -> void:
	_player = player
	_ray.collision_mask = BenchCrowd.WORLD_LAYER
	multimesh = MultiMesh.new()
	multimesh.mesh = QuadMesh.new()
	multimesh.instance_count = CAPACITY


func _physics_process(delta: float) -> void:
	var target := BenchBarrage.PLAYER.grow(BenchBarrage.RADIUS)
	var space := get_world_2d().direct_space_state
	var frame := Engine.get_physics_frames()
	for index: int in range(_positions.size() - 1, -1, -1):
		var at := _positions[index] + _velocities[index] * delta
		_positions[index] = at
		_lives[index] -= delta
		if (index + frame) % LOOK_PERIOD == 0:
			_ray.from = at
			_ray.to = at + _velocities[index] * delta * LOOK_PERIOD * 2.0
			var wall := space.intersect_ray(_ray)
			if wall:
				_lives[index] = at.distance_to(wall.position) / BenchBarrage.SPEED
		var has_hit := target.has_point(at)
		if has_hit:
			_player.take_damage(1.0)
		if has_hit or _lives[index] <= 0.0:
			_positions.remove_at(index)
			_velocities.remove_at(index)
			_lives.remove_at(index)
		else:
			multimesh.set_instance_transform_2d(index, Transform2D(0.0, at))
	multimesh.visible_instance_count = _positions.size()


func fire(velocity: Vector2) -> void:
	_positions.append(Vector2.ZERO)
	_velocities.append(velocity)
	_lives.append(INF)


func count() -> int:
	return _positions.size()
