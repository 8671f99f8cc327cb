extends CharacterBody3D
## A player for trying a 3D boss out. It cannot die.

const Keys := preload("keys.gd")
const PIXELS_PER_METRE := 32.0

var _keys := Keys.new()

@onready var _arena: BosskitArena3D = get_parent()
@onready var _art: MeshInstance3D = $Art
@onready var _cloak: StandardMaterial3D = _art.get_active_material(0)
@onready var _color := _cloak.albedo_color


func _physics_process(delta: float) -> void:
	var pace := _keys.step(delta, _keys.arrows()) / PIXELS_PER_METRE
	velocity = Vector3(pace.x, velocity.y, pace.y) + get_gravity() * delta
	_keys.try_strike(self, PIXELS_PER_METRE)
	move_and_slide()
	position.x = clampf(position.x, _arena.bounds.position.x, _arena.bounds.end.x)
	position.z = clampf(position.z, _arena.bounds.position.z, _arena.bounds.end.z)
	var girth := 1.0 + _keys.get_flash()
	_art.scale = Vector3(girth, 0.5 if _keys.is_dodging() else 1.0, girth)


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_pressed() and (event as InputEventKey).keycode == KEY_R:
		get_tree().reload_current_scene()


func receive_hit(_hit: BosskitHit) -> int:
	if _keys.is_dodging():
		return BosskitHit.DODGED
	create_tween().tween_property(_cloak, ^"albedo_color", _color, 0.5).from(Color.RED)
	return BosskitHit.LANDED
