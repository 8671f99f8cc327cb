extends FightCase
## The names and defaults that users' scripts and files depend on.

const CLASSES := [
	"Boss",
	"BossPhase",
	"AttackDef",
	"BosskitHit",
	"BosskitHealthBar",
	"BosskitBehavior",
	"BosskitEnemy",
	"BosskitHurtbox",
	"BosskitArena",
	"BosskitDecoy",
	"BosskitFollowUp",
	"BosskitMark",
	"BosskitTable",
	"BosskitLab",
	"BosskitBot",
	"BosskitBot3D",
	"BosskitPart",
	"Boss3D",
	"BosskitArena3D",
	"BosskitHurtbox3D",
	"BosskitDecoy3D",
	"BosskitPart3D",
	"BosskitStrike",
	"BosskitMove",
	"BosskitAim",
	"BosskitWait",
	"BosskitEmit",
	"BosskitGuard",
	"BosskitSummon",
	"BosskitAdjust",
	"BosskitCue",
	"BosskitHazard",
	"BosskitHazardBody",
	"BosskitHazardBody3D",
	"BosskitGait",
	"BosskitEnemy3D",
	"BosskitMeter",
	"BosskitRule",
	"BosskitEncounter",
	"BosskitWave",
]


func names(entries: Array) -> Array:
	var headings := PROPERTY_USAGE_GROUP | PROPERTY_USAGE_CATEGORY
	var members := entries.filter(func(entry): return not entry.get("usage", 0) & headings)
	return members.map(func(entry): return entry.name)


func members(type: String, own_only: bool) -> Array:
	return (
		names(ClassDB.class_get_property_list(type, own_only))
		+ names(ClassDB.class_get_method_list(type, own_only))
		+ names(ClassDB.class_get_signal_list(type, own_only))
		+ Array(ClassDB.class_get_integer_constant_list(type, own_only))
	)


func stored_by(type: String) -> Dictionary:
	var fresh: Object = ClassDB.instantiate(type)
	var stored := {}
	for property in ClassDB.class_get_property_list(type, true):
		if property.usage & PROPERTY_USAGE_STORAGE:
			stored[property.name] = fresh.get(property.name)
	if fresh is Node:
		fresh.free()
	return stored


func test_what_is_stored_and_its_defaults_are_fixed():
	for type: String in StoredDefaults.by_class:
		var is_fighter := ClassDB.is_parent_class(type, "CharacterBody2D")
		var shared := StoredDefaults.OF_FIGHTERS if is_fighter else {}
		if ClassDB.class_has_integer_constant(type, "BEAT_ACTIVE"):
			shared = StoredDefaults.OF_EFFECTS
		check_eq(stored_by(type), StoredDefaults.by_class[type].merged(shared))


func test_a_3d_boss_stores_what_a_2d_one_does_in_metres():
	var expected: Dictionary = StoredDefaults.by_class.Boss.merged(StoredDefaults.OF_FIGHTERS)
	expected.merge({"gravity": 37.5, "apply_hit_knockback": 0.5}, true)
	expected.merge({"pixels_per_unit": 32.0, "drawn_facing_back": false})
	expected.erase("drawn_facing_left")
	expected.erase("mirror_visuals")
	check_eq(stored_by("Boss3D"), expected)
	check_eq(stored_by("BosskitHurtbox3D"), StoredDefaults.by_class.BosskitHurtbox)
	check_eq(stored_by("BosskitArena3D"), {"bounds": AABB()})
	check_eq(stored_by("BosskitPart3D"), {"animated": true, "roll": 0.0})
	var line := {"animated": true, "line_width": 28.0, "line_color": Color(0.45, 0.35, 0.6)}
	check_eq(stored_by("BosskitPart"), line)


func test_a_3d_enemy_stores_what_a_2d_one_does_in_metres():
	var expected: Dictionary = StoredDefaults.by_class.BosskitEnemy.merged(
		StoredDefaults.OF_FIGHTERS
	)
	for key in ["gravity", "apply_hit_knockback", "aggro_radius", "spacing"]:
		expected[key] /= 32
	expected.merge({"move_speed": 3.75, "attack_range": 1.5}, true)
	expected.merge({"pixels_per_unit": 32.0, "drawn_facing_back": false})
	expected.erase("drawn_facing_left")
	expected.erase("mirror_visuals")
	check_eq(stored_by("BosskitEnemy3D"), expected)


