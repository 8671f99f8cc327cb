extends EnemyCase
## BosskitHurtbox against the player's weapon areas.

const BODY := Rect2(-10, -10, 20, 20)
const PASSIVE := {
	"aggro_radius": 1, "max_health": 100, "invulnerable_time": 0, "knockback_taken": 0
}


class Sword:
	extends Area2D

	var damage := 3


func hurtbox(rect := BODY, values := {}) -> BosskitHurtbox:
	return area(rect, values, BosskitHurtbox.new())


## A hero to the right, whose weapon covers the origin but is switched off.
func add_weapon(weapon := Area2D.new()) -> Area2D:
	area(Rect2(-80, -30, 80, 60), {}, weapon).add_to_group("weapons")
	weapon.get_child(0).disabled = true
	add_hero(Vector2(50, 0)).add_child(weapon)
	return weapon


func swing(weapon: Area2D, length := 5) -> void:
	weapon.get_child(0).disabled = false
	await ticks(length)
	weapon.get_child(0).disabled = true
	await ticks(2)


func test_each_swing_hits_once_with_a_source_and_a_push():
	var enemy := add_enemy(PASSIVE.merged({"knockback_taken": 0.1}, true), [hurtbox()])
	var hits := record(enemy.damaged)
	var weapon := add_weapon()
	await seconds(1)
	for length in [30, 2, 5]:
		await swing(weapon, length)
	check_eq(
		[enemy.health, hits[0].source, hits[0].knockback],
		[97.0, weapon.get_parent(), Vector2(-16, 0)]
	)


func test_a_swing_of_one_tick_hits_once_though_the_weapons_turn_comes_first():
	var hits := record(add_enemy(PASSIVE, [hurtbox()]).damaged)
	var weapon := add_weapon()
	await ticks(5)
	for is_on in [1, 0, 1, 0, 1, 0, 0, 0, 1, 1, 0, 0]:
		await get_tree().physics_frame
		weapon.get_child(0).disabled = not is_on
	check_eq(hits.size(), 4)


func test_a_weapon_that_is_switched_by_monitoring_or_monitorable_hits_once_for_each_swing():
	var hits := record(add_enemy(PASSIVE, [hurtbox()]).damaged)
	for switch: String in ["monitoring", "monitorable"]:
		var weapon := add_weapon(with(Area2D.new(), {switch: false}))
		weapon.get_child(0).disabled = false
		for swings in 3:
			await seconds(0.5)
			check_eq([switch, hits.size()], [switch, swings])
			weapon.set(switch, true)
			await ticks(5)
			weapon.set(switch, false)
		weapon.get_parent().free()
		hits.clear()


func test_a_slash_that_is_spawned_with_monitoring_off_is_named_unless_it_has_no_mask():
	var hits := record(add_enemy(PASSIVE, [hurtbox()]).damaged)
	expect_log("freed with its `monitoring` off")
	for mask in [1, 1, 0]:
		var slash := area(BODY, {"monitoring": false, "collision_mask": mask})
		slash.add_to_group("weapons")
		add_child(slash)
		await ticks(10)
		slash.free()
	check_eq(hits.size(), 1)


func test_a_sword_or_a_bullet_that_never_monitors_still_hits():
	var hits := record(add_enemy(PASSIVE, [hurtbox()]).damaged)
	var sword := add_weapon(with(Area2D.new(), {"monitoring": false}))
	await ticks(3)
	await swing(sword)
	var bullet := area(BODY, {"monitoring": false, "position": Vector2(-100, 0)})
	bullet.add_to_group("weapons")
	add_child(bullet)
	await create_tween().tween_property(bullet, "position:x", 100, 0.5).finished
	check_eq(hits.size(), 2)


func test_a_swing_that_leaves_and_comes_back_hits_once():
	var enemy := add_enemy(PASSIVE, [hurtbox()])
	var weapon := add_weapon()
	weapon.get_child(0).disabled = false
	for y in [0, 100, 0]:
		weapon.position.y = y
		await ticks(4)
	check_eq(enemy.health, 99.0)


func test_a_blade_that_never_stops_hits_on_each_pass():
	var enemy := add_enemy(PASSIVE, [hurtbox()])
	var weapon := add_weapon()
	weapon.get_child(0).disabled = false
	for y in [0, 100, 0]:
		weapon.position.y = y
		await ticks(30)
	check_eq(enemy.health, 98.0)


