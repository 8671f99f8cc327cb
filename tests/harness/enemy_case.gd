class_name EnemyCase
extends FightCase
## Builds top-down fights in code. Bodies are circles of radius 10, and there is no floor.

const TO_SIDE_VIEW := {"motion_mode": CharacterBody2D.MOTION_MODE_GROUNDED}


func _ready() -> void:
	pass


func disc(radius := 10.0) -> CollisionShape2D:
	return with(CollisionShape2D.new(), {"shape": with(CircleShape2D.new(), {"radius": radius})})


## An enemy at the origin, with every default unless `values` says otherwise.
func add_enemy(values := {}, parts := [], enemy := BosskitEnemy.new()) -> BosskitEnemy:
	with(enemy, {"name": "Enemy", "collision_layer": BOSS_LAYER})
	for part: Node in [disc()] + parts:
		enemy.add_child(part)
	add_child(with(enemy, values), true)
	return enemy


func add_hero(place := Vector2(40, 0), hero: CollisionObject2D = Dummy.new()) -> Variant:
	with(hero, {"name": "Hero", "position": place, "collision_layer": PLAYER_LAYER})
	hero.add_child(disc())
	hero.add_to_group("player")
	add_child(hero, true)
	return hero


## `count` enemies around the origin, each in range of it.
func add_ring(count: int, values := {}) -> Array:
	return range(count).map(
		func(index: int) -> BosskitEnemy:
			var place := Vector2.from_angle(TAU * index / count) * 45
			return add_enemy(values.merged({"position": place}))
	)


func swinging(enemies: Array) -> Array:
	return enemies.filter(
		func(it: Variant) -> bool: return is_instance_valid(it) and it.get_current_attack() != null
	)
