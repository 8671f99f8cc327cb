extends DemoCase
## The demo, played with real input events.

const FIGHT := preload("res://demo/fight.tscn")
const PAD_BUTTONS := [JOY_BUTTON_DPAD_RIGHT, JOY_BUTTON_A, JOY_BUTTON_B, JOY_BUTTON_X]

var fight: Node2D


func start() -> void:
	fight = await enter(FIGHT)


func check_controls(events: Array) -> void:
	await start()
	var player: DemoPlayer = fight.get_node("Player")
	var warden: Boss = fight.get_node("Warden")
	warden.auto_step = false
	await hold(events[0], 30)
	check(player.position.x > 400)
	await hold(events[1], 15)
	check(player.position.y < 500)
	await seconds(1)
	await hold(events[2], 3)
	check_eq(player.action, DemoPlayer.Action.DODGE)
	await seconds(1)
	warden.position.x = player.position.x + 120
	await hold(events[3], 15)
	check_eq(warden.health, warden.max_health - 1)


func test_the_keyboard_runs_jumps_dodges_and_strikes():
	await check_controls([KEY_D, KEY_SPACE, KEY_K, KEY_J].map(key))


func test_the_pad_runs_jumps_dodges_and_strikes():
	await check_controls(PAD_BUTTONS.map(button))


func test_standing_still_is_defeat_and_retry_starts_again():
	await start()
	await hold(key(KEY_R), 2)
	check_eq(get_tree().current_scene, fight)
	await fight.get_node("Player").died
	await seconds(3)
	check_eq(
		[fight.get_node("Hud/Banner").text, fight.get_node("Warden").target], ["Burned out", null]
	)
	await hold(button(JOY_BUTTON_START), 2)
	check(not is_instance_valid(fight))
	check_eq(get_tree().current_scene.get_node("Player").health, 6)


func test_each_attack_hits_a_standing_player_across_its_band():
	await start()
	var warden: Boss = fight.get_node("Warden")
	var player: DemoPlayer = fight.get_node("Player")
	var landed := []
	warden.hit_landed.connect(func(hit): landed.append(hit.attack))
	warden.auto_attack = false
	warden.speed_multiplier = 0
	for attack in warden.phases[2].attacks:
		for distance in [attack.min_range, attack.reach]:
			player.health = player.max_health
			player.position.x = warden.position.x - distance
			landed.clear()
			warden.request_attack(attack.get_effective_id())
			await seconds(3)
			check_eq(landed, [attack])


func test_the_boss_has_no_script_and_the_arena_follows_its_phases():
	await start()
	var warden: Boss = fight.get_node("Warden")
	var parts := warden.find_children("*") + [warden] + Array(warden.phases)
	check(parts.all(func(part): return part.get_script() == null))
	check_eq([warden.phases.size(), warden.get_problems()], [3, PackedStringArray()])
	var flames := fight.get_node("Arena").find_children("Flame")
	for index in 3:
		warden.request_phase(index)
		await seconds(3.2)
		check_eq(flames.filter(func(flame): return flame.scale.x > 0.5).size(), 2 * index + 2)


func test_tab_leads_to_each_room_in_turn():
	await start()
	var galleries := [&"Gallery", &"Gallery2D", &"GalleryPixel"]
	for room in [&"PackRoom", &"Room3D"] + galleries + [&"BossRoom", &"Fight"]:
		await hold(key(KEY_TAB), 3)
		check_eq(get_tree().current_scene.name, room)


func test_the_pack_comes_around_the_walls_and_can_be_beaten():
	await start()
	await hold(key(KEY_TAB), 3)
	var room := get_tree().current_scene
	var hunter: DemoHunter = room.get_node("Fighters/Hunter")
	var pack := get_tree().get_nodes_in_group("pack")
	await seconds(1)
	for enemy in pack:
		check_eq([enemy.get_problems(), enemy.target], [PackedStringArray(), null])
		enemy.target = hunter
	Input.action_press("strike")
	for _tick in 60 * 90:
		var alive := pack.filter(func(enemy): return enemy.health > 0)
		if alive.is_empty():
			break
		var gaps := alive.map(func(enemy): return enemy.position - hunter.position)
		gaps.sort_custom(func(a, b): return a.length() < b.length())
		hunter.moves.facing = gaps[0].normalized()
		hunter.health = hunter.max_health
		await ticks(1)
	Input.action_release("strike")
	check_eq(room.get_node("Hud/Banner").text, "The cellar is swept")


func test_after_a_defeat_the_phase_can_be_retried():
	await start()
	fight.get_node("Warden").health *= 0.6
	var health: float = fight.get_node("Warden").health
	await fight.get_node("Player").died
	fight.get_node("Warden").take_damage(5)
	await hold(key(KEY_T), 2)
	var again := get_tree().current_scene
	check_eq(
		[again.get_node("Warden").health, again.get_node("Warden").get_phase_index()], [health, 1]
	)
	check_eq(
		[again.get_node("Hud/PhaseName").text, again.get_node("Player").health], ["Open Flue", 6]
	)
