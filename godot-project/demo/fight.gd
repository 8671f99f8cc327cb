extends Node2D
## Ties the boss's signals to the arena and the HUD, and ends and restarts the fight.

const HIT_FLASH := Color(2.2, 2.2, 2.2)
const HIT_STOP := 0.03

## The boss's state when its latest phase began. This is static so that it survives a scene reload.
static var _checkpoint := ""
static var _is_resuming := false

var _is_over := false

@onready var _arena: DemoArena = $Arena
@onready var _warden: Boss = $Warden
@onready var _hud: DemoHud = $Hud


func _ready() -> void:
	_hud.boss_bar.boss = _warden
	if _is_resuming:
		_is_resuming = false
		_warden.load_state(_checkpoint)


func _unhandled_input(event: InputEvent) -> void:
	if _is_over and (event.is_action_pressed(&"retry") or event.is_action_pressed(&"retry_phase")):
		_is_resuming = event.is_action_pressed(&"retry_phase")
		get_tree().reload_current_scene()


func _on_warden_phase_changed(index: int) -> void:
	if not _is_over:
		_hud.show_phase(_warden.phases[index].display_name)
		_checkpoint = _warden.save_state()


## Loading a state does not replay signals, so restore whatever depends on the phase here.
func _on_warden_state_loaded() -> void:
	_arena.heat_to(_warden.get_phase_index())
	_on_warden_phase_changed(_warden.get_phase_index())


func _on_warden_state_changed(_from: int, to: int) -> void:
	if to == Boss.STATE_ACTIVE:
		_arena.shake(_warden.get_current_attack().damage * 4.0)
	elif to == Boss.STATE_PHASE_SHIFT:
		_arena.shake(14.0)


func _on_warden_damaged(_hit: BosskitHit) -> void:
	_warden.hit_stop(HIT_STOP)
	create_tween().tween_property(_warden, ^"modulate", Color.WHITE, 0.12).from(HIT_FLASH)


func _on_warden_died() -> void:
	_arena.cool_down()
	_arena.shake(18.0)
	_end("The kiln goes cold")


func _on_player_hurt() -> void:
	_arena.shake(10.0)


func _on_player_died() -> void:
	_end("Burned out")


func _end(outcome: String) -> void:
	_is_over = true
	_hud.show_outcome(outcome, "R or Start: from the top     T or RT: retry from this phase")
