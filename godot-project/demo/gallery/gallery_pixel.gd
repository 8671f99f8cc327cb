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
	hunter.set(&"strike_damage", boss.get_meta(&"strike_damage", 1.0))
	hunter.connect(&"struck", _tell_boss.bind(&"shot"))
	if fight is Boss:
		(fight as Boss).position = BOSS_START
	for node: Node in [level, hunter, fight]:
		_camera.get_parent().add_child(node)


func _shake(tween: Tween) -> void:
	tween.tween_property(_camera, ^"offset:y", 0.0, 0.4).from(3.0)
