extends "bosses.gd"
## The same bosses with an attack made of effects: a lunge with a live blade, and a step back.


func _attack() -> AttackDef:
	var lunge := BosskitMove.new()
	var blade := BosskitStrike.new()
	var step_back := BosskitMove.new()
	lunge.distance = PlainLungingBoss.LUNGE
	lunge.beat = BosskitMove.BEAT_ACTIVE
	lunge.duration = -1.0
	blade.beat = BosskitStrike.BEAT_ACTIVE
	blade.duration = -1.0
	step_back.goal = BosskitMove.GOAL_BACK
	step_back.distance = PlainLungingBoss.LUNGE
	step_back.beat = BosskitMove.BEAT_RECOVER
	step_back.duration = -1.0
	var attack := AttackDef.new()
	attack.kind = AttackDef.KIND_TIMELINE
	attack.effects = [lunge, blade, step_back]
	return attack


func _scripted_boss() -> PlainBoss:
	return PlainLungingBoss.new()
