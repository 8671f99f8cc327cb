extends PixelGalleryCase
## The blade thrower's moves.

const BOSS := "sickle_heron"


func test_it_holds_its_mark():
	await meet(BOSS, 700, 0, {"speed_multiplier": 1, "auto_attack": true})
	await seconds(10)
	check(hits.size() > 2)
	check_near(where().x, 0, 0.5)


func test_it_attacks_only_when_the_target_fires_or_after_three_seconds():
	await meet(BOSS, 700, 0, {"auto_attack": true})
	var started := record(boss.attack_started)
	await seconds(2.8)
	check_eq(started.size(), 0)
	await seconds(0.3)
	check_eq(started.size(), 1)
	await finish()
	await seconds(1)
	boss.set_meter("shot", 1)
	await ticks(3)
	check_eq(started.size(), 2)
	await finish()
	await seconds(2.8)
	check_eq(started.size(), 2)


func test_it_jumps_straight_up_and_throws_one_to_three_blades_on_the_way_down():
	await meet(BOSS, 300)
	var shots := marks_of(BosskitMark.SHOT)
	var counts := {}
	for index in 15:
		hits.clear()
		shots.clear()
		await start(["low_throw", "middle_throw", "high_throw"][index % 3])
		await at(0.8)
		check_near(where().y, [100, 180, 260][index % 3], 2)
		await finish()
		await seconds(1)
		counts[shots.size()] = true
		check_times(shots, [0.85, 1.1, 1.35].slice(0, shots.size()))
		check_eq(damages(), shots.map(func(_shot): return 3.0))
		check_near(where().length(), 0, 0.5)
	check(counts.size() == 3 and counts.has_all([1, 2, 3]), str(counts))


func test_a_near_target_sends_it_to_the_other_mark_with_one_blade_from_the_top():
	await meet(BOSS, 290, 0, {"position": Vector2(100, 0)})
	boss.auto_attack = true
	var shots := marks_of(BosskitMark.SHOT)
	check_eq((await boss.attack_started).get_effective_id(), &"side_switch")
	await at(1.12)
	check_near(where().x, -400, 2)
	check_times(shots, [0.6])
	check_near(shots[0].place.x, 0, 20)


func test_three_weapons_take_1_4_and_14_and_the_others_bounce_off():
	await meet(BOSS, 300)
	var lost := []
	for tag in ["sword", "fire", "sickle", "bomb"]:
		var before: float = boss.health
		hit_boss(1, 50, [tag])
		lost.append(before - boss.health)
		await seconds(0.6)
	check_eq([boss.max_health, lost], [28.0, [1.0, 4.0, 14.0, 0.0]])


func test_after_a_hit_it_ignores_damage_for_half_a_second_and_is_not_moved():
	await meet(BOSS, 300)
	var sword := {"damage": 1, "knockback": Vector2(50, 0), "tags": PackedStringArray(["sword"])}
	var outcomes := []
	for wait in [0.45, 0.1, 0.3]:
		outcomes.append(boss.receive_hit(with(BosskitHit.new(), sword)))
		check_eq(boss.get_state_name(), &"idle")
		await seconds(wait)
	check_eq(outcomes, [BosskitHit.LANDED, BosskitHit.IGNORED, BosskitHit.LANDED])
	check_near(where().x, 0, 0.01)


func test_its_touch_deals_6_once_a_second():
	await meet(BOSS, 300)
	check_eq(await touch(2.5), [1.0, 1.0])
	check_eq(damages(), [6.0, 6.0, 6.0])


func test_in_its_intro_the_bar_fills_with_a_tick_for_each_point():
	await begin(View.SIDE)
	var sound: AudioStreamPlayer = with(AudioStreamPlayer.new(), {"stream": AudioStreamWAV.new()})
	var values := {"fills_in_intro": true, "step": 1, "boss_path": ^"../SickleHeron"}
	var bar = with(BosskitHealthBar.new(), values)
	add_arena({"west_mark": Vector2(-100, 0), "east_mark": Vector2(100, 0)})
	add_hero(spot(150))
	boss = load("res://demo/gallery/sickle_heron/sickle_heron.tscn").instantiate()
	for node: Node in [boss, sound, bar]:
		add_child(node)
	await ticks(2)
	# The editor can make this connection, with no script.
	bar.value_changed.connect(sound.play.unbind(1))
	var points := record(bar.value_changed)
	for look in [1, 2, 3]:
		await seconds(0.6)
		check_near(bar.value, 28 * 0.3 * look, 1.0)
		check_eq(hit_boss(1, 50, ["sword"]), BosskitHit.IGNORED)
	await seconds(0.25)
	check_eq(points.map(roundi), range(1, 29))
	check_eq(hit_boss(1, 50, ["sword"]), BosskitHit.LANDED)
