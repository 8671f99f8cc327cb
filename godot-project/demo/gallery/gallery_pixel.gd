extends DemoGalleryRoom
## Side-view bosses in a tile level of 320 by 180 pixels. None of them has a script.

const LEVEL := preload("res://demo/gallery/pixel_level.tscn")
const PLAYER := preload("res://demo/player/pixel_player.tscn")
const BOSS_START := Vector2(240, 152)

var level: Node2D

@onready var _camera: Camera2D = $Screen/Viewport/Camera


func _add_fighters() -> void:
	if level:
		level.free()
	level = LEVEL.instantiate()
	hunter = PLAYER.instantiate()
	var enemy: Boss = boss
	enemy.position = BOSS_START
	enemy.phase_changed.connect(_show_phase)
	for node: Node in [level, hunter, enemy]:
		_camera.get_parent().add_child(node)


func _shake(tween: Tween) -> void:
	tween.tween_property(_camera, ^"offset:y", 0.0, 0.4).from(3.0)
