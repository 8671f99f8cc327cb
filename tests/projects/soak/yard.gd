class_name SoakYard
extends SubViewport
## A world of its own, in which fighters and players come and go at random.
##
## One veteran is never freed, so that what piles up inside a fighter shows too.

const MOST_FIGHTERS := 8
const SIGNALS := [
	"state_changed",
	"health_changed",
	"phase_shift_started",
	"phase_changed",
	"attack_started",
	"attack_finished",
	"hit_landed",
	"hit_avoided",
	"damaged",
	"target_changed",
	"mark_added",
	"mark_removed",
	"state_loaded",
	"died",
	"meter_changed",
	"summoned",
]
const ROOM_SIGNALS := ["started", "wave_started", "cleared", "was_reset", "state_loaded"]
## What a handler may do. Between ticks, `destroy` is allowed too.
const DEEDS := [
	"hurt",
	"hurt",
	"hurt",
	"kill",
	"reset",
	"interrupt",
	"stop",
	"command",
	"command",
	"save_state",
	"load_state",
	"pool",
	"queue_free",
	"switch_off",
	"reconfigure",
	"add_area",
	"heat",
	"reset_room",
	"save_room",
	"load_room",
]
const CHANGE_THE_TREE := [
	"reset_room", "load_room", "pool", "switch_off", "add_area", "load_state", "reconfigure"
]

var _kit: SoakKit
var _tally: Dictionary
var _arena: Node
var _veteran: Node
var _room: BosskitEncounter
var _fighters := []
var _players := []
var _is_wild := false
## While Godot takes a node out or changes its `process_mode`, it lets nobody change the tree.
var _is_tree_busy := false


func _init(view: SoakKit.View, tally: Dictionary) -> void:
	own_world_3d = true
	_kit = SoakKit.new(view)
	_tally = tally
	_arena = _kit.arena()
	add_child(_arena)


func stir() -> void:
	_is_wild = true
	_fighters = _fighters.filter(func(it): return is_instance_valid(it))
	_players = _players.filter(func(it): return is_instance_valid(it))
	if _players.size() < 2 and randf() < 0.05:
		_add_player()
	if _fighters.size() < MOST_FIGHTERS and randf() < 0.05:
		_spawn()
	if _veteran and randf() < (0.001 if _room else 0.05):
		_replace_room()
	if _players and randf() < 0.01:
		_players.pick_random().goal = _kit.place()
	if _fighters and randf() < 0.05:
		_do(
			(DEEDS + ["destroy", "unpool", "unpool", "revive"]).pick_random(),
			_fighters.pick_random()
		)
	if _players and randf() < 0.001:
		_players.pop_back().free()


## Leaves only the veteran, as new.
func clear() -> void:
	_is_wild = false
	for node in _fighters + _players + [_room]:
		if is_instance_valid(node) and node != _veteran:
			node.free()
	_room = null
	_veteran.reset()
	# What is left are the summons that have outlived their owners.
	for node in _arena.get_children():
		if node != _veteran and not node.get_class().begins_with("StaticBody"):
			node.queue_free()
	_do("unpool", _veteran)
	_veteran.process_mode = PROCESS_MODE_INHERIT
	_veteran.set_meta("saved", null)
	_kit.configure(_veteran, 0)


func _add_player() -> void:
	var player := _kit.player()
	player.struck.connect(
		func(attacker):
			_meddle("struck", attacker)
			if randf() < 0.01:
				player.queue_free()
	)
	_players.append(player)
	_arena.add_child(player)


func _spawn() -> void:
	var fighter := _kit.fighter(_veteran == null or randf() < 0.5)
	_watch(fighter)
	_arena.add_child(fighter)
	_count("spawn")


func _replace_room() -> void:
	if _room:
		_room.free()
	_room = _kit.encounter()
	for source: String in ROOM_SIGNALS:
		_room.connect(source, func(..._arguments): _meddle(source, _veteran))
	_room.fighter_respawned.connect(_watch)
	_room.find_children("*", "", true, false).filter(func(it): return "rules" in it).map(_watch)
	_arena.add_child(_room)


