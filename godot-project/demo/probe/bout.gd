class_name DemoBout
extends Node
## One fight of the bot against a boss, and the record of it. The hunter cannot die, so the fight
## ends with the boss's death or counts as stuck.

signal finished

## Seconds without an attack, and in all, after which a fight is stuck.
const LONGEST_LULL := 60.0
const LONGEST_FIGHT := 600.0
## The strikes that a boss takes, whatever its health. From `PATIENCE` seconds on they double in
## strength every so often, so that a boss that heals is no stuck one.
const STRIKES := 80.0
const PATIENCE := 180.0
const DOUBLING_TIME := 30.0

## Why it is stuck, or empty.
var fault := ""
var clock := 0.0
var damage_taken := 0.0
## How often each was seen, by name.
var states: Dictionary[StringName, int] = {}
var attacks: Dictionary[StringName, int] = {}
var landed: Dictionary[StringName, int] = {}
var phases: PackedStringArray = []

## A DemoPit or a DemoPit3D.
var _pit: Node
var _last_attack_at := 0.0
var _has_attacks := false


## The fight in `pit` has to be fresh.
func _init(pit: Node, random_seed: int) -> void:
	_pit = pit
	# A seed of 0 would have the boss pick one.
	pit.boss.random_seed = random_seed + 1
	pit.hunter.is_immortal = true
	add_child(DemoBot.new(pit, random_seed))
	pit.boss.state_changed.connect(_on_state_changed)
	pit.boss.phase_changed.connect(_on_phase_changed)
	pit.boss.attack_started.connect(_on_attack_started)
	pit.boss.hit_landed.connect(_on_hit_landed)


func _physics_process(delta: float) -> void:
	clock += delta
	var boss: Node = _pit.boss
	var fury := 2.0 ** (maxf(clock - PATIENCE, 0.0) / DOUBLING_TIME)
	_pit.hunter.set_strike_damage(boss.max_health / STRIKES * fury)
	var is_dead: bool = boss.get_state() == Boss.STATE_DEAD
	if boss.get_state() == Boss.STATE_PUNISH:
		_last_attack_at += delta
	if _has_attacks and clock - _last_attack_at > LONGEST_LULL:
		fault = "no attack for %d s, in %s" % [LONGEST_LULL, boss.get_state_name()]
	elif _has_attacks and is_dead and attacks.is_empty():
		fault = "it died without one attack"
	elif clock > LONGEST_FIGHT:
		fault = "still alive, in %s" % boss.get_state_name()
	if fault or is_dead:
		set_physics_process(false)
		finished.emit()


func describe() -> String:
	var outcome := (
		"STUCK after %.1f s: %s" % [clock, fault] if fault else "dead after %.1f s" % clock
	)
	var made: PackedStringArray = []
	for id in attacks:
		made.append("%s %d (%d)" % [id, attacks[id], landed.get(id, 0)])
	var lines: PackedStringArray = [
		"%s: %s; it dealt %.0f damage" % [_pit.sheet.id, outcome, damage_taken],
		"states: " + ", ".join(states.keys()),
		"phases: " + " > ".join(phases),
		"attacks (hits): " + (", ".join(made) if made else "none"),
	]
	return "\n  ".join(lines)


func _count(tally: Dictionary[StringName, int], key: StringName) -> void:
	tally[key] = tally.get(key, 0) + 1


func _on_state_changed(_from: int, to: int) -> void:
	_count(states, Boss.name_state(to))


func _on_phase_changed(index: int) -> void:
	if not _pit.boss.phases[index].overlay:
		_has_attacks = not _pit.boss.phases[index].attacks.is_empty()
		_last_attack_at = clock
	phases.append(_pit.boss.phases[index].display_name)


func _on_attack_started(attack: AttackDef) -> void:
	_count(attacks, attack.id)
	_last_attack_at = clock


func _on_hit_landed(hit: BosskitHit) -> void:
	_count(landed, hit.attack.id)
	damage_taken += hit.damage
