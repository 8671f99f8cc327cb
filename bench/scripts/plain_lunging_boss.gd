class_name PlainLungingBoss
extends PlainBoss
## The same boss, which lunges as it strikes and steps back as it recovers.

const LUNGE := 24.0


func _attack_velocity() -> float:
	var way := float(_state == State.ACTIVE) - float(_state == State.RECOVER)
	return _facing * way * LUNGE / DURATIONS[_state]
