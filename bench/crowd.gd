class_name BenchCrowd
extends Node2D
## The benchmark's scenes. Each contender gets the same bodies, shapes and sprites.

const WORLD_LAYER := 1
const PLAYER_LAYER := 2
const ENEMY_LAYER := 4
const ROW_LENGTH := 50
## Pixels from one side-view fighter to the next, and from one floor to the next.
const SIDE_PITCH := Vector2(300, 200)
## Top-down enemies stand close enough to touch elbows.
const PACK_PITCH := Vector2(31, 31)
## Far enough for nobody to arrive before the run ends.
const PLAYER_PLACE := Vector2(-20000, 0)

var _fighters: Array[CharacterBody2D] = []
var _starts: PackedVector2Array = []
var _players: Array[BenchPlayer] = []
var _phases: Array[BossPhase] = [BossPhase.new()]
var _texture := PlaceholderTexture2D.new()
var _shapes: Dictionary[Vector2, Shape2D] = {}


func build(scene: String, contender: String, count: int) -> void:
	_phases[0].attacks = [AttackDef.new()]
	var is_side_view := scene in ["bosses", "idle_side_view"]
	if scene != "bosses":
		_add_player(PLAYER_PLACE).add_to_group(&"player")
	for index: int in count:
		var cell := Vector2(index % ROW_LENGTH, floori(float(index) / ROW_LENGTH))
		var place := cell * (SIDE_PITCH if is_side_view else PACK_PITCH)
		if is_side_view and cell.x == 0.0:
			_add_floor(place.y)
		if scene == "bosses":
			_add_fighter(_boss(contender, place, index), place, Rect2(-20, -80, 40, 80))
		else:
			_add_fighter(_enemy(contender, scene), place, Rect2(-10, -20, 20, 20))


func start_counting() -> void:
	for fighter: CharacterBody2D in _fighters:
		_starts.append(fighter.position)
	for player: BenchPlayer in _players:
		player.hits = 0


## Hits landed and pixels walked since the counting started.
func work() -> Array[int]:
	var hits := 0
	var pixels := 0
	for player: BenchPlayer in _players:
		hits += player.hits
	for index: int in _fighters.size():
		pixels += floori(_fighters[index].position.distance_to(_starts[index]))
	return [hits, pixels]


## Brings the player within aggro of the first fighter, and returns 1 if that comes for it.
func count_woken() -> int:
	_players[0].position = Vector2(-150, 0)
	await get_tree().create_timer(0.2).timeout
	return int(_fighters[0].position.x < _starts[0].x - 5.0)


## A boss with a player of its own in reach. Every other one faces left.
func _boss(contender: String, place: Vector2, index: int) -> CharacterBody2D:
	var player := _add_player(place + Vector2(60 if index % 2 else -60, 0))
	var boss: CharacterBody2D
	if contender == "bosskit":
		boss = Boss.new()
		boss.set(&"phases", _phases)
	else:
		boss = TunedBoss.new() if contender == "tuned" else PlainBoss.new()
	boss.set(&"draw_marks", false)
	boss.set(&"target_path", player.get_path())
	var hitbox := Area2D.new()
	hitbox.name = &"Hitbox"
	hitbox.collision_layer = 0
	hitbox.collision_mask = PLAYER_LAYER
	hitbox.add_child(_box(Rect2(20, -60, 70, 60)))
	boss.add_child(hitbox)
	return boss


func _enemy(contender: String, scene: String) -> CharacterBody2D:
	var enemy: CharacterBody2D
	if contender == "bosskit":
		enemy = BosskitEnemy.new()
	else:
		enemy = TunedEnemy.new() if contender == "tuned" else PlainEnemy.new()
	if scene == "idle_side_view":
		enemy.motion_mode = CharacterBody2D.MOTION_MODE_GROUNDED
	else:
		enemy.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	if scene.begins_with("chase"):
		enemy.set(&"aggro_radius", 100000.0)
	if scene == "chase_no_spacing":
		enemy.set(&"spacing", 0.0)
	return enemy


func _add_fighter(fighter: CharacterBody2D, place: Vector2, body: Rect2) -> void:
	var sprite := Sprite2D.new()
	sprite.name = &"Sprite"
	sprite.texture = _texture
	fighter.add_child(sprite)
	fighter.add_child(_box(body))
	fighter.position = place
	fighter.collision_layer = ENEMY_LAYER
	fighter.collision_mask = WORLD_LAYER
	_fighters.append(fighter)
	add_child(fighter)


func _add_player(place: Vector2) -> BenchPlayer:
	var player := BenchPlayer.new()
	player.position = place
	player.collision_layer = PLAYER_LAYER
	player.add_child(_box(Rect2(-10, -40, 20, 40)))
	_players.append(player)
	add_child(player)
	return player


func _add_floor(height: float) -> void:
	var ground := StaticBody2D.new()
	ground.add_child(_box(Rect2(-SIDE_PITCH.x, height, SIDE_PITCH.x * (ROW_LENGTH + 1), 20)))
	add_child(ground)


func _box(rect: Rect2) -> CollisionShape2D:
	if not rect.size in _shapes:
		var shape := RectangleShape2D.new()
		shape.size = rect.size
		_shapes[rect.size] = shape
	var box := CollisionShape2D.new()
	box.shape = _shapes[rect.size]
	box.position = rect.get_center()
	return box