func test_no_member_hides_an_inherited_one_unless_it_is_meant_to():
	for type: String in CLASSES:
		var inherited := members(ClassDB.get_parent_class(type), false)
		var is_a_fighter := type.trim_suffix("3D") in ["Boss", "BosskitEnemy"]
		var meant := ["get_position_delta", "get_real_velocity"] if is_a_fighter else []
		check_eq(members(type, true).filter(func(member): return member in inherited), meant)


func test_only_the_essential_classes_have_bare_names():
	var ours := Array(ClassDB.get_class_list()).filter(
		func(type): return ClassDB.class_get_api_type(type) == ClassDB.API_EXTENSION
	)
	var bare := ours.filter(func(type): return not type.begins_with("Bosskit"))
	check_eq(bare, ["AttackDef", "Boss", "Boss3D", "BossPhase", "PanicCanary"])


func test_the_reference_lists_every_member():
	var reference := FileAccess.get_file_as_string("res://docs/reference.md")
	for type: String in CLASSES:
		var titles := [type, type.trim_suffix("3D")]
		if ClassDB.get_parent_class(type).begins_with("CharacterBody"):
			titles.append("Every fighter")
		if ClassDB.class_has_integer_constant(type, "BEAT_ACTIVE"):
			titles.append("Every effect")
		var section := ""
		for title in titles:
			section += reference.get_slice("\n## %s\n" % title, 1).get_slice("\n## ", 0)
		var properties := names(ClassDB.class_get_property_list(type, true)) + ["fall_gravity"]
		for member: String in members(type, true):
			var is_accessor := member.substr(1, 3) == "et_" and member.substr(4) in properties
			var is_listed := "`%s`" % member in section or "`%s(" % member in section
			check(
				is_accessor or is_listed or member[0] == "_",
				"%s.%s is not in the reference" % [type, member]
			)


func test_a_phase_survives_saving_with_its_hidden_fields_and_empty_slots():
	var slam := attack({"hit_shape": AttackDef.SHAPE_NOTHING, "hit_radius": 0.1, "id": 'é "x"'})
	var saved := phase({"attacks": [null, slam], "overlay": true, "move_speed": 12.5})
	check_eq(ResourceSaver.save(saved, "user://phase.tres"), OK)
	var loaded: BossPhase = ResourceLoader.load(
		"user://phase.tres", "", ResourceLoader.CACHE_MODE_IGNORE
	)
	check_eq([loaded.attacks[0], loaded.move_speed], [null, 12.5])
	check_eq([loaded.attacks[1].hit_radius, loaded.attacks[1].id], [0.1, slam.id])


func test_the_inspector_shows_only_the_fields_in_use():
	var shown := func(resource: Resource):
		return names(
			resource.get_property_list().filter(func(it): return it.usage & PROPERTY_USAGE_EDITOR)
		)
	check("hitbox_path" in shown.call(attack()))
	check(not "hitbox_path" in shown.call(attack({"hit_shape": AttackDef.SHAPE_ARC})))
	var lob: Array = shown.call(attack({"kind": AttackDef.KIND_LOB}))
	check("flight_time" in lob and not "shot_speed" in lob and not "hit_shape" in lob)
	check("attacks" in shown.call(phase()) and not "speed_multiplier" in shown.call(phase()))
	var overlay: Array = shown.call(phase({"overlay": true}))
	check("speed_multiplier" in overlay and not "attacks" in overlay)


func test_states_have_names():
	check_eq(Boss.name_state(Boss.STATE_PHASE_SHIFT), &"phase_shift")
	check_eq(Boss.name_state(-1), &"")


func test_an_enemy_is_top_down_unless_it_was_saved_in_side_view():
	for mode in [CharacterBody2D.MOTION_MODE_GROUNDED, null]:
		var enemy := BosskitEnemy.new()
		if mode != null:
			enemy.motion_mode = mode
		var scene := PackedScene.new()
		scene.pack(enemy)
		for copy in [scene.instantiate(), enemy.duplicate()]:
			check_eq(
				copy.motion_mode, CharacterBody2D.MOTION_MODE_FLOATING if mode == null else mode
			)
			copy.free()
		enemy.free()
