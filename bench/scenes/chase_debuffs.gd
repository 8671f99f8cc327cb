extends "chase_rocks.gd"
## The chasers among rocks, while the game writes each one's `speed_multiplier` on every tick, and
## gives each a damage number as a child once a second.

const TICKS_PER_NUMBER := 60
const NUMBER_SECONDS := 0.5

var _tick := 0


func _physics_process(_delta: float) -> void:
	_tick += 1
	for index: int in _fighters.size():
		var fighter := _fighters[index]
		fighter.set(&"speed_multiplier", 0.7 + 0.2 * sin(_tick * 0.1 + floorf(_cell(index).y)))
		if (_tick + index) % TICKS_PER_NUMBER == 0:
			var number := Label.new()
			number.text = "3"
			fighter.add_child(number)
			get_tree().create_timer(NUMBER_SECONDS).timeout.connect(number.queue_free)
