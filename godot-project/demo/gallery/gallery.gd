extends DemoGalleryRoom
## Bosses that are built from resources alone. None of them has a script.

const HUNTER := preload("res://demo/space/hunter_3d.tscn")
const HUNTER_HEALTH := 250
const STRIKE_DAMAGE := 6.0
const ENEMY_LAYER := 3
const FLASKS := 3
const FLASK_HEALTH := 60
## The least metres above the floor at which a boss is in the air.
const FLASH_HEIGHT := 1.0
## Metres: how far from the middle each fighter starts, and the camera's least distance.
const START_DISTANCE := 4.0
const NEAREST := 12.0
const WIDENING := 0.7
const CAMERA_SPEED := 3.0

var _flasks := FLASKS

@onready var _camera: Camera3D = $Camera


func _physics_process(delta: float) -> void:
	var from := (boss as Node3D).position
	var to := (hunter as Node3D).position
	var middle := from.lerp(to, 0.5) + Vector3.UP
	var goal := middle + _camera.basis.z * (NEAREST + WIDENING * from.distance_to(to))
	_camera.position = _camera.position.lerp(goal, minf(CAMERA_SPEED * delta, 1.0))


## Flashes a boss that is in the air, and otherwise heals the hunter.
func use_item() -> void:
	var player: DemoHunter3D = hunter
	if (boss as Node3D).position.y > FLASH_HEIGHT:
		_hit_boss(0.0, "flash")
	elif _flasks > 0:
		_flasks -= 1
		player.health = mini(player.health + FLASK_HEALTH, HUNTER_HEALTH)
		player.health_changed.emit(player.health)
		_tell_boss(&"healing")


func _add_fighters() -> void:
	_flasks = FLASKS
	var player: DemoHunter3D = HUNTER.instantiate()
	player.max_health = HUNTER_HEALTH
	player.position.x = -START_DISTANCE
	player.set_collision_mask_value(ENEMY_LAYER, true)
	add_child(player)
	player.set_strike_damage(boss.get_meta(&"strike_damage", STRIKE_DAMAGE))
	player.get_node(^"Pivot/Blade").set_meta(&"tags", ["cut"])
	hunter = player
	var enemy: Boss3D = boss
	enemy.position.x = START_DISTANCE
	enemy.rotation.y = -PI / 2.0
	add_child(enemy)


func _shake(tween: Tween) -> void:
	tween.tween_property(_camera, ^"v_offset", 0.0, 0.5).from(0.3)
