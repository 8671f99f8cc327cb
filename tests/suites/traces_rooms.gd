extends DemoTraceCase
## Traces of the demo's side-view fight and of its pack room.

const FIGHT := preload("res://demo/fight.tscn")
const PACK_ROOM := preload("res://demo/pack/pack_room.tscn")
## Through the pack room's western door, and round the pillar.
const TOUR := [
	Vector2(420, 350), Vector2(520, 200), Vector2(820, 170), Vector2(820, 520), Vector2(480, 480)
]


func test_the_warden():
	for random_seed: int in SEEDS:
		await begin(View.SIDE, false)
		var room := FIGHT.instantiate()
		var warden: Boss = room.get_node("Warden")
		var player: DemoPlayer = room.get_node("Player")
		add_child(room)
		warden.random_seed = random_seed
		trace.watch(warden)
		var act := func(tick):
			player.health = player.max_health
			fight(tick, Vector2(warden.position.x - player.position.x, 0))
			press("jump", tick % 230 > 215)
		# The first seed ends in a death, and the second lingers in the later phases.
		var share := 0.07 if random_seed == 1 else 0.04
		await play(1400, act, strikes(player, warden, 80, warden.max_health * share))
		check_trace(
			"warden", ["hit_landed", "died" if random_seed == 1 else "phase_changed 1"], random_seed
		)


func test_the_pack_room():
	await begin(View.TOP_DOWN, false)
	var room := PACK_ROOM.instantiate()
	# Otherwise a thread decides on which tick the paths are ready.
	NavigationServer2D.map_set_use_async_iterations(get_world_2d().navigation_map, false)
	NavigationServer2D.region_set_use_async_iterations(room.get_node("Floor").get_rid(), false)
	var hunter: DemoHunter = with(room.get_node("Fighters/Hunter"), {"is_immortal": true})
	var pack := room.find_children("*", "BosskitEnemy")
	for enemy in pack:
		enemy.random_seed = enemy.get_index()
	add_child(room)
	pack.map(trace.watch)
	var act := func(tick):
		steer(
			(
				TOUR[(tick - 120) / 200 % TOUR.size()] - hunter.position
				if tick >= 120
				else Vector2.ZERO
			)
		)
		press("strike", tick > 450 and tick % 120 < 50)
		press("dodge", tick % 170 == 169)
		if tick == 400:
			pack[-1].target = hunter
		var swinging := pack.filter(func(it): return it.get_current_attack() != null)
		trace.note("two attackers", swinging.size() == 2)
		trace.note("no aggro", tick == 100 and pack.all(func(it): return it.target == null))
		trace.note("came round the wall", pack[-1].position.x < 880)
	await play(1200, act)
	var wanted := [
		"no aggro", "two attackers", "came round the wall", "hit_landed", "stagger", "died"
	]
	check_trace("pack room", wanted)
