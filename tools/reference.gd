extends SceneTree
## Writes the API reference to the path after `--`. Run it with `cargo xtask reference`.
##
## Descriptions come from the F1 help. Types, defaults and units come from ClassDB.

const INTRO := """# Reference

<!-- Generated from the doc comments in rust/godot by `cargo xtask reference`. Do not edit. -->

The editor's help (F1) has the same text. Times are in seconds and distances in pixels, unless a
unit is given. A clip is an animation, and a rig is the nodes that draw and animate a fighter.

## Every fighter

[`Boss`](#boss), [`Boss3D`](#boss3d), [`BosskitEnemy`](#bosskitenemy) and
[`BosskitEnemy3D`](#bosskitenemy3d) all have these members.
The types and defaults here are those of `Boss`. The others list the defaults that differ."""

const FIGHTERS: Array[String] = ["Boss", "Boss3D", "BosskitEnemy", "BosskitEnemy3D"]
const EFFECTS: Array[String] = [
	"BosskitStrike",
	"BosskitMove",
	"BosskitAim",
	"BosskitWait",
	"BosskitEmit",
	"BosskitGuard",
	"BosskitSummon",
	"BosskitAdjust",
	"BosskitCue",
]
const EVERY_EFFECT := """## Every effect

Each class of [effect](effects.md) has these members."""

## The public classes in the page's order, each with the page of the manual that explains it.
const GUIDES: Dictionary[String, String] = {
	"Boss": "scripting.md",
	"Boss3D": "3d.md",
	"BosskitEnemy": "enemies.md",
	"BosskitEnemy3D": "3d.md",
	"BosskitHurtbox": "damage.md",
	"BosskitHurtbox3D": "3d.md",
	"BosskitPart": "3d.md",
	"BosskitPart3D": "3d.md",
	"BossPhase": "rhythm.md",
	"BosskitGait": "movement.md",
	"AttackDef": "attacks.md",
	"BosskitFollowUp": "attacks.md",
	"BosskitStrike": "effects.md",
	"BosskitMove": "effects.md",
	"BosskitAim": "effects.md",
	"BosskitWait": "effects.md",
	"BosskitEmit": "effects.md",
	"BosskitGuard": "effects.md",
	"BosskitSummon": "effects.md",
	"BosskitAdjust": "effects.md",
	"BosskitCue": "effects.md",
	"BosskitHazard": "hazards.md",
	"BosskitHazardBody": "hazards.md",
	"BosskitHazardBody3D": "hazards.md",
	"BosskitMeter": "rules.md",
	"BosskitRule": "rules.md",
	"BosskitEncounter": "encounters.md",
	"BosskitWave": "encounters.md",
	"BosskitArena": "rhythm.md",
	"BosskitArena3D": "3d.md",
	"BosskitTable": "tables.md",
	"BosskitLab": "lab-scripts.md",
	"BosskitBot": "lab-scripts.md",
	"BosskitBot3D": "lab-scripts.md",
	"BosskitDecoy": "attacks.md",
	"BosskitDecoy3D": "3d.md",
	"BosskitMark": "attacks.md",
	"BosskitHit": "damage.md",
	"BosskitBehavior": "scripting.md",
	"BosskitHealthBar": "first-boss.md",
}

const TABLES: Dictionary[String, Array] = {
	"member": ["Property", "Type", "Default", "Description"],
	"method": ["Method", "Description"],
	"signal": ["Signal", "Description"],
	"constant": ["Constant", "Description"],
}

## BBCode descriptions, by keys such as "Boss", "Boss.member.health" and "Boss.signal.died".
var _help: Dictionary[String, String] = {}


## One row of a table.
class Member:
	## A key of TABLES.
	var kind: String
	var name: String
	## The name, or for a method or a signal its signature.
	var label: String
	var description: String
	## These three are only for properties.
	var type: String
	var default: String
	var group: String

	func find_in(members: Array[Member]) -> Member:
		for other in members:
			if other.kind == kind and other.name == name:
				return other
		return null

	func is_in(members: Array[Member]) -> bool:
		var other := find_in(members)
		return other != null and other.description == description

	func cells() -> Array:
		var title := "`%s`" % label
		return [title, type, default, description] if kind == "member" else [title, description]


