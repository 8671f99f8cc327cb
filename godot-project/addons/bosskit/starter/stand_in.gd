extends CharacterBody2D
## A player for trying a boss out, in side view or top-down. Its moves follow its node's scale.

const Keys := preload("keys.gd")
const Moves := preload("moves.gd")

@onready var _arena: BosskitArena = get_parent()
@onready var _art: Polygon2D = $Art
@onready var _caption: Label = $"../Hud/Keys"
@onready var _can_jump := motion_mode == MOTION_MODE_GROUNDED
@onready var _moves := Moves.new("side" if _can_jump else "top_down")


func _ready() -> void:
	_moves.struck.connect(_strike)
	_resize(_moves.numbers.radius, _moves.numbers.height)


func _physics_process(delta: float) -> void:
	var steering := Keys.get_steering()
	velocity /= scale
	if _can_jump:
		velocity.x = _moves.step(delta, Vector2(signf(steering.x), 0.0)).x
		var jumps := (Keys.wants_jump() or steering.y < 0.0) and is_on_floor() and _moves.is_free()
		velocity.y = -_moves.jump_speed if jumps else velocity.y + _moves.numbers.gravity * delta
	else:
		velocity = _moves.step(delta, steering)
	velocity *= scale
	move_and_slide()
	position = position.clamp(_arena.bounds.position, _arena.bounds.end)
	_art.self_modulate.a = 0.4 if _moves.is_dodging() else 1.0
	_caption.text = _moves.get_caption(_can_jump)
	queue_redraw()


func _draw() -> void:
	var color := Color(Color.WHITE, _moves.get_flash())
	draw_circle(Vector2.ZERO, _moves.numbers.attack_reach, color, false, 3.0)


func receive_hit(hit: BosskitHit) -> int:
	var outcome := _moves.receive_hit(hit)
	if outcome == BosskitHit.LANDED:
		var flash := create_tween().tween_property(_art, ^"modulate", Color.WHITE, 0.5)
		flash.from(Color(3.0, 0.2, 0.2))
	return outcome


## Resizes the body and its art. In side view, the feet stay on the floor.
func _resize(radius: float, height: float) -> void:
	var body: CollisionShape2D = $Shape
	var drawn := body.shape.get_rect().size
	body.shape = body.shape.duplicate()
	if _can_jump:
		(body.shape as RectangleShape2D).size = Vector2(radius * 2.0, height)
		position.y -= (height - drawn.y) / 2.0 * scale.y
	else:
		(body.shape as CircleShape2D).radius = radius
	_art.scale = body.shape.get_rect().size / drawn


func _strike() -> void:
	var reach := CircleShape2D.new()
	reach.radius = _moves.numbers.attack_reach
	var query := PhysicsShapeQueryParameters2D.new()
	query.shape = reach
	query.transform = global_transform
	var touched := get_world_2d().direct_space_state.intersect_shape(query, Moves.MAX_BODIES)
	_moves.strike(touched, global_position)
