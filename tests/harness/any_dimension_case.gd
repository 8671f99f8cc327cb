class_name AnyDimensionCase
extends AuthoringCase
## Builds one fight for a Boss or, if `is_3d`, for a Boss3D at its usual scale. Places are given
## as in side view: pixels to the right and down, from a floor at 0. In 3D, right is +Z.

var is_3d := false
var ground: Node


## A player that stands still and notes the damage that it takes.
class Victim:
	extends Node

	var hits: Array[float] = []
	var on_hit := func() -> void: pass

	func take_damage(amount: float) -> void:
		hits.append(amount)
		on_hit.call()


func _ready() -> void:
	ground = add_wall(Rect2(-5000, 0, 10000, 100))


## A node of this test's dimension, such as an "Area", with `script`.
func make(kind: String, script: Script = null) -> Node:
	var class_2d := kind if kind.begins_with("Boss") else kind + "2D"
	var node: Node = ClassDB.instantiate(kind + "3D" if is_3d else class_2d)
	node.set_script(script)
	return node


func units(pixels: float) -> float:
	return pixels / 32.0 if is_3d else pixels


func vec(x: float, y := 0.0) -> Variant:
	return Vector3(0, -y, x) / 32.0 if is_3d else Vector2(x, y)


## The reverse of `vec`.
func pixels(vector: Variant) -> Vector2:
	return Vector2(vector.z, -vector.y) * 32.0 if is_3d else vector


## A boss 40 wide and 80 tall at the origin, with three phases unless `values` says otherwise.
func add_boss(values := {}, parts := [], script: Script = null) -> Node:
	var boss := make("Boss", script)
	with(boss, {"name": "Boss", "collision_layer": BOSS_LAYER, "phases": three_phases()})
	for part: Node in [box(Rect2(-20, -80, 40, 80))] + parts:
		boss.add_child(part)
	add_child(with(boss, values), true)
	return boss


## A boss with one phase, whose one attack has `values`.
func add_boss_with(values: Dictionary, parts := []) -> Node:
	return add_boss({"phases": [phase({"attacks": [attack(values)]})]}, parts)


## A player 20 wide and 40 tall.
func add_player(x := 60.0, script: Script = Victim) -> Node:
	var player := make("CharacterBody", script)
	with(player, {"name": "Player", "position": vec(x), "collision_layer": PLAYER_LAYER})
	player.add_child(box(Rect2(-10, -40, 20, 40)))
	player.add_to_group("player")
	add_child(player, true)
	return player


func add_wall(rect: Rect2) -> Node:
	var wall := make("StaticBody")
	wall.add_child(box(rect, 10000))
	add_child(wall)
	return wall


## In 3D it is `depth` deep, or else as deep as it is wide, up to 40.
func box(rect: Rect2, depth := minf(rect.size.x, 40)) -> Node:
	var shape: Resource = BoxShape3D.new() if is_3d else RectangleShape2D.new()
	shape.size = Vector3(depth, rect.size.y, rect.size.x) / 32.0 if is_3d else rect.size
	var center: Variant = vec(rect.get_center().x, rect.get_center().y)
	return with(make("CollisionShape"), {"shape": shape, "position": center})


func area(rect: Rect2, values := {}, script: Script = null, kind := "Area") -> Node:
	var node := make(kind, script)
	node.add_child(box(rect))
	return with(node, values)


func hitbox(rect := Rect2(20, -60, 70, 60), called := "Hitbox") -> Node:
	return area(rect, {"name": called, "collision_layer": 8, "collision_mask": PLAYER_LAYER})


func art() -> Node:
	return with(MeshInstance3D.new(), {"mesh": BoxMesh.new()}) if is_3d else Sprite2D.new()


## A player whose clips take the node `Marker` 100 pixels to the right.
func clips(lengths := {}) -> AnimationPlayer:
	return animation_player(lengths, "z" if is_3d else "x", units(100))


func marker() -> Node:
	return with(make("Marker"), {"name": "Marker"})


## An arena around the origin with these `anchors`.
func add_arena(anchors: Dictionary) -> Node:
	var arena := make("BosskitArena")
	for anchor: String in anchors:
		arena.add_child(with(make("Marker"), {"name": anchor, "position": anchors[anchor]}))
	add_child(arena)
	return arena
