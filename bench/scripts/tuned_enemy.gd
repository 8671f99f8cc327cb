class_name TunedEnemy
extends PlainEnemy
## The same with Bosskit's shortcuts: out of aggro it stops ticking. One loop then looks out for a
## sixth of the sleepers in each frame, and tests a third of the floors.

const LOOK_PERIOD := 6
const REST_PERIOD := 3

## An enemy's slot is null while it is awake.
static var _sleepers: Array[TunedEnemy] = []

var _slot := _sleepers.size()


func _init() -> void:
	_sleepers.append(null)


func _enter_tree() -> void:
	if _slot == 0:
		get_tree().physics_frame.connect(_tend_sleepers)


func _physics_process(delta: float) -> void:
	super(delta)
	if not _is_chasing and (is_on_floor() or not _falls):
		_sleepers[_slot] = self
		set_physics_process(false)


func _tend_sleepers() -> void:
	var frame := Engine.get_physics_frames()
	var prowler := _player.global_position
	for slot: int in range(frame % LOOK_PERIOD, _sleepers.size(), LOOK_PERIOD):
		var sleeper := _sleepers[slot]
		if sleeper and sleeper.global_position.distance_to(prowler) <= sleeper.aggro_radius:
			sleeper.wake()
	if _falls:
		for slot: int in range(frame % REST_PERIOD, _sleepers.size(), REST_PERIOD):
			if _sleepers[slot]:
				_sleepers[slot].check_floor()


func wake() -> void:
	_sleepers[_slot] = null
	set_physics_process(true)


func check_floor() -> void:
	if not test_move(global_transform, TunedBoss.FLOOR_PROBE):
		wake()
