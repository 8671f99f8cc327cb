extends DemoGalleryRoom
## Bosses that are built from resources alone. None of them has a script.

const HUNTER := preload("res://demo/space/hunter_3d.tscn")
const HUNTER_HEALTH := 250
const STRIKE_DAMAGE := 6.0
const ENEMY_LAYER := 3
## Metres: how far from the middle each fighter starts, and the camera's least distance.
const START_DISTANCE := 4.0
const NEAREST := 12.0
const WIDENING := 0.7
const CAMERA_SPEED := 3.0

@onready var _camera: Camera3D = $Camera


func _physics_process(delta: float) -> void:
	var from := (boss as Node3D).position
	var to := (hunter as Node3D).position
	var middle := from.lerp(to, 0.5) + Vector3.UP
	var goal := middle + _camera.basis.z * (NEAREST + WIDENING * from.distance_to(to))
	_camera.position = _camera.position.lerp(goal, minf(CAMERA_SPEED * delta, 1.0))


func _add_fighters() -> void:
	var player: DemoHunter3D = HUNTER.instantiate()
	player.max_health = HUNTER_HEALTH
	player.position.x = -START_DISTANCE
	player.set_collision_mask_value(ENEMY_LAYER, true)
	add_child(player)
	player.set_strike_damage(STRIKE_DAMAGE)
	hunter = player
	var enemy: Boss3D = boss
	enemy.position.x = START_DISTANCE
	enemy.rotation.y = -PI / 2.0
	add_child(enemy)
	_title.text = "The " + enemy.name.capitalize()


func _shake(tween: Tween) -> void:
	tween.tween_property(_camera, ^"v_offset", 0.0, 0.5).from(0.3)
