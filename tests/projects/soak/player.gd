extends Node
## Wanders, swings its weapon, and answers hits in every way.

signal struck(attacker: Node)

var goal: Variant


func _physics_process(_delta):
	if goal != null:
		set("position", get("position").lerp(goal, 0.01))
	if randf() < 0.02:
		$Weapon.get_child(0).set_deferred("disabled", randf() < 0.7)


func receive_hit(hit):
	struck.emit(hit.source)
	return [BosskitHit.LANDED, BosskitHit.DODGED, BosskitHit.PARRIED].pick_random()