func _watch(fighter: Node) -> void:
	for source: String in SIGNALS:
		if fighter.has_signal(source) and (randf() < 0.7 or _veteran == null):
			fighter.connect(source, func(..._arguments): _meddle(source, fighter))
	fighter.tree_exiting.connect(func(): _is_tree_busy = true)
	fighter.tree_exited.connect(func(): _is_tree_busy = false)
	_veteran = _veteran if _veteran else fighter
	_fighters.append(fighter)


func _meddle(source: String, fighter: Variant) -> void:
	_count(source)
	if _is_wild and randf() < 0.03:
		_is_wild = false
		_do(DEEDS.pick_random(), fighter if randf() < 0.7 else _fighters.pick_random())
		_is_wild = true


func _do(deed: String, fighter: Variant) -> void:
	if not is_instance_valid(fighter) or not _is_possible(deed, fighter):
		return
	if has_method("_" + deed):
		call("_" + deed, fighter)
	else:
		fighter.call(deed)
	_count(deed)


func _is_possible(deed: String, fighter: Node) -> bool:
	var is_in_the_room := _room != null and _room.is_ancestor_of(fighter)
	var takes_it_away := deed in ["pool", "switch_off", "revive", "reconfigure"]
	if (_is_tree_busy and deed in CHANGE_THE_TREE) or (is_in_the_room and takes_it_away):
		return false
	if deed.ends_with("_room"):
		var is_ready := _room != null and _room.is_node_ready()
		return is_ready and (deed != "load_room" or _room.has_meta("saved"))
	match deed:
		"command", "reconfigure":
			return "phases" in fighter
		"load_state":
			return fighter.has_meta("saved") and fighter.is_inside_tree()
		"heat", "pool", "unpool":
			# A minion has no meter, and nobody would free it from the pool.
			return fighter in _fighters and (deed == "unpool") != fighter.is_inside_tree()
	return fighter != _veteran or not deed in ["queue_free", "destroy"]


func _count(what: String) -> void:
	_tally[what] = _tally.get(what, 0) + 1


func _hurt(fighter: Node) -> void:
	fighter.apply_hit(fighter.max_health * randf() * 0.3, _kit.place())


func _heat(fighter: Node) -> void:
	fighter.set_meter("heat", randf() * 20)


func _reset_room(_fighter: Node) -> void:
	_room.reset()


func _save_room(_fighter: Node) -> void:
	_room.set_meta("saved", _room.save_state())


func _load_room(_fighter: Node) -> void:
	_room.load_state(_room.get_meta("saved"))


func _stop(fighter: Node) -> void:
	fighter.hit_stop(0.1)


func _command(fighter: Node) -> void:
	var index: int = randi() % fighter.phases.size()
	var attacks: Array = fighter.phases[index].attacks
	if attacks and randf() < 0.5:
		fighter.request_attack(attacks.pick_random().id)
	elif not fighter.request_relocation():
		fighter.request_phase(index)


func _save_state(fighter: Node) -> void:
	fighter.set_meta("saved", fighter.save_state())


func _load_state(fighter: Node) -> void:
	fighter.load_state(fighter.get_meta("saved"))


func _reconfigure(fighter: Node) -> void:
	fighter.set_meta("saved", null)
	_kit.configure(fighter)


func _add_area(_fighter: Node) -> void:
	var area := _kit.make("Area", {}, [_kit.ball(10)])
	_arena.add_child(area)
	area.queue_free()


func _pool(fighter: Node) -> void:
	_arena.remove_child(fighter)


func _unpool(fighter: Node) -> void:
	fighter.position = _kit.place()
	_arena.add_child(fighter)


func _revive(fighter: Node) -> void:
	_set_mode(fighter, PROCESS_MODE_INHERIT)
	if fighter.health == 0:
		fighter.reset()


func _switch_off(fighter: Node) -> void:
	_set_mode(fighter, PROCESS_MODE_INHERIT if fighter.process_mode else PROCESS_MODE_DISABLED)


func _set_mode(fighter: Node, mode: ProcessMode) -> void:
	_is_tree_busy = true
	fighter.process_mode = mode
	_is_tree_busy = false


func _destroy(fighter: Node) -> void:
	fighter.free()
