extends DemoGalleryRoom
## Top-down bosses that are built from resources alone. None of them has a script.

const HUNTER := preload("res://demo/player/hunter.tscn")
const HUNTER_HEALTH := 60
const HUNTER_START := Vector2(0, 200)
const BOSS_START := Vector2(0, -150)

@onready var _camera: Camera2D = $Camera


func _add_fighters() -> void:
	var player: DemoHunter = HUNTER.instantiate()
	player.max_health = HUNTER_HEALTH
	player.position = HUNTER_START
	add_child(player)
	hunter = player
	var enemy: Boss = boss
	enemy.position = BOSS_START
	enemy.phase_changed.connect(_show_phase)
	add_child(enemy)


func _shake(tween: Tween) -> void:
	tween.tween_property(_camera, ^"offset:y", 0.0, 0.5).from(12.0)
