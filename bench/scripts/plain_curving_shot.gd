class_name PlainCurvingShot
extends PlainShot
## An area that curves and speeds up.

var _speed := BenchBulletHell.SPEED
var _age := 0.0


func _init(from: Vector2, angle: float, texture: Texture2D) -> void:
	super(Vector2.ZERO)
	position = from
	rotation = angle
	(get_child(1) as Sprite2D).texture = texture


func _physics_process(delta: float) -> void:
	_age += delta
	_speed += BenchBulletHell.ACCELERATION * delta
	var place := transform.rotated_local(deg_to_rad(BenchBulletHell.TURN_RATE) * delta)
	transform = place.translated(place.x * _speed * delta)
	if _age > BenchBulletHell.LIFE:
		queue_free()
