class_name ArenaCase
extends FightCase
## Builds one fight in either view, so that a test can run in both.

const VIEWS := [CharacterBody2D.MOTION_MODE_GROUNDED, CharacterBody2D.MOTION_MODE_FLOATING]

var boss: Boss
var hero: Hero
var art: Sprite2D


## A player that keeps whole hits.
class Hero:
	extends CharacterBody2D

	var hits: Array[BosskitHit] = []
	var outcome := BosskitHit.LANDED

	func receive_hit(hit: BosskitHit) -> int:
		hits.append(hit)
		return outcome


func _ready() -> void:
	pass


## Clears the stage, and sets up a boss that attacks only on request and a hero at `x`.
func stage(view: int, first_phase: BossPhase, x := 300.0, values := {}) -> void:
	for child in get_children():
		child.free()
	if view == CharacterBody2D.MOTION_MODE_GROUNDED:
		super._ready()
	hero = add_player(x, Hero.new())
	art = with(Sprite2D.new(), {"name": "Art"})
	var phases := [first_phase, phase({"enter_at_health_ratio": 0.5, "move_speed": 0})]
	var usual := {"motion_mode": view, "phases": phases, "auto_attack": false, "random_seed": 1}
	boss = add_boss(values.merged(usual), [art])
	# Top-down, a shape lies around the origin.
	if view == CharacterBody2D.MOTION_MODE_FLOATING:
		for body: Node in [boss, hero]:
			body.get_child(0).position = Vector2.ZERO


## The same with one attack of `kind`, whose window is from 0.5 s to 1 s, and which has just begun.
func perform(view: int, kind: int, values := {}, x := 300.0) -> void:
	var usual := {"kind": kind, "reach": 400, "windup_time": 0.5, "active_time": 0.5}
	stage(view, phase({"attacks": [attack(values.merged(usual))], "retreat": false}), x)
	boss.speed_multiplier = 1 if kind == AttackDef.KIND_CHARGE else 0
	boss.request_attack("swipe")


func add_arena(anchors: Dictionary, bounds := Rect2()) -> BosskitArena:
	var arena: BosskitArena = with(BosskitArena.new(), {"bounds": bounds})
	for anchor: String in anchors:
		arena.add_child(with(Marker2D.new(), {"name": anchor, "position": anchors[anchor]}))
	add_child(arena)
	return arena


## An array that holds the boss's live marks of `kind`.
func watch(kind: int) -> Array:
	var marks := []
	boss.mark_added.connect(
		func(mark: BosskitMark) -> void:
			if mark.kind == kind:
				marks.append(mark)
	)
	boss.mark_removed.connect(func(mark: BosskitMark) -> void: marks.erase(mark))
	return marks


## The ways in which everything has to end.
func exits() -> Array[Callable]:
	return [
		func() -> void: boss.kill(),
		func() -> void: boss.request_phase(1),
		func() -> void: boss.reset(),
		func() -> void:
			remove_child(boss)
			add_child(boss),
	]
