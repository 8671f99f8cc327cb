class_name FightCase
extends AuthoringCase
## Builds 2D fights in code. Origins are at the feet, on a floor at y = 0.

var ground: StaticBody2D


func _ready() -> void:
	ground = add_wall(Rect2(-5000, 0, 10000, 100))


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


func marker() -> Marker2D:
	return with(Marker2D.new(), {"name": "Marker"})
