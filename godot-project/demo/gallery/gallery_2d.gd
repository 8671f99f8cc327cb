extends DemoGalleryRoom
## Top-down bosses that are built from resources alone. None of them has a script.

const HUNTER := preload("res://demo/player/hunter.tscn")
const BOMB := preload("res://demo/gallery/bomb.tscn")
const HUNTER_HEALTH := 60
const HUNTER_START := Vector2(0, 200)
const BOSS_START := Vector2(0, -150)

@onready var _camera: Camera2D = $Camera


## Drops a bomb at the hunter's feet, unless the last one has yet to go off.
func use_item() -> void:
	if not has_node(^"Bomb"):
		var bomb: Node2D = BOMB.instantiate()
		bomb.position = (hunter as Node2D).position
		add_child(bomb)


func _add_fighters() -> void:
	var player: DemoHunter = HUNTER.instantiate()
	player.max_health = HUNTER_HEALTH
	player.position = HUNTER_START
	add_child(player)
	hunter = player
	player.get_node(^"Blade").set_meta(&"tags", ["hammer"])
	if fight is Boss:
		(fight as Boss).position = BOSS_START
	add_child(fight)


func _shake(tween: Tween) -> void:
	tween.tween_property(_camera, ^"offset:y", 0.0, 0.5).from(12.0)