func _initialize() -> void:
	for xml: String in ClassDB.class_call_static("BosskitHelp", "get_xml"):
		_read_help(xml)
	var members: Dictionary[String, Array] = {}
	for type in GUIDES:
		members[type] = _members_of(type)
	var shared := _shared_by(FIGHTERS, members)
	var of_effects := _shared_by(EFFECTS, members)
	var blocks: Array[String] = [INTRO]
	blocks.append_array(_tables(shared))
	for type in GUIDES:
		if type == EFFECTS[0]:
			blocks.append(EVERY_EFFECT)
			blocks.append_array(_tables(of_effects))
		blocks.append("## " + type)
		var parent := ClassDB.get_parent_class(type)
		blocks.append("Extends %s. See also [%s](%s)." % [parent, GUIDES[type], GUIDES[type]])
		var twin := type.trim_suffix("3D")
		if type == twin or _help[type] != _help[twin]:
			blocks.append(_describe(type))
		if type != twin:
			# The twin may replace a method of the engine's, which this class still inherits.
			var of_twin: Array[Member] = members[twin].filter(
				func(member: Member) -> bool:
					return not ClassDB.class_has_method(parent, member.name)
			)
			blocks.append_array(_differences(members[type], of_twin, _link(twin)))
		elif type in FIGHTERS:
			blocks.append_array(_differences(members[type], shared, _link("every fighter")))
		elif type in EFFECTS:
			blocks.append_array(_differences(members[type], of_effects, _link("every effect")))
		else:
			blocks.append_array(_tables(members[type]))
	var page := FileAccess.open(OS.get_cmdline_user_args()[0], FileAccess.WRITE)
	page.store_string("\n\n".join(blocks) + "\n")
	quit()


func _shared_by(types: Array[String], members: Dictionary[String, Array]) -> Array[Member]:
	return members[types[0]].filter(
		func(member: Member) -> bool:
			return types.all(func(type: String) -> bool: return member.is_in(members[type]))
	)


func _read_help(xml: String) -> void:
	var parser := XMLParser.new()
	parser.open_buffer(xml.to_utf8_buffer())
	var type := ""
	var key := ""
	while parser.read() == OK:
		if parser.get_node_type() == XMLParser.NODE_TEXT:
			var text := parser.get_node_data().strip_edges()
			if text:
				_help[key] = _help[key] + "[br][br]" + text if key in _help else text
		elif parser.get_node_type() == XMLParser.NODE_ELEMENT:
			var tag := parser.get_node_name()
			if tag == "class":
				type = parser.get_named_attribute_value("name")
				key = type
			elif tag in TABLES:
				key = ".".join([type, tag, parser.get_named_attribute_value("name")])


## The description of a class or a member, as Markdown.
func _describe(key: String) -> String:
	if key not in _help:
		push_error("%s has no description. Add one, then run `cargo xtask reference`." % key)
	var text: String = _help.get(key, "")
	text = _replace(text, r"\[(?:member|method|signal|constant) ([\w.]+)\]", "`$1`")
	text = _replace(text, r"\[(%s)\]" % "|".join(GUIDES.keys()), "[`$1`](#$1)")
	for type in GUIDES:
		text = text.replace("(#%s)" % type, "(#%s)" % type.to_lower())
	text = _replace(text, r"\[([A-Z]\w+)\]", "$1")
	return _replace(text, r"\[/?code\]", "`").replace("[br]", "\n").replace("• ", "- ")


## The public members of a class, without the accessors of its properties.
func _members_of(type: String) -> Array[Member]:
	var members := _properties_of(type)
	var accessors: Array[StringName] = []
	for property in members:
		accessors.append(ClassDB.class_get_property_getter(type, property.name))
		accessors.append(ClassDB.class_get_property_setter(type, property.name))
	# Sorted, because the linker decides the order of a class's `#[godot_api]` blocks.
	var methods := ClassDB.class_get_method_list(type, true)
	methods.sort_custom(func(a: Dictionary, b: Dictionary) -> bool: return a.name < b.name)
	for method in methods:
		if method.name not in accessors and not method.name.begins_with("_"):
			members.append(_member(type, "method", method.name, _signature(method)))
			if method.flags & METHOD_FLAG_STATIC:
				members[-1].description = "Static. " + members[-1].description
	for info in ClassDB.class_get_signal_list(type, true):
		members.append(_member(type, "signal", info.name, _signature(info)))
	for constant in ClassDB.class_get_integer_constant_list(type, true):
		var member := _member(type, "constant", constant, constant)
		if not _add_to_enum(members, member, ClassDB.class_get_integer_constant(type, constant)):
			members.append(member)
	return members