func test_the_weapon_says_how_hard_by_property_or_metadata():
	var enemy := add_enemy(PASSIVE, [hurtbox()])
	var hits := record(enemy.damaged)
	var sword := add_weapon(Sword.new())
	sword.set_meta("knockback", 40)
	await swing(sword)
	check_eq([hits[0].damage, hits[0].knockback], [3.0, Vector2(-40, 0)])
	var club := add_weapon()
	for damage in [0.5, "lots"]:
		club.set_meta("damage", damage)
		await swing(club)
	expect_log("its `damage` is not a number")
	check_eq(enemy.health, 95.5)


func test_a_swing_across_a_bosss_body_and_weak_point_hits_the_weak_point_once():
	var parts := [hurtbox(), hurtbox(Rect2(-5, -25, 10, 10), {"damage_multiplier": 2.5})]
	var boss := add_boss({"gravity": 0, "auto_attack": false}, parts)
	await swing(add_weapon())
	check_eq(boss.health, 37.5)


func test_calls_on_it_go_through_the_damage_contract():
	var eye := hurtbox(BODY, {"damage_multiplier": 2})
	var enemy := add_enemy(PASSIVE, [eye])
	var hit: BosskitHit = with(BosskitHit.new(), {"damage": 4})
	var outcomes := [eye.take_damage(1), eye.apply_hit(2, Vector2.LEFT), eye.receive_hit(hit)]
	check_eq([outcomes, enemy.health, hit.damage], [[0, 0, 0], 86.0, 4.0])


func test_another_fighters_swing_goes_through_it_once():
	var victim := add_enemy(
		PASSIVE.merged({"team": "allies"}), [hurtbox(BODY, {"damage_multiplier": 2})]
	)
	var enemy := add_enemy({"position": Vector2(40, 0), "hit_mask": 0xFF})
	enemy.target = victim
	await until(enemy, &"recover")
	check_eq(victim.health, 98.0)


func test_other_areas_and_the_teams_own_weapons_do_nothing():
	var enemy := add_enemy(PASSIVE, [hurtbox()])
	var magnet := add_weapon()
	magnet.remove_from_group("weapons")
	var friendly := add_weapon()
	friendly.get_parent().add_to_group("enemies")
	await swing(magnet)
	await swing(friendly)
	check_eq(enemy.health, 100.0)


func test_a_weak_point_changes_sides_and_leaves_with_death():
	var back := hurtbox(BODY, {"position": Vector2(-15, 0)})
	var enemy := add_enemy({}, [back])
	add_hero(Vector2(-100, 0))
	await ticks(2)
	check_eq(back.position.x, 15.0)
	enemy.kill()
	check_eq(layers_in_world(back), 0)
	enemy.reset()
	check_eq([layers_in_world(back), back.position.x], [1, -15.0])


func test_it_takes_hits_while_the_fighter_is_not_stepped():
	var enemy := add_enemy(PASSIVE.merged({"auto_step": false}), [hurtbox()])
	await swing(add_weapon())
	check_eq(enemy.health, 99.0)


func test_without_a_fighter_it_says_so():
	var stray := hurtbox()
	add_child(stray)
	expect_log("it is not below a Boss or a BosskitEnemy")
	check_eq(stray.take_damage(1), BosskitHit.IGNORED)


func test_a_pooled_bullet_hits_on_each_flight():
	var enemy := add_enemy(PASSIVE, [hurtbox()])
	var bullet := area(BODY)
	bullet.add_to_group("weapons")
	add_child(bullet)
	for parking in [["position", Vector2(-900, 0)], ["process_mode", Node.PROCESS_MODE_DISABLED]]:
		for _flight in 3:
			with(bullet, {"position": Vector2.ZERO, "process_mode": Node.PROCESS_MODE_INHERIT})
			await ticks(3)
			bullet.set(parking[0], parking[1])
			await ticks(3)
	check_eq(enemy.health, 94.0)


func test_the_killing_blow_can_send_it_to_a_pool():
	var enemy := add_enemy({"max_health": 1}, [hurtbox()])
	enemy.died.connect(func(): enemy.process_mode = Node.PROCESS_MODE_DISABLED)
	await swing(add_weapon())
	check_eq(enemy.get_state_name(), &"dead")
