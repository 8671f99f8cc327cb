extends TraceCase
## Traces of fighters among ledges, walls, weapons and several players, and of the stored table.

const FLAT_VIEWS := [View.SIDE, View.TOP_DOWN]


## Switches `blade` on for each swing, and `weak_point` for every other one.
func swing(blade: Node, weak_point: Node, tick: int) -> void:
	blade.get_child(0).disabled = tick % 24 > 8
	weak_point.get_child(0).disabled = (tick + 6) % 48 >= 24


func test_ledges():
	for each: View in [View.SIDE, View.SPACE]:
		for walks_off in [false, true]:
			await begin(each, false)
			add_wall(Rect2(-400, 0, 520, 40))
			add_wall(Rect2(300, 0, 400, 40))
			add_wall(Rect2(-1000, 200, 2000, 40))
			add_walker([[400, 20, 110], [0, -30, 200]])
			var values := {"walks_off_ledges": walks_off}
			var boss := add_fighter([phase({"attacks": [attack_of("melee")]})], values)
			var watch := func(tick):
				var place := pixels(boss.position)
				trace.note("fell", place.y > 150)
				trace.note("stood at the edge", tick == 100 and place.x > 80 and place.y < 1)
			await play(240, watch)
			if walks_off:
				check_trace("walking off a ledge", ["fell"])
			else:
				check_trace("stopping at a ledge", ["stood at the edge", "attack_started"])


func test_walls_as_cover():
	for each: View in View.values():
		for kind in ["projectile", "spout", "aoe_burst"]:
			await begin(each)
			add_wall(Rect2(60, -300, 10, 600))
			var player := add_walker([[30, 10, 20], [130, 10, 50], [-100, 40, 100]])
			var only := {"attacks": [attack_of(kind)], "attack_cooldown": 0.1, "retreat": false}
			var boss := add_fighter([phase(only.merged({"move_speed": 0}))])
			var is_covered := func(): return pixels(player.position).x > 90
			boss.hit_landed.connect(
				func(_hit): check(not is_covered.call(), "a hit passed the wall")
			)
			var watch := func(_tick):
				trace.note("covered", boss.get_state() == Boss.STATE_ACTIVE and is_covered.call())
			boss.request_attack(kind)
			await play(220, watch)
			check_trace("cover from " + kind, ["covered", "hit_landed"])


func test_line_of_sight():
	for each: View in View.values():
		await begin(each)
		add_wall(Rect2(200, -300, 20, 600))
		add_walker([[300, 30, 30], [120, -40, 60], [420, 0, 330]])
		var values := {"line_of_sight": true, "aggro_radius": units(350)}
		var boss := add_fighter([phase({"attacks": [attack_of("melee")]})], values)
		var watch := func(tick): trace.note("unaware", tick == 25 and boss.target == null)
		await play(450, watch)
		var wanted := ["unaware", "target_changed Player", "attack_started", "target_changed none"]
		check_trace("line of sight", wanted)


func test_a_weapon_area_on_hurtboxes():
	for each: View in View.values():
		await begin(each)
		var player := add_walker()
		var blade := weapon(Rect2(-90, -50, 180, 60), 2)
		blade.set_meta("knockback", units(30))
		player.add_child(blade)
		var weak_point := {"name": "WeakPoint", "damage_multiplier": 2}
		var parts := [hurtbox(body_rect(44, 84)), hurtbox(body_rect(60, 40), weak_point)]
		var only := phase({"attacks": [attack_of("melee")]})
		var boss := add_fighter([only], {"max_health": 100}, parts + [hitbox()])
		boss.damaged.connect(func(hit): trace.note("damage %d" % hit.damage))
		await play(330, func(tick): swing(blade, parts[1], tick))
		check_trace("weapon area", ["damage 2", "damage 4", "attack_started"])


func test_two_players():
	for each: View in View.values():
		for targeting in [Boss.TARGETING_NEAREST, Boss.TARGETING_STICKY]:
			await begin(each)
			add_walker([[130, 30, 100], [900, -60, 200]], {"name": "First"})
			var second := add_walker([[-150, 50, 10], [20, -20, 300]], {"name": "Second"})
			var values := {"targeting": targeting, "aggro_radius": units(320)}
			var attacks := [attack_of("melee"), attack_of("aoe_burst")]
			add_fighter([phase({"attacks": attacks, "attack_cooldown": 0.3})], values)
			await play(260)
			second.remove_from_group("player")
			await play(60)
			var rule := "nearest" if targeting == Boss.TARGETING_NEAREST else "sticky"
			var wanted := ["target_changed First", "target_changed Second", "hit_landed"]
			check_trace("two players and %s targeting" % rule, wanted)


func test_an_enemy_that_changes_speed_and_gains_children():
	for each: View in FLAT_VIEWS:
		await begin(each)
		var player := add_walker()
		var enemy := add_fighter([], {"max_health": 30, "aggro_radius": 500})
		var blade := weapon(Rect2(-70, -50, 140, 60), 2)
		player.add_child(blade)
		var change := func(tick):
			enemy.speed_multiplier = [1.0, 0.4, 1.8, 0.0, 1.25][tick / 45 % 5]
			blade.get_child(0).disabled = tick % 80 > 8
			if tick % 50 == 20:
				enemy.add_child(Node2D.new())
			if tick == 200:
				for part in [hurtbox(body_rect(44, 84)), hitbox(), marker(), clips({"walk": 0.6})]:
					enemy.add_child(part)
				trace.find_animators(enemy)
			trace.note("ran", absf(enemy.velocity.x) > 150)
		await play(500, change)
		check_trace("enemy that changes", ["ran", "hit_landed", "damaged"])


func test_enemies_that_share_tokens():
	for each: View in FLAT_VIEWS:
		await begin(each)
		var player := add_walker()
		var pack := range(4).map(
			func(index):
				var place: Vector2 = spot(250 - 130 * index, 37 * index - 50)
				return add_fighter([], {"position": place, "max_attackers": 1, "aggro_radius": 300})
		)
		var watch := func(_tick):
			var swinging := pack.filter(func(it): return it.get_current_attack() != null)
			check(swinging.size() <= 1, "two hold the one token")
		await play(350, strikes(player, pack[1], 90), watch)
		check_trace("enemies with one token", ["hit_landed", "died"])


func test_each_boss_of_the_format_1_table():
	var table := BosskitTable.from_file(SnapshotCase.FOLDER + "table.json")
	for id in table.get_boss_ids():
		for each: View in View.values():
			for random_seed: int in SEEDS if each == View.TOP_DOWN else [1]:
				await begin(each)
				var player := add_walker()
				var boss := add_fighter([phase()])
				check_eq(table.configure(boss, id), OK)
				with(boss, {"random_seed": random_seed, "cooldown_multiplier": 0.3})
				await play(560, strikes(player, boss, 90, boss.max_health / 9))
				check_trace("format 1 " + id, ["hit_landed", "relocate", "damaged"], random_seed)
