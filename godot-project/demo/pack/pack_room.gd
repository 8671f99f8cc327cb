extends Node2D
## A top-down room of enemies that have no script. The room counts them, and makes an enemy that is
## hurt alert the others near it.

const HIT_FLASH := Color(2.2, 2.2, 2.2)
## Pixels within which a hurt enemy alerts others, even through walls.
const ALERT_RADIUS := 260.0

var _is_over := false

@onready var _hud: DemoHud = $Hud
@onready var _pack: Array[Node] = get_tree().get_nodes_in_group(&"pack")


func _ready() -> void:
	($Floor as NavigationRegion2D).bake_navigation_polygon(false)
	for enemy: BosskitEnemy in _pack:
		enemy.damaged.connect(_on_enemy_damaged.bind(enemy))
		enemy.died.connect(_on_enemy_died.bind(enemy))
	_hud.show_count(_pack.size())


func _unhandled_input(event: InputEvent) -> void:
	if _is_over and event.is_action_pressed(&"retry"):
		get_tree().reload_current_scene()


func _on_enemy_damaged(hit: BosskitHit, hurt: BosskitEnemy) -> void:
	create_tween().tween_property(hurt, ^"modulate", Color.WHITE, 0.12).from(HIT_FLASH)
	for enemy: BosskitEnemy in _pack:
		if enemy.position.distance_to(hurt.position) <= ALERT_RADIUS:
			enemy.target = hit.source


func _on_enemy_died(enemy: BosskitEnemy) -> void:
	_pack.erase(enemy)
	# Draw the dead below the living.
	enemy.z_index = -1
	_hud.show_count(_pack.size())
	if _pack.is_empty():
		_end("The cellar is swept")


func _on_hunter_died() -> void:
	for enemy: BosskitEnemy in _pack:
		enemy.target = null
	_end("Burned out")


func _end(outcome: String) -> void:
	_is_over = true
	_hud.show_outcome(outcome, "Press R or Start to fight again")
