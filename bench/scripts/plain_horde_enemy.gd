class_name PlainHordeEnemy
extends PlainEnemy
## An enemy that keeps its distance from the others while it chases, through a grid.

const SPACING := 32.0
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

var _registered := Vector2.INF


func _steer(here: Vector2, walk: Vector2) -> Vector2:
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


## For each neighbour: the direction away from it in x and y, and the overlap in z.
func _neighbours(here: Vector2) -> PackedVector3Array:
	var own_entry := _registered
	_register(here)
	var found := PackedVector3Array()
	var first := Vector2i(((here - Vector2(SPACING, SPACING)) / CELL).floor())
	for x: int in 2:
		for y: int in 2:
			var cell := first + Vector2i(x, y)
			if not _grid.has(cell):
				continue
			for other: Vector2 in _grid[cell]:
				var distance := here.distance_to(other)
				if distance < SPACING and distance > 0.0 and other != own_entry:
					var away := (here - other) / distance
					found.append(Vector3(away.x, away.y, 1.0 - distance / SPACING))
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
