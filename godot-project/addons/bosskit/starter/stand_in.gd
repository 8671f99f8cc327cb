extends CharacterBody2D
## A player for trying a boss out. It cannot die.

const Keys := preload("keys.gd")
const JUMP_SPEED := 560.0
const GRAVITY := 1400.0

var _keys := Keys.new()

@onready var _arena: BosskitArena = get_parent()
@onready var _art: Polygon2D = $Art


func _physics_process(delta: float) -> void:
	if motion_mode == MOTION_MODE_FLOATING:
		velocity = _keys.step(delta, _keys.arrows())
	else:
		var jumps := is_on_floor() and Input.is_action_pressed(&"ui_up")
		velocity.x = _keys.step(delta, Vector2(signf(_keys.arrows().x), 0.0)).x
		velocity.y = -JUMP_SPEED if jumps else velocity.y + GRAVITY * delta
	_keys.try_strike(self, 1.0)
	move_and_slide()
	position = position.clamp(_arena.bounds.position, _arena.bounds.end)
	_art.self_modulate.a = 0.4 if _keys.is_dodging() else 1.0
	queue_redraw()


func _draw() -> void:
	draw_circle(
		Vector2.ZERO, Keys.STRIKE_REACH * 0.7, Color(Color.WHITE, _keys.get_flash()), false, 3.0
	)


func receive_hit(_hit: BosskitHit) -> int:
	if _keys.is_dodging():
		return BosskitHit.DODGED
	create_tween().tween_property(_art, ^"modulate", Color.WHITE, 0.5).from(Color(3.0, 0.2, 0.2))
	return BosskitHit.LANDED
