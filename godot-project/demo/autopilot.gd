extends Node
## Plays the fight through the input map, prints what happens and quits at the end. It runs only
## when the game is started with `-- --autopilot`.

const SEED := 11
const ACTIONS: Array[StringName] = [&"move_left", &"move_right", &"jump", &"dodge", &"strike"]
## Pixels from the boss at which the player stops to strike.
const STRIKE_RANGE := 135.0
## The attacks that run along the floor, and so can be jumped.
const LOW_ATTACKS: Array[StringName] = [&"quake", &"shockwave"]
## Seconds before the boss's strike at which the player stops attacking, jumps and dodges.
const EVADE_TIME := 0.5
const JUMP_LEAD := 0.22
const DODGE_LEAD := 0.14
## Seconds for which the end stays on screen.
const QUIT_DELAY := 3.0

@export var boss: Boss
@export var player: DemoPlayer

var _clock := 0.0
var _last_progress := 0.0


func _ready() -> void:
	if not "--autopilot" in OS.get_cmdline_user_args():
		queue_free()
		return
	boss.random_seed = SEED
	boss.phase_shift_started.connect(_on_phase_shift_started)
	boss.phase_changed.connect(_on_phase_changed)
	boss.attack_started.connect(func(attack: AttackDef) -> void: _say(attack.get_effective_id()))
	boss.hit_landed.connect(_on_hit_landed)
	boss.hit_avoided.connect(func(_hit: BosskitHit) -> void: _say("  dodged"))
	boss.died.connect(_finish.bind("victory"))
	player.died.connect(_finish.bind("defeat"))


func _physics_process(delta: float) -> void:
	_clock += delta
	var wanted := _decide(_time_to_strike(delta))
	for action: StringName in ACTIONS:
		# Only a fresh press counts, so a strike is tapped again and again.
		var is_held := Input.is_action_pressed(action)
		if not action in wanted or (is_held and action == &"strike"):
			Input.action_release(action)
		elif not is_held:
			Input.action_press(action)


func _exit_tree() -> void:
	for action: StringName in ACTIONS:
		Input.action_release(action)


## Estimates the seconds until the boss strikes as a player would, from the telegraph's progress.
func _time_to_strike(delta: float) -> float:
	var progress := boss.get_windup_progress()
	var rate := (progress - _last_progress) / delta
	_last_progress = progress
	return (1.0 - progress) / rate if rate > 0.0 else INF


func _decide(time_to_strike: float) -> Array[StringName]:
	if boss.get_state() == Boss.STATE_DEAD:
		return []
	if not player.is_on_floor():
		return [&"jump"]
	var gap := boss.global_position.x - player.global_position.x
	var towards := &"move_right" if gap > 0.0 else &"move_left"
	if time_to_strike < EVADE_TIME:
		return _evade(time_to_strike, towards)
	if absf(gap) > STRIKE_RANGE or player.facing != signf(gap):
		return [towards]
	return [&"strike"]


func _evade(time_to_strike: float, towards: StringName) -> Array[StringName]:
	var is_low := boss.get_current_attack().get_effective_id() in LOW_ATTACKS
	if time_to_strike > (JUMP_LEAD if is_low else DODGE_LEAD):
		return []
	return [&"jump" if is_low else &"dodge", towards]


func _on_phase_shift_started(_index: int) -> void:
	_say("The boss shifts at %d of %d health." % [boss.health, boss.max_health])


func _on_phase_changed(index: int) -> void:
	_say("Phase %d: %s" % [index + 1, boss.phases[index].display_name])


func _on_hit_landed(_hit: BosskitHit) -> void:
	_say("  hit; the player has %d health" % player.health)


func _finish(outcome: String) -> void:
	await get_tree().process_frame
	print("Outcome: %s after %.1f s, with %d health left." % [outcome, _clock, player.health])
	await get_tree().create_timer(QUIT_DELAY).timeout
	get_tree().quit()


func _say(line: String) -> void:
	print("%5.1f s  %s" % [_clock, line])
