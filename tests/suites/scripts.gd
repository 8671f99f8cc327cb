extends FightCase
## Scripts that extend the boss or an attack.


class Ordinary:
	extends Boss

	var health_in_ready := 0.0
	var physics_calls := 0

	func _ready():
		health_in_ready = health
		max_health = 100
		phases = [BossPhase.new()]
		phases[0].attacks.append(AttackDef.new())

	func _physics_process(_delta):
		physics_calls += 1


class Fickle:
	extends Boss

	var next: Array[BossPhase]

	func _choose_attack(candidates):
		phases = next
		return candidates[0]


class Clumsy:
	extends Boss

	func _choose_target():
		return "the player"

	func _choose_attack(_candidates):
		return AttackDef.new()

	func _steer(_velocity, _delta):
		return Vector2.ONE / 0.0

	func _modify_damage():
		pass


class Halving:
	extends Boss

	func _modify_damage(hit):
		return hit.damage / 2


class Lunge:
	extends AttackDef

	var calls := []

	func _start(_boss: Boss):
		calls.append("start")

	func _strike(_boss: Boss):
		calls.append("strike")

	func _steer(boss: Boss, velocity: Vector2, _delta: float) -> Vector2:
		return boss.get_facing() * 600 if boss.get_state() == Boss.STATE_ACTIVE else velocity

	func _finish(_boss: Boss, cancelled: bool):
		calls.append("cancel" if cancelled else "finish")


func test_ready_and_physics_process_do_not_replace_the_fight():
	var boss := add_boss({}, [], Ordinary.new())
	var player: Dummy = add_player()
	check_eq([boss.health_in_ready, boss.health], [40.0, 100.0])
	check_eq(await until(boss, &"active"), 87)
	check_eq([boss.physics_calls, player.hits], [87, [1.0]])


func test_a_hook_may_replace_the_attacks_that_it_was_offered():
	var boss := add_boss({}, [], Fickle.new())
	boss.next.append(phase({"attacks": [attack({"id": "slam"})]}))
	add_player()
	await until(boss, &"windup")
	check_eq(boss.get_current_attack().id, &"slam")


func test_each_clumsy_hook_is_named_once_and_the_fight_goes_on():
	var boss := add_boss({}, [], Clumsy.new())
	var player: Dummy = add_player(150)
	expect_log("`_choose_target` must return a Node2D or null")
	expect_log("`_choose_attack` returned an attack that none of the phases has")
	expect_log("`_steer` returned a velocity that is not finite")
	expect_log("`_modify_damage` cannot be called")
	await seconds(4)
	boss.take_damage(1)
	check_eq([player.hits.size(), boss.health], [2, 39.0])


func test_armour_may_return_the_damage():
	var boss := add_boss({}, [], Halving.new())
	boss.take_damage(10)
	check_eq(boss.health, 35.0)


func test_a_script_on_an_attack_makes_a_lunge():
	var lunge: Lunge = with(Lunge.new(), {"reach": 300, "hit_radius": 40, "active_time": 0.5})
	var boss := add_boss({"phases": [phase({"attacks": [lunge], "move_speed": 0})]})
	var player: Dummy = add_player(280)
	await until(boss, &"recover")
	check_near(boss.position.x, 300, 0.1)
	await until(boss, &"windup")
	boss.kill()
	check_eq([player.hits, lunge.calls], [[1.0], ["start", "strike", "finish", "start", "cancel"]])
