class_name DemoTableArena
extends BosskitArena
## One boss of a table and the hunter, in that boss's arena.

const BOSS := preload("res://demo/room/boss.tscn")
const HUNTER := preload("res://demo/player/hunter.tscn")
const STAND_IN := preload("res://demo/bosses/stand_in.tscn")
const FLOORS := "res://demo/bosses/floors/%s.svg"
const PLAIN_FLOOR := preload("res://demo/bosses/floors/plain.svg")
## The floor's size in the art. It grows to hold a table's anchors and spawn point, with a margin.
const FLOOR := Rect2(-576, -416, 1152, 832)
const FLOOR_MARGIN := 64.0
## Pixels from the middle at which the hunter starts.
const START_DISTANCE := 256.0
const HUNTER_HEALTH := 100
const STRIKE_DAMAGE := 6.0
const ENEMY_LAYER := 3
const HIT_FLASH := Color(2.2, 2.2, 2.2)

var boss: Boss
var hunter: DemoHunter
var info: DemoBossInfo

var _pixels_per_unit := 1.0

@onready var _floor: Sprite2D = $Floor


## The floor, grown to hold the anchors and spawn point in `boss_info`.
static func floor_for(boss_info: DemoBossInfo, pixels_per_unit: float) -> Rect2:
	var grown := FLOOR
	for point: Vector3 in boss_info.anchors.values() + [boss_info.spawn]:
		var place := Vector2(point.x, point.z) * pixels_per_unit
		grown = grown.merge(Rect2(place, Vector2.ZERO).grow(FLOOR_MARGIN))
	return grown


## A table is untrusted input, so only a plain identifier may choose a file.
static func find_art(pattern: String, art: String, fallback: Resource) -> Resource:
	var is_ours := art.is_valid_ascii_identifier() and ResourceLoader.exists(pattern % art)
	return load(pattern % art) if is_ours else fallback


## Starts a fresh fight with a boss that `table` can configure.
func start(table: BosskitTable, id: String) -> void:
	clear()
	info = DemoBossInfo.new(table, id)
	_pixels_per_unit = table.pixels_per_unit
	_lay_out()
	boss = BOSS.instantiate()
	for model in info.models:
		boss.add_child(_make_rig(model))
	add_child(boss)
	table.configure(boss, id)
	boss.damaged.connect(_on_boss_damaged)
	hunter = HUNTER.instantiate()
	hunter.max_health = HUNTER_HEALTH
	hunter.position.x = START_DISTANCE if boss.position.x < 0.0 else -START_DISTANCE
	hunter.set_collision_mask_value(ENEMY_LAYER, true)
	# Otherwise a tall boss would hide the hunter.
	hunter.z_index = 1
	add_child(hunter)
	hunter.set_strike_damage(STRIKE_DAMAGE)


func clear() -> void:
	for fighter: Node in [boss, hunter]:
		if fighter:
			remove_child(fighter)
			fighter.queue_free()
	boss = null
	hunter = null
	info = null


## The rectangle of everything that is drawn, walls included.
func get_outline() -> Rect2:
	return _floor.transform * _floor.get_rect()


func to_pixels(point: Vector3) -> Vector2:
	return Vector2(point.x, point.z) * _pixels_per_unit


func to_units(place: Vector2) -> Vector3:
	return Vector3(place.x, 0.0, place.y) / _pixels_per_unit


## Where `fighter` is.
func locate(fighter: Node2D) -> Vector2:
	return fighter.position


func get_floor() -> Rect2:
	return bounds


func _lay_out() -> void:
	bounds = floor_for(info, _pixels_per_unit)
	_floor.texture = find_art(FLOORS, info.area, PLAIN_FLOOR)
	_floor.position = bounds.get_center()
	_floor.scale = bounds.size / FLOOR.size
	($NorthWest as Node2D).position = bounds.position
	($SouthEast as Node2D).position = bounds.end


## A form is found by its node's name, which is its `model_id`.
func _make_rig(model: String) -> Node2D:
	var scene: PackedScene = find_art("res://demo/bosses/%s.tscn", model, STAND_IN)
	var rig: Node2D = scene.instantiate()
	rig.scale *= info.model_scale
	if model:
		rig.name = model
	if scene == STAND_IN:
		rig.modulate = Color.from_hsv(posmod(model.hash() * 37, 360) / 360.0, 0.4, 1.0)
	return rig


func _on_boss_damaged(_hit: BosskitHit) -> void:
	boss.create_tween().tween_property(boss, ^"modulate", Color.WHITE, 0.12).from(HIT_FLASH)