func _properties_of(type: String) -> Array[Member]:
	var properties: Array[Member] = []
	var instance: Object = ClassDB.instantiate(type) if ClassDB.can_instantiate(type) else null
	var group := ""
	for info in ClassDB.class_get_property_list(type, true):
		if info.usage & PROPERTY_USAGE_GROUP:
			group = info.name
			continue
		var property := _member(type, "member", info.name, info.name)
		property.type = _type_name(info)
		if info.usage & PROPERTY_USAGE_STORAGE:
			property.group = group
			property.default = _default(instance, info.name)
		elif group:
			property.group = "Not in the inspector"
		properties.append(property)
	if instance is Node:
		instance.free()
	return properties


func _member(type: String, kind: String, name: String, label: String) -> Member:
	var member := Member.new()
	member.kind = kind
	member.name = name
	member.label = label
	member.description = _describe(".".join([type, kind, name]))
	return member


## Lists a constant under the property that its description starts with, if there is one.
func _add_to_enum(members: Array[Member], constant: Member, value: int) -> bool:
	for property in members:
		var prefix := "`%s`:" % property.name
		if property.kind == "member" and constant.description.begins_with(prefix):
			var meaning := constant.description.trim_prefix(prefix)
			property.description += "\n`%s`:%s" % [constant.name, meaning]
			if property.default == str(value):
				property.default = "`%s`" % constant.name
			return true
	return false


## Describes `members` by how they differ from `others`, which are listed at `link`.
func _differences(members: Array[Member], others: Array[Member], link: String) -> Array[String]:
	var missing: Array[String] = []
	var defaults: Array[String] = []
	for other in others:
		var member := other.find_in(members)
		if member == null:
			missing.append("`%s`" % other.name)
		elif member.is_in(others) and member.default != other.default:
			defaults.append("`%s` is %s" % [member.name, member.default])
	var note := "This class has the members of " + link
	if members.any(func(member: Member) -> bool: return member.label.contains("Vector3")):
		note += " with 3D types"
	note += ", except %s." % " and ".join(missing) if missing else "."
	if defaults:
		note += " These defaults differ: %s." % ", ".join(defaults)
	var own := members.filter(func(member: Member) -> bool: return not member.is_in(others))
	var blocks: Array[String] = [note]
	return blocks + _tables(own)


func _tables(members: Array[Member]) -> Array[String]:
	var tables: Array[String] = []
	for kind in TABLES:
		var columns := TABLES[kind]
		var rows: Array[String] = [_row(columns), "|---".repeat(columns.size()) + "|"]
		var group := ""
		for member: Member in members.filter(func(it: Member) -> bool: return it.kind == kind):
			if member.group != group:
				group = member.group
				rows.append(_row(["**%s**" % group, "", "", ""]))
			rows.append(_row(member.cells()))
		if rows.size() > 2:
			tables.append("\n".join(rows))
	return tables


func _row(cells: Array) -> String:
	return "| %s |" % _replace(" | ".join(cells), r"\n+", "<br>")


func _signature(info: Dictionary) -> String:
	var arguments: Array[String] = []
	for argument: Dictionary in info.args:
		arguments.append("%s: %s" % [argument.name.trim_prefix("_"), _type_name(argument)])
	var text := "%s(%s)" % [info.name, ", ".join(arguments)]
	return text if info.return.type == TYPE_NIL else text + " -> " + _type_name(info.return)


func _type_name(info: Dictionary) -> String:
	if info.class_name:
		return info.class_name
	if info.type == TYPE_ARRAY and EFFECTS[0] in info.hint_string:
		return "Array of [effects](#every-effect)"
	if info.type == TYPE_ARRAY and info.hint_string:
		return "Array[%s]" % info.hint_string.split(":")[-1]
	return "Variant" if info.type == TYPE_NIL else type_string(info.type)


## A property's default with its unit. The instance has the final hints, such as metres in 3D.
func _default(instance: Object, name: String) -> String:
	var value: Variant = instance.get(name)
	var infos := instance.get_property_list()
	var index := infos.find_custom(func(info: Dictionary) -> bool: return info.name == name)
	var hint: String = infos[index].hint_string
	match typeof(value):
		TYPE_FLOAT:
			var unit := " " + hint.get_slice("suffix:", 1) if "suffix:" in hint else ""
			return str(value).trim_suffix(".0") + ("°" if "degrees" in hint else unit)
		TYPE_BOOL, TYPE_INT:
			return str(value)
		TYPE_COLOR, TYPE_VECTOR2:
			return _replace(str(value), r"\.0\b", "")
	return "`%s`" % value if value else "empty"


func _link(heading: String) -> String:
	return "[%s](#%s)" % [heading, heading.to_lower().replace(" ", "-")]


func _replace(text: String, pattern: String, replacement: String) -> String:
	return RegEx.create_from_string(pattern).sub(text, replacement, true)
