extends PlainGait

const RADIUS := 96.0

@export var random_seed := 0

var _random := RandomNumberGenerator.new()

@onready var _home := global_position
@onready var _goal := global_position


func _ready() -> void:
	super()
	_random.seed = random_seed
	_pick_goal()


func _move(delta: float) -> void:
	var offset := _goal - global_position
	if _pause <= 0.0 and (offset.length() < 1.0 or is_on_wall()):
		_pause = PAUSE_TIME
		_pick_goal()
	_show(_pause <= 0.0, offset.x)
	if _is_walking:
		velocity = (offset / delta).limit_length(SPEED)
		move_and_slide()


func _pick_goal() -> void:
	_goal = _home + Vector2.from_angle(_random.randf() * TAU) * RADIUS * sqrt(_random.randf())
