extends DemoPlayer
## The player of a level with pits. Its sword strikes hurtboxes, and has a tag.

## It has swung its sword, whether or not that hit.
signal struck

## Below this line it has fallen into a pit.
const BOTTOM := 200.0

var strike_damage := 1.0

@onready var _start := position


func _physics_process(delta: float) -> void:
	super(delta)
	if position.y > BOTTOM and action != Action.DEAD:
		position = _start
		reset_physics_interpolation()
		var fall := BosskitHit.new()
		fall.damage = 1.0
		receive_hit(fall)


func _land_blow() -> void:
	var hit := BosskitHit.new()
	struck.emit()
	hit.damage = strike_damage
	hit.position = global_position
	hit.tags = ["sword"]
	for hurtbox: Area2D in _reach.get_overlapping_areas():
		hurtbox.call(&"receive_hit", hit)
