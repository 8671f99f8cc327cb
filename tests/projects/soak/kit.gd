class_name SoakKit
## Makes the nodes of one view. Sizes are in pixels.

enum View { TOP_DOWN, SIDE, SPACE }

const PLAYER_LAYER := 2
const FIGHTER_LAYER := 4
const WEAPON_LAYER := 8
const HALF_WIDTH := 560.0

var view: View
var _minion: PackedScene

var _table := BosskitTable.from_file("res://boss_arenas.json")


func _init(in_view: View) -> void:
	view = in_view
	_minion = _pack_minion()


func make(kind: String, values := {}, children := []) -> Node:
	var class_2d := kind if kind.begins_with("Boss") else kind + "2D"
	var node: Node = ClassDB.instantiate(kind + "3D" if view == View.SPACE else class_2d)
	for key: String in values:
		node.set(key, values[key])
	children.map(node.add_child)
	return node


## Anywhere in the yard, on its floor.
func place() -> Variant:
	var spot := Vector2(randf_range(-0.9, 0.9), randf_range(-0.9, 0.9)) * HALF_WIDTH
	return [spot, Vector2(spot.x, -25), Vector3(spot.x, 25, spot.y) / 32][view]


func ball(radius: float) -> Node:
	var shape: Resource = SphereShape3D.new() if view == View.SPACE else CircleShape2D.new()
	shape.radius = radius / 32 if view == View.SPACE else radius
	return make("CollisionShape", {"shape": shape})


## A floor if the view has one, and a pillar.
func arena() -> Node:
	var corner := Vector2.ONE * -HALF_WIDTH
	var box := AABB(Vector3(corner.x, 0, corner.y) / 32, Vector3.ONE * HALF_WIDTH / 16)
	var bounds: Variant = box if view == View.SPACE else Rect2(corner, corner * -2)
	var walls := [make("StaticBody", {"position": place()}, [ball(20)])]
	if view != View.TOP_DOWN:
		var plane: Resource = (
			WorldBoundaryShape3D.new() if view == View.SPACE else WorldBoundaryShape2D.new()
		)
		walls.append(make("StaticBody", {}, [make("CollisionShape", {"shape": plane})]))
	return make("BosskitArena", {"bounds": bounds}, walls)


func player() -> Node:
	var weapon := make("Area", {"name": "Weapon", "collision_layer": WEAPON_LAYER}, [ball(60)])
	weapon.add_to_group("weapons")
	var values := {"script": load("res://player.gd"), "collision_layer": PLAYER_LAYER}
	var body := make("CharacterBody", values.merged({"position": place()}), [ball(14), weapon])
	body.add_to_group("player")
	return body


func fighter(is_boss: bool) -> Node:
	var art := MeshInstance3D.new() if view == View.SPACE else make("Sprite")
	var hurtbox := make("BosskitHurtbox", {"collision_mask": WEAPON_LAYER}, [ball(24)])
	var values := {"collision_layer": FIGHTER_LAYER, "position": place(), "stagger_time": 0.2}
	values.merge({"motion_mode": int(view == View.TOP_DOWN), "random_seed": randi_range(1, 999)})
	values.merge({"max_attackers": 3, "spacing": 1 if view == View.SPACE else 32})
	values["script"] = load("res://hooks.gd") if randf() < 0.3 else null
	var kind := "Boss" if is_boss or view == View.SPACE else "BosskitEnemy"
	var node := make(kind, values, [ball(24), art, hurtbox])
	if kind == "Boss":
		configure(node)
	else:
		node.add_child(_clips())
	node.meters = [_with(BosskitMeter.new(), {"id": "heat", "per_damage": 1, "per_second": -5})]
	node.rules = range(randi() % 5).map(func(_index): return _rule())
	return node


## One or two fighters and a wave of one more.
func encounter() -> BosskitEncounter:
	var only_if: String = ["", "health < 0.7", "time > 2"].pick_random()
	var wave: Node = _with(BosskitWave.new(), {"only_if": only_if, "delay": randf()})
	var room: Node = _with(BosskitEncounter.new(), {"shared_health": randf() < 0.5})
	wave.add_child(fighter(false))
	for node in [true, false].slice(randi() % 2).map(fighter) + [wave]:
		room.add_child(node)
	return room


func _with(object: Object, values: Dictionary) -> Object:
	for key: String in values:
		object.set(key, values[key])
	return object


## A rule that waits for anything, and summons or changes a number.
func _rule() -> BosskitRule:
	var conditions := ["", "heat > 9", "attacking", "random < 0.01", "summons == 0", "allies == 0"]
	var summon := {"scene": _minion, "count": 2, "max_alive": 2, "warn_time": randf(), "life": 6}
	var effects := [
		_with(BosskitAdjust.new(), {"meter": "heat", "amount": randf_range(-20, 20)}),
		_with(BosskitSummon.new(), summon.merged({"ends_with_owner": randf() < 0.8})),
		_with(BosskitAdjust.new(), {"amount": 0.2}),
	]
	var values := {"on": randi() % 8, "only_if": conditions.pick_random(), "cooldown": randf() * 4}
	values.effects = [effects.pick_random()]
	if values.on != BosskitRule.ON_DEATH:
		values.merge({"interrupts": randf() < 0.3, "punish_time": [0.0, 0.0, 0.5].pick_random()})
	return _with(BosskitRule.new(), values)


## An enemy that splits into two plain nodes as it dies.
func _pack_minion() -> PackedScene:
	var summon := {"scene": _pack(make("Marker")), "count": 2, "life": 1}
	var split := {"on": BosskitRule.ON_DEATH, "effects": [_with(BosskitSummon.new(), summon)]}
	var values := {"collision_layer": FIGHTER_LAYER, "motion_mode": int(view == View.TOP_DOWN)}
	values.rules = [_with(BosskitRule.new(), split)]
	var hurtbox := make("BosskitHurtbox", {"collision_mask": WEAPON_LAYER}, [ball(12)])
	return _pack(make("BosskitEnemy", values, [ball(12), hurtbox]))


func _pack(root: Node) -> PackedScene:
	for node in root.find_children("*", "", true, false):
		node.owner = root
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	return scene


## As one of the table's bosses.
func configure(boss: Node, index := randi()) -> void:
	var ids := _table.get_boss_ids()
	_table.configure(boss, ids[index % ids.size()])
	if index % 3 == 0:
		boss.phases[0].effects = [_pattern()]


## Shells that can be shot down or sent back, and that burst into bouncing, textured shards.
func _pattern() -> BosskitEmit:
	var shards := _ring(12)
	shards.hazard.at_wall = BosskitHazard.AT_WALL_BOUNCE
	shards.hazard.texture = PlaceholderTexture2D.new()
	var shells := _ring(3)
	shells.repeat = -1
	shells.repeat_every = 2.0
	shells.hazard.warn_time = 0.3
	shells.hazard.health = 2.0
	shells.hazard.reflectable = true
	shells.hazard.end_effects = [shards]
	return shells


func _ring(count: int) -> BosskitEmit:
	var ring := BosskitEmit.new()
	ring.count = count
	ring.spread = 360.0
	ring.hazard = BosskitHazard.new()
	ring.hazard.life = 1.0
	ring.hazard.turn_rate = 40.0
	return ring


func _clips() -> AnimationPlayer:
	var player := AnimationPlayer.new()
	player.add_animation_library("", AnimationLibrary.new())
	for clip in ["idle", "walk", "swipe_windup", "swipe_active", "stagger", "death"]:
		player.get_animation_library("").add_animation(clip, Animation.new())
	return player
