class_name PlainShot
extends Area2D
## A bullet as one would write it by hand: an area with a sprite, which moves itself.

const RADIUS := 4.0

static var _shape := CircleShape2D.new()
static var _texture := PlaceholderTexture2D.new()

var _velocity: Vector2


func _init(velocity: Vector2) -> void:
	_velocity = velocity
	collision_layer = 0
	collision_mask = BenchScene.WALL_LAYER | BenchScene.PLAYER_LAYER
	var circle := CollisionShape2D.new()
	if _shape.radius != RADIUS:
		_shape.radius = RADIUS
	circle.shape = _shape
	add_child(circle)
	var sprite := Sprite2D.new()
	sprite.texture = _texture
	add_child(sprite)
	body_entered.connect(_on_body_entered)


func _physics_process(delta: float) -> void:
	position += _velocity * delta


func _on_body_entered(body: Node2D) -> void:
	if body.has_method(&"take_damage"):
		body.call(&"take_damage", 1.0)
	queue_free()
