class_name DemoBossInfo
extends RefCounted
## The fields of a table's boss that Bosskit leaves to the game: names, art and positions.

## The boss's key in the table.
var id := ""
var note := ""
var arena_label := ""
var area := ""
var model_scale := 1.0
## The `model_id` of its rig, or of each of its forms.
var models: PackedStringArray = []
## The name of each form, by the name of its node.
var forms: Dictionary[String, String] = {}
## In the table's units.
var spawn := Vector3.ZERO
var anchors: Dictionary[String, Vector3] = {}
## The height of the post on each anchor, or 0 if the boss uses no posts.
var post_height := 0.0
## The anchors that an attack names, which must not be removed.
var needed_anchors: PackedStringArray = []


## `table` must be able to configure the boss, so that the boss's fields have the right types.
func _init(table: BosskitTable, boss_id: String) -> void:
	var file: Dictionary = JSON.parse_string(table.to_json())
	var boss: Dictionary = file.bosses[boss_id]
	var arena: Dictionary = _field(_field(file, "arenas", {}), _field(boss, "arena", ""), {})
	id = boss_id
	note = _field(boss, "note", "")
	arena_label = _field(arena, "label", "")
	area = _field(arena, "area", "")
	model_scale = _field(boss, "model_scale", 1.0)
	spawn = _point(_field(boss, "spawn_pos", [0, 0, 0]))
	post_height = _field(_field(boss, "fsm", {}), "post_height", 0.0)
	for form: Dictionary in boss.get("forms", []):
		forms[str(form.model_id).validate_node_name()] = _field(form, "label", form.model_id)
	models = forms.keys() if forms else [_field(boss, "model_id", "")]
	for anchor: Dictionary in boss.get("anchors", []):
		anchors[anchor.name] = _point(anchor.pos)
	for attack: Dictionary in boss.get("attacks", []):
		needed_anchors.append(_field(attack, "anchor", ""))


## Remarks, and anything in `arenas`, may hold a value of another type.
static func _field(object: Dictionary, key: String, fallback: Variant) -> Variant:
	return object[key] if typeof(object.get(key)) == typeof(fallback) else fallback


static func _point(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])
