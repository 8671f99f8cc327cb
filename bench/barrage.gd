class_name BenchBarrage
extends Node2D
## The benchmark's shots: rings of them fly out past a player and a wall, which stop a few.

const RINGS := 6
const RING_TICKS := 5
const SPEED := 300.0
const RADIUS := 4.0
const PLAYER := Rect2(600, -100, 20, 200)
const WALL := Rect2(-820, -100, 20, 200)
## So that as many as were asked for are still in flight at the end.
const SURPLUS := 1.11

var _player := BenchPlayer.new()
var _count_shots: Callable


func build(_scene: String, contender: String, count: int) -> void:
	_add_body(_player, PLAYER, BenchCrowd.PLAYER_LAYER).add_to_group(&"player")
	_add_body(StaticBody2D.new(), WALL, BenchCrowd.WORLD_LAYER)
	var ring_size := ceili(count * SURPLUS / RINGS)
	if contender == "bosskit":
		_fire_from_a_boss(ring_size)
		return
	var gun: Node2D = TunedShots.new(_player) if contender == "tuned" else Node2D.new()
	add_child(gun)
	_count_shots = (gun as TunedShots).count if gun is TunedShots else gun.get_child_count
	for _ring: int in RINGS:
		for index: int in ring_size:
			var velocity := Vector2.from_angle(TAU * index / ring_size) * SPEED
			if gun is TunedShots:
				(gun as TunedShots).fire(velocity)
			else:
				gun.add_child(PlainShot.new(velocity))
		for _tick: int in RING_TICKS:
			await get_tree().physics_frame


func start_counting() -> void:
	_player.hits = 0


## Hits landed since the counting started, and shots still in flight.
func work() -> Array[int]:
	return [_player.hits, _count_shots.call()]


func _fire_from_a_boss(ring_size: int) -> void:
	var rings := AttackDef.new()
	rings.id = &"rings"
	rings.kind = AttackDef.KIND_PROJECTILE
	rings.split = ring_size
	rings.volley = RINGS
	rings.fan_half_angle = 180.0
	rings.shot_speed = SPEED
	rings.shot_radius = RADIUS
	rings.shot_life = 60.0
	rings.windup_time = 0.0
	rings.active_time = (RINGS - 1) * RING_TICKS / 60.0
	var boss := Boss.new()
	boss.phases = [BossPhase.new()]
	boss.phases[0].attacks = [rings]
	boss.phases[0].move_speed = 0.0
	boss.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	boss.auto_attack = false
	add_child(boss)
	boss.request_attack(&"rings")
	_count_shots = boss.get_hazard_count


func _add_body(body: PhysicsBody2D, rect: Rect2, layer: int) -> PhysicsBody2D:
	var box := CollisionShape2D.new()
	var shape := RectangleShape2D.new()
	shape.size = rect.size
	box.shape = shape
	body.position = rect.get_center()
	body.collision_layer = layer
	body.add_child(box)
	add_child(body)
	return body
