class_name DemoBossButtons
extends VBoxContainer
## A button for each attack, phase and form of a boss.

var _boss: Boss

@onready var _attacks: Container = $Attacks
@onready var _phases: Container = $Phases
@onready var _forms: Container = $Forms
@onready var _forms_title: Label = $FormsTitle


func show_boss(boss: Boss, info: DemoBossInfo) -> void:
	_boss = boss
	for row: Container in [_attacks, _phases, _forms]:
		for button in row.get_children():
			row.remove_child(button)
			button.queue_free()
	visible = boss != null
	if not boss:
		return
	var ids: Dictionary[StringName, bool] = {}
	var forms := info.forms.duplicate()
	for index in boss.phases.size():
		var phase := boss.phases[index]
		_add(_phases, phase.display_name, _enter.bind(index))
		if phase.form_path in forms:
			_add(_forms, forms[phase.form_path], _enter.bind(index))
			forms.erase(phase.form_path)
		for id in _attack_ids(phase):
			ids[id] = true
	for id in ids:
		_add(_attacks, id, _attack.bind(id))
	if boss.phases[0].relocation != BossPhase.RELOCATION_OFF:
		_add(_attacks, "(relocate)", boss.request_relocation)
	_forms_title.visible = _forms.get_child_count() > 0


func _add(row: Container, label: String, action: Callable) -> void:
	var button := Button.new()
	button.text = label if label.length() <= 30 else label.left(29) + "…"
	button.focus_mode = Control.FOCUS_NONE
	button.pressed.connect(action)
	row.add_child(button)


func _attack_ids(phase: BossPhase) -> Array[StringName]:
	var ids: Array[StringName] = []
	for attack: AttackDef in Array(phase.attacks) + [phase.air_attack, phase.landing_attack]:
		if attack:
			ids.append(attack.id)
	return ids


## Also sets the health to the phase's, or the next hit would undo a move to an earlier phase.
func _enter(index: int) -> void:
	var ratio := _boss.phases[index].enter_at_health_ratio
	_boss.request_phase(index)
	if ratio > 0.0 and _boss.get_state() != Boss.STATE_DEAD:
		_boss.health = _boss.max_health * ratio


## An attack that the current phase lacks may need another form's clips, so change phase first.
func _attack(id: StringName) -> void:
	var moveset := _boss.get_phase_index()
	while _boss.phases[moveset].overlay:
		moveset -= 1
	if not id in _attack_ids(_boss.phases[moveset]):
		_enter(_boss.phases.find_custom(func(it: BossPhase) -> bool: return id in _attack_ids(it)))
	_boss.interrupt()
	_boss.request_attack(id)
