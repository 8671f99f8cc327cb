class_name PlainEnemy
extends CharacterBody2D
## An enemy as one would write it by hand. Top-down, it does not slide while it stands. It keeps
## its distance through a grid, and only while it chases.
##
## No scene lets it reach the player, so it has no swing.

const GRAVITY := 1200.0
const SPEED := 120.0
const ATTACK_RANGE := 48.0
const AGGRO_SLACK := 1.15
const CELL := 64.0
## The overlaps at which it stops walking towards a neighbour, and is pushed away at full speed.
const FIRM_OVERLAP := 0.1
const DEEP_OVERLAP := 0.5
const SIDESTEP := 0.5
const SLIDE_ROUNDS := 2

## The positions of the chasers that have had their turn in this frame, and in the last, by cell.
static var _next_grid: Dictionary[Vector2i, PackedVector2Array] = {}
static var _grid: Dictionary[Vector2i, PackedVector2Array] = {}
static var _grid_frame := 0

@export var aggro_radius := 220.0
@export var spacing := 32.0

var _is_chasing := false
var _registered := Vector2.INF

@onready var _player: Node2D = get_tree().get_first_node_in_group(&"player")
@onready var _sprite: Sprite2D = $Sprite
@onready var _falls := motion_mode == MOTION_MODE_GROUNDED


func _physics_process(delta: float) -> void:
	if not is_instance_valid(_player):
		return
	var here := global_position
	var offset := _player.global_position - here
	var distance := offset.length()
	_is_chasing = distance <= (aggro_radius * AGGRO_SLACK if _is_chasing else aggro_radius)
	if _is_chasing and distance > ATTACK_RANGE:
		var walk := offset / distance * SPEED
		_sprite.flip_h = offset.x < 0.0
		velocity = _keep_apart(here, walk) if spacing > 0.0 else walk
		move_and_slide()
	elif _falls:
		velocity = Vector2(0.0, velocity.y + GRAVITY * delta)
		move_and_slide()


func _keep_apart(here: Vector2, walk: Vector2) -> Vector2:
	var neighbours := _neighbours(here)
	var push := Vector2.ZERO
	var ahead := 0
	var sidestep := Vector2.ZERO
	for neighbour: Vector3 in neighbours:
		var away := Vector2(neighbour.x, neighbour.y)
		push += away * clampf(inverse_lerp(FIRM_OVERLAP, DEEP_OVERLAP, neighbour.z), 0.0, 1.0)
		if walk.dot(away) < 0.0:
			ahead += 1
			var barred := -walk.dot(away) * minf(neighbour.z / FIRM_OVERLAP, 1.0)
			sidestep = away.orthogonal() * signf(walk.dot(away.orthogonal())) * barred
	if ahead == 1:
		walk += sidestep * SIDESTEP
	for _round: int in SLIDE_ROUNDS:
		for neighbour: Vector3 in neighbours:
			var away := Vector2(neighbour.x, neighbour.y)
			walk -= away * minf(walk.dot(away), 0.0) * minf(neighbour.z / FIRM_OVERLAP, 1.0)
	return (walk + push * SPEED).limit_length(SPEED)


## Each is the direction away from a neighbour, and then the overlap with it.
func _neighbours(here: Vector2) -> PackedVector3Array:
	var own_entry := _registered
	_register(here)
	var found := PackedVector3Array()
	var first := Vector2i(((here - Vector2(spacing, spacing)) / CELL).floor())
	for x: int in 2:
		for y: int in 2:
			var cell := first + Vector2i(x, y)
			if not _grid.has(cell):
				continue
			for other: Vector2 in _grid[cell]:
				var distance := here.distance_to(other)
				if distance < spacing and distance > 0.0 and other != own_entry:
					var away := (here - other) / distance
					found.append(Vector3(away.x, away.y, 1.0 - distance / spacing))
	return found


func _register(here: Vector2) -> void:
	if _grid_frame != Engine.get_physics_frames():
		_grid_frame = Engine.get_physics_frames()
		_grid = _next_grid
		_next_grid = {}
	var cell := Vector2i((here / CELL).floor())
	if not _next_grid.has(cell):
		_next_grid[cell] = PackedVector2Array()
	_next_grid[cell].append(here)
	_registered = here
