class_name FightCase
extends TestCase
## Builds fights in code. Origins are at the feet, on a floor at y = 0.

const WORLD_LAYER := 1
const PLAYER_LAYER := 2
const BOSS_LAYER := 4
const CLIPS := {
	"idle": 1.0, "swipe_windup": 1.0, "swipe_active": 1.0, "phase_shift": 0.5, "death": 0.5
}

var ground: StaticBody2D


func _ready() -> void:
	ground = add_wall(Rect2(-5000, 0, 10000, 100))


## Sets each of `values` as a property of `object`, and returns the object.
func with(object: Object, values: Dictionary) -> Variant:
	for key: String in values:
		assert(key in object, "%s has no %s" % [object, key])
		object.set(key, values[key])
	return object


func attack(values := {}) -> AttackDef:
	return with(AttackDef.new(), values.merged({"id": "swipe"}))


func phase(values := {}) -> BossPhase:
	return with(BossPhase.new(), values.merged({"attacks": [attack()]}))


## Phases at full, half and quarter health.
func three_phases() -> Array:
	return [phase(), phase({"enter_at_health_ratio": 0.5}), phase({"enter_at_health_ratio": 0.25})]


## A boss 40 wide and 80 tall at the origin, with three phases unless `values` says otherwise.
func add_boss(values := {}, parts := [], boss := Boss.new()) -> Boss:
	with(boss, {"name": "Boss", "collision_layer": BOSS_LAYER, "phases": three_phases()})
	boss.add_child(box(Rect2(-20, -80, 40, 80)))
	for part: Node in parts:
		boss.add_child(part)
	add_child(with(boss, values), true)
	return boss


## A boss with one phase, whose one attack has `values`.
func add_boss_with(values: Dictionary, parts := []) -> Boss:
	return add_boss({"phases": [phase({"attacks": [attack(values)]})]}, parts)


## A player 20 wide and 40 tall.
func add_player(x := 60.0, player: CollisionObject2D = Dummy.new()) -> Variant:
	with(player, {"name": "Player", "position": Vector2(x, 0), "collision_layer": PLAYER_LAYER})
	player.add_child(box(Rect2(-10, -40, 20, 40)))
	player.add_to_group("player")
	add_child(player, true)
	return player


func add_wall(rect: Rect2) -> StaticBody2D:
	var wall := StaticBody2D.new()
	wall.add_child(box(rect))
	add_child(wall)
	return wall


func box(rect: Rect2) -> CollisionShape2D:
	var shape: RectangleShape2D = with(RectangleShape2D.new(), {"size": rect.size})
	return with(CollisionShape2D.new(), {"shape": shape, "position": rect.get_center()})


func area(rect: Rect2, values := {}, node := Area2D.new()) -> Area2D:
	node.add_child(box(rect))
	return with(node, values)


func hitbox(rect := Rect2(20, -60, 70, 60), called := "Hitbox") -> Area2D:
	return area(rect, {"name": called, "collision_layer": 8, "collision_mask": PLAYER_LAYER})


func is_open(node: Area2D) -> bool:
	return node.get_children().any(func(shape: Node) -> bool: return not shape.disabled)


## A player whose clips take the node `Marker` from x = 0 to x = 100.
func animation_player(lengths := {}) -> AnimationPlayer:
	var library := AnimationLibrary.new()
	var clips := lengths.merged(CLIPS)
	for clip_name: String in clips:
		var clip: Animation = with(Animation.new(), {"length": clips[clip_name]})
		clip.track_set_path(clip.add_track(Animation.TYPE_VALUE), "Marker:position:x")
		clip.track_insert_key(0, 0.0, 0.0)
		clip.track_insert_key(0, clip.length, 100.0)
		clip.track_set_interpolation_loop_wrap(0, false)
		if clip_name in ["idle", "walk"]:
			clip.loop_mode = Animation.LOOP_LINEAR
		library.add_animation(clip_name, clip)
	var player: AnimationPlayer = with(AnimationPlayer.new(), {"name": "AnimationPlayer"})
	player.add_animation_library("", library)
	return player


func marker() -> Marker2D:
	return with(Marker2D.new(), {"name": "Marker"})


## An array that gains the arguments of each emission of `source`; a lone argument stands bare.
func record(source: Signal) -> Array:
	var calls := []
	source.connect(
		func(...arguments: Array) -> void:
			calls.append(arguments[0] if arguments.size() == 1 else arguments)
	)
	return calls


func ids(attacks: Array) -> Array:
	return attacks.map(func(it: AttackDef) -> String: return it.id)


## `boss` must have exactly one problem, containing `text`, and log it once when it starts.
func check_problem(boss: Node, text: String) -> void:
	var problems: PackedStringArray = boss.get_problems()
	check(problems.size() == 1 and text in problems[0], "the problems are %s" % problems)
	expect_log(text)
	await ticks(3)
