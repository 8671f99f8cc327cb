class_name RandomAttack
extends RefCounted
## Makes up a boss with one attack, a level for it and a player, all from a seed.

const KINDS := [
	AttackDef.KIND_MELEE,
	AttackDef.KIND_PROJECTILE,
	AttackDef.KIND_LOB,
	AttackDef.KIND_CHARGE,
	AttackDef.KIND_LEAP,
	AttackDef.KIND_BEAM_SWEEP,
	AttackDef.KIND_SPOUT,
	AttackDef.KIND_AOE_BURST,
	AttackDef.KIND_GRAB,
	AttackDef.KIND_TIMELINE,
	AttackDef.KIND_TIMELINE,
	AttackDef.KIND_TIMELINE,
]
const PLAYERS := [
	{},
	{},
	{"dodge_time": 0},
	{"dodge_time": 0, "parry_time": 0.15},
	{"dodge_time": 0, "can_block": true},
	{"profile": "shooter"},
]
const METRE := 32.0

var options: Dictionary

var _random := RandomNumberGenerator.new()
var _view: String
var _attack: AttackDef
var _walls: Array[Rect2] = []
var _has_platform: bool
var _is_solid: bool
var _contact_damage: float


func _init(number: int) -> void:
	_random.seed = hash(number)
	_view = ["side", "top_down", "3d"][number % 3]
	options = _pick(PLAYERS)
	_attack = _make_attack()
	for side in [-1, 1]:
		if _random.randf() < 0.6:
			_walls.append(Rect2(side * _between(160, 500) - 20, -300, 40, 600))
	_has_platform = _random.randf() < 0.5
	_is_solid = _random.randf() < 0.6
	_contact_damage = _pick([0, 0, 1])


func build() -> LabScene:
	var scene := LabScene.new()
	var is_3d := _view == "3d"
	var phase: Resource = AuthoringCase.with(BossPhase.new(), {"attacks": [_attack]})
	scene.boss = (
		AuthoringCase
		. with(
			Boss3D.new() if is_3d else Boss.new(),
			{
				"phases": [phase],
				"collision_layer": 4,
				"collision_mask": 3 if _is_solid else 1,
				"contact_damage": _contact_damage,
			}
		)
	)
	if _view == "top_down":
		scene.boss.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	scene.boss.add_child(_shape(Rect2(-24, -24 if _view == "top_down" else -72, 48, 72), true))
	for rect in _walls + ([] if _view == "top_down" else [Rect2(-3000, 0.1, 6000, 64)]):
		scene.add_child(_wall(rect))
	if _has_platform:
		scene.add_child(_wall(Rect2(70, -100, 90, 12), _view == "side"))
	scene.add_bot(5 if _is_solid else 1)
	scene.add_child(scene.boss)
	return scene


func _between(from: float, to: float) -> float:
	return snappedf(_random.randf_range(from, to), 0.01)


func _pick(choices: Array) -> Variant:
	return choices[_random.randi() % choices.size()]


func _make_attack() -> AttackDef:
	var values := {
		"id": "it",
		"kind": _pick(KINDS),
		"hit_shape": AttackDef.SHAPE_ARC,
		"windup_time": _between(0.15, 0.9),
		"active_time": _between(0.05, 0.7),
		"reach": _between(80, 360),
		"hit_radius": _between(70, 300),
		"hit_half_angle": _between(30, 170),
		"split": _random.randi_range(1, 7),
		"volley": _random.randi_range(1, 3),
		"shot_speed": _between(150, 700),
		"shot_life": _between(1, 2),
		"beam_width": _between(16, 120),
		"blast_radius": _between(40, 160),
	}
	if values.kind == AttackDef.KIND_TIMELINE:
		values.effects = [_pattern(), _pick([_ring(), _blast(), null])].filter(func(it): return it)
	return AuthoringCase.with(AttackDef.new(), values)


func _pattern() -> BosskitEmit:
	var shot := {
		"speed": _between(120, 420),
		"radius": _between(5, 18),
		"life": _between(1, 2.5),
		"turn_rate": _pick([0, 0, _between(-60, 60)]),
		"at_wall": _pick([BosskitHazard.AT_WALL_END, BosskitHazard.AT_WALL_BOUNCE]),
	}
	var values := {
		"hazard": AuthoringCase.with(BosskitHazard.new(), shot),
		"beat": BosskitEmit.BEAT_ACTIVE,
		"count": _random.randi_range(1, 20),
		"spread": _between(20, 360),
		"spin": _pick([0, _between(-25, 25)]),
		"angle_jitter": _pick([0, _between(0, 15)]),
		"repeat": _random.randi_range(1, 5),
		"repeat_every": _between(0.08, 0.25),
	}
	return AuthoringCase.with(BosskitEmit.new(), values)


func _ring() -> BosskitEmit:
	var ring := {
		"speed": 0, "growth": _between(150, 400), "thickness": _between(8, 40), "life": 1.5
	}
	var hazard: Resource = AuthoringCase.with(BosskitHazard.new(), ring)
	return AuthoringCase.with(
		BosskitEmit.new(), {"hazard": hazard, "beat": BosskitEmit.BEAT_RECOVER}
	)


func _blast() -> BosskitStrike:
	var values := {"shape": BosskitStrike.SHAPE_CIRCLE, "radius": _between(60, 260)}
	return AuthoringCase.with(
		BosskitStrike.new(), values.merged({"beat": BosskitStrike.BEAT_RECOVER})
	)


func _wall(rect: Rect2, is_one_way := false) -> Node:
	var wall: Node = StaticBody3D.new() if _view == "3d" else StaticBody2D.new()
	var shape := _shape(rect)
	if is_one_way:
		shape.one_way_collision = true
	wall.add_child(shape)
	return wall


## A box that fills `rect`, or for a body that is not seen from the side a round shape.
func _shape(rect: Rect2, is_a_body := false) -> Node:
	if _view == "3d":
		var size := Vector3(rect.size.x, rect.size.y, maxf(rect.size.x, 300)) / METRE
		var solid: Shape3D = AuthoringCase.with(BoxShape3D.new(), {"size": size})
		if is_a_body:
			solid = AuthoringCase.with(
				CapsuleShape3D.new(), {"radius": size.x / 2, "height": size.y}
			)
		var middle := Vector3(rect.get_center().x, -rect.get_center().y, 0) / METRE
		return AuthoringCase.with(CollisionShape3D.new(), {"shape": solid, "position": middle})
	if is_a_body and _view == "top_down":
		var circle: Resource = AuthoringCase.with(CircleShape2D.new(), {"radius": rect.size.x / 2})
		return AuthoringCase.with(CollisionShape2D.new(), {"shape": circle})
	var shape: Resource = AuthoringCase.with(RectangleShape2D.new(), {"size": rect.size})
	return AuthoringCase.with(
		CollisionShape2D.new(), {"shape": shape, "position": rect.get_center()}
	)
