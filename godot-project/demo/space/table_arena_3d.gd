class_name DemoTableArena3D
extends BosskitArena3D
## One boss of a table and the hunter, in 3D. The bot and the HUD use it like a [DemoTableArena].

const BOSS := preload("res://demo/space/boss_3d.tscn")
const HUNTER := preload("res://demo/space/hunter_3d.tscn")
const STAND_IN := preload("res://demo/space/models/stand_in.glb")
const MODELS := "res://demo/space/models/%s.glb"
const METRE := DemoHunter3D.PIXELS_PER_METRE
const WALL_COLOR := Color(0.2, 0.18, 0.3)
## The visible height of a wall and the height of its collision shape, in metres.
const VISIBLE_WALL_HEIGHT := 0.7
const WALL_HEIGHT := 30.0

var boss: Boss3D
var hunter: DemoHunter3D
var info: DemoBossInfo

var _scenery: Node3D


## Starts a fresh fight with a boss that `table` can configure.
func start(table: BosskitTable, id: String) -> void:
	clear()
	info = DemoBossInfo.new(table, id)
	_lay_out()
	boss = BOSS.instantiate()
	for model in info.models:
		var rig: Node3D = DemoTableArena.find_art(MODELS, model, STAND_IN).instantiate()
		rig.name = model if model else "Model"
		boss.add_child(rig)
	for part in table.get_part_ids(id):
		table.part_scenes[part] = DemoTableArena.find_art(MODELS, part, null)
	add_child(boss)
	table.configure(boss, id)
	hunter = HUNTER.instantiate()
	hunter.max_health = DemoTableArena.HUNTER_HEALTH
	var hunter_side := 1.0 if boss.position.x < 0.0 else -1.0
	hunter.position.x = DemoTableArena.START_DISTANCE / METRE * hunter_side
	hunter.set_collision_mask_value(DemoTableArena.ENEMY_LAYER, true)
	add_child(hunter)
	hunter.set_strike_damage(DemoTableArena.STRIKE_DAMAGE)
	boss.rotation.y = signf(hunter.position.x) * PI / 2.0


func clear() -> void:
	for node: Node in [boss, hunter, _scenery]:
		if node:
			remove_child(node)
			node.queue_free()
	boss = null
	hunter = null
	info = null
	_scenery = null


## Where `fighter` is, in pixels as seen from above.
func locate(fighter: Node3D) -> Vector2:
	return Vector2(fighter.position.x, fighter.position.z) * METRE


## The floor, in pixels as seen from above.
func get_floor() -> Rect2:
	return DemoTableArena.floor_for(info, METRE)


func _lay_out() -> void:
	var corner := get_floor().position / METRE
	var size := get_floor().size / METRE
	bounds = AABB(Vector3(corner.x, 0.0, corner.y), Vector3(size.x, 0.0, size.y))
	_scenery = StaticBody3D.new()
	add_child(_scenery)
	var around := bounds.grow(1.0)
	for side: Vector3 in [Vector3.LEFT, Vector3.RIGHT, Vector3.FORWARD, Vector3.BACK]:
		var extent := around.size * (Vector3.ONE - side.abs()) + side.abs()
		var middle := bounds.get_center() + side * (bounds.size + Vector3.ONE) / 2.0
		_add_block(middle, extent)
	_add_block(bounds.get_center() + Vector3.DOWN, around.size)
	if info.post_height > 0.0:
		for anchor: Vector3 in info.anchors.values():
			_add_mesh(
				anchor + Vector3.UP * info.post_height / 2.0, Vector3(0.6, info.post_height, 0.6)
			)
	var paint := Sprite3D.new()
	paint.texture = DemoTableArena.find_art(
		DemoTableArena.FLOORS, info.area, DemoTableArena.PLAIN_FLOOR
	)
	paint.axis = Vector3.AXIS_Y
	paint.shaded = true
	paint.transparent = false
	paint.pixel_size = 1.0
	paint.position = bounds.get_center() + Vector3.UP * 0.005
	var stretch := size / DemoTableArena.FLOOR.size
	paint.scale = Vector3(stretch.x, 1.0, stretch.y)
	_scenery.add_child(paint)


## Adds a wall or the floor. A wall's collision shape reaches far above its mesh.
func _add_block(middle: Vector3, size: Vector3) -> void:
	var is_wall := middle.y == 0.0
	var box := BoxShape3D.new()
	var shape := CollisionShape3D.new()
	box.size = Vector3(size.x, WALL_HEIGHT if is_wall else size.y, size.z)
	shape.shape = box
	shape.position = middle
	_scenery.add_child(shape)
	_add_mesh(middle, Vector3(size.x, VISIBLE_WALL_HEIGHT * 2.0 if is_wall else size.y, size.z))


func _add_mesh(middle: Vector3, size: Vector3) -> void:
	var stone := StandardMaterial3D.new()
	var box := BoxMesh.new()
	var mesh := MeshInstance3D.new()
	stone.albedo_color = WALL_COLOR
	box.size = size
	box.material = stone
	mesh.mesh = box
	mesh.position = middle
	_scenery.add_child(mesh)
