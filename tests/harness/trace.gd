class_name Trace
extends RefCounted
## What a game can observe of some fighters, as lines of text: each signal as it comes, and after
## each tick the fighters and their marks. Distances are pixels, in 3D too. Every measure is
## written in whole hundredths, so 1.5 px is 150 and there is no negative zero.

const MARK_KINDS := [
	"telegraph", "shot", "lob", "beam", "impact", "trap", "gem", "decoy", "shadow", "zone"
]
const OUTCOMES := {
	BosskitHit.LANDED: "landed",
	BosskitHit.DODGED: "dodged",
	BosskitHit.BLOCKED: "blocked",
	BosskitHit.PARRIED: "parried",
	BosskitHit.IGNORED: "ignored",
}
const OTHER_SIGNALS := ["hit_avoided", "mark_added", "mark_removed", "state_loaded"]
const PIXELS_PER_METRE := 32.0

var lines := PackedStringArray()
## What has happened. The keys are the states, the signals' names, and each of those followed by
## its subject, as in "attack_started swipe", "mark_added shot" or "hit_avoided parried".
var seen := {}
var tick := 0

var _fighters: Array[Node] = []
## For each fighter, its live marks and their kinds.
var _marks := {}
var _animators := {}


static func number(value: float) -> int:
	return roundi(value * 100.0)


## A Vector3 is multiplied by `scale` first.
static func vector(value: Variant, scale := PIXELS_PER_METRE) -> Variant:
	if value is Vector2:
		return Vector2i((value * 100.0).round())
	return Vector3i((value * scale * 100.0).round())


func watch(fighter: Node) -> void:
	_fighters.append(fighter)
	_marks[fighter] = {}
	find_animators(fighter)
	for called: String in (AuthoringCase.GAMEPLAY + OTHER_SIGNALS).filter(fighter.has_signal):
		fighter.connect(
			called, func(...arguments: Array) -> void: _hear(fighter, called, arguments)
		)


## To be called again when `fighter` gains a rig.
func find_animators(fighter: Node) -> void:
	_animators[fighter] = fighter.find_children("*", "AnimationPlayer", true, false)


## Adds `what` to `seen` if it `holds`.
func note(what: String, holds := true) -> void:
	if holds:
		seen[what] = true


## Ends a tick.
func sample() -> void:
	for fighter in _fighters:
		lines.append("%d %s %s" % [tick, fighter.name, _describe_fighter(fighter)])
		var marks: Dictionary = _marks[fighter]
		for mark: BosskitMark in marks:
			lines.append("%d   %s" % [tick, _describe_mark(mark, marks[mark])])
	tick += 1


func digest() -> String:
	return "\n".join(lines).sha256_text().left(12)


func _hear(fighter: Node, called: String, arguments: Array) -> void:
	var words: Array = arguments.map(_describe)
	var subject: Variant = arguments[0] if arguments else null
	if called == "state_changed":
		words = arguments.map(fighter.name_state)
		note(words[1])
	elif called == "mark_added":
		_marks[fighter][subject] = MARK_KINDS[subject.kind]
	elif called == "mark_removed":
		_marks[fighter].erase(subject)
	elif called == "attack_finished":
		note("cancelled " + words[0], arguments[1])
	elif subject is BosskitHit:
		note("%s %s" % [called, OUTCOMES[subject.outcome]])
	note(called)
	if words:
		note("%s %s" % [called, words[0].get_slice(" ", 0)])
	var heading := "%d %s %s: " % [tick, fighter.name, called]
	var line := heading + ", ".join(words)
	var index := lines.size()
	# The digests do not depend on the order in which marks that end together are removed.
	if called == "mark_removed":
		while index > 0 and lines[index - 1].begins_with(heading) and lines[index - 1] > line:
			index -= 1
	lines.insert(index, line)


func _describe_fighter(fighter: Node) -> String:
	var clips: Array = _animators[fighter].map(
		func(it: Node) -> String: return it.current_animation
	)
	return (
		"%s at %s velocity %s facing %s health %s phase %d hazards %d invulnerable %s clips %s"
		% [
			fighter.get_state_name(),
			vector(fighter.global_position),
			vector(fighter.velocity),
			vector(fighter.get_facing(), 1.0),
			number(fighter.health),
			0 if fighter is BosskitEnemy else fighter.get_phase_index(),
			fighter.get_hazard_count(),
			fighter.is_invulnerable(),
			",".join(clips),
		]
	)


func _describe_mark(mark: BosskitMark, kind: String) -> String:
	var place: Variant = mark.position
	var radius := number(mark.radius * (PIXELS_PER_METRE if place is Vector3 else 1.0))
	var figures := [kind, vector(place), vector(mark.reach), radius, number(mark.progress)]
	return "%s at %s reach %s radius %d progress %d" % figures


func _describe(value: Variant) -> String:
	if value is BosskitMark:
		return _describe_mark(value, MARK_KINDS[value.kind])
	if value is BosskitHit:
		return (
			"%s from %s to %s damage %s knockback %s freeze %s hold %s at %s %s"
			% [
				_describe(value.attack),
				_describe(value.source),
				_describe(value.receiver),
				number(value.damage),
				vector(value.knockback),
				number(value.freeze),
				number(value.hold),
				vector(value.position),
				OUTCOMES[value.outcome],
			]
		)
	if value is AttackDef:
		return value.get_effective_id()
	if value is Node:
		# A name that the engine made up counts the nodes that came before.
		return value.get_class() if "@" in value.name else String(value.name)
	if value is float:
		return str(number(value))
	return "none" if value == null else str(value)
