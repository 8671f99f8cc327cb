class_name DemoBotFight
extends Node
## Runs and records one fight between the bot and a boss. The hunter cannot die, so the fight ends
## with the boss's death or counts as stuck.

signal finished

## A fight is stuck after this many seconds without an attack, or this many in total.
const MAX_IDLE_TIME := 60.0
const MAX_FIGHT_TIME := 600.0
## The strikes that beat a boss, whatever its health. After `RAMP_START` seconds their damage
## doubles every `DOUBLING_TIME`, so that a boss that heals does not count as stuck.
const STRIKES := 80.0
const RAMP_START := 180.0
const DOUBLING_TIME := 30.0

## Why the fight is stuck, or empty if it is not.
var fault := ""
var clock := 0.0
var damage_taken := 0.0
## How often each was seen, by name.
var states: Dictionary[StringName, int] = {}
var attacks: Dictionary[StringName, int] = {}
var landed: Dictionary[StringName, int] = {}
var phases: PackedStringArray = []

## A DemoTableArena or a DemoTableArena3D.
var _arena: Node
var _last_attack_at := 0.0
var _has_attacks := false


## The fight in `arena` must not have started yet.
func _init(arena: Node, random_seed: int) -> void:
	_arena = arena
	# A seed of 0 would make the boss pick a random one.
	arena.boss.random_seed = random_seed + 1
	arena.hunter.is_immortal = true
	add_child(DemoBot.new(arena, random_seed))
	arena.boss.state_changed.connect(_on_state_changed)
	arena.boss.phase_changed.connect(_on_phase_changed)
	arena.boss.attack_started.connect(_on_attack_started)
	arena.boss.hit_landed.connect(_on_hit_landed)


func _physics_process(delta: float) -> void:
	clock += delta
	var boss: Node = _arena.boss
	var damage_scale := 2.0 ** (maxf(clock - RAMP_START, 0.0) / DOUBLING_TIME)
	_arena.hunter.set_strike_damage(boss.max_health / STRIKES * damage_scale)
	var is_dead: bool = boss.get_state() == Boss.STATE_DEAD
	if boss.get_state() == Boss.STATE_PUNISH:
		_last_attack_at += delta
	if _has_attacks and clock - _last_attack_at > MAX_IDLE_TIME:
		fault = "no attack for %d s, in %s" % [MAX_IDLE_TIME, boss.get_state_name()]
	elif _has_attacks and is_dead and attacks.is_empty():
		fault = "it died without one attack"
	elif clock > MAX_FIGHT_TIME:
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
		"%s: %s; it dealt %.0f damage" % [_arena.info.id, outcome, damage_taken],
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
	if not _arena.boss.phases[index].overlay:
		_has_attacks = not _arena.boss.phases[index].attacks.is_empty()
		_last_attack_at = clock
	phases.append(_arena.boss.phases[index].display_name)


func _on_attack_started(attack: AttackDef) -> void:
	_count(attacks, attack.id)
	_last_attack_at = clock


func _on_hit_landed(hit: BosskitHit) -> void:
	_count(landed, hit.attack.id)
	damage_taken += hit.damage
