extends TraceCase
## Traces of each kind of attack, in each view.


func check_kind(kind: String, wanted: Array, seeds := [1]) -> void:
	for each: View in View.values():
		for random_seed: int in seeds:
			await begin(each)
			var player := add_walker()
			var only := phase({"attacks": [attack_of(kind)], "attack_cooldown": 0.2})
			var boss := add_fighter([only], {"random_seed": random_seed})
			boss.health = 30
			var heals := func(_tick): trace.note("healed", boss.health > 30)
			await play(320, strikes(player, boss, 135), heals)
			check_trace(kind, ["attack_started " + kind, "damaged"] + wanted, random_seed)


func test_melee():
	await check_kind("melee", ["hit_landed melee"])


func test_projectile():
	await check_kind("projectile", ["mark_added shot", "hit_landed projectile"])


func test_lob():
	await check_kind("lob", ["mark_added lob", "hit_landed lob"], SEEDS)


func test_charge():
	await check_kind("charge", ["hit_landed charge"])


func test_leap():
	await check_kind("leap", ["mark_added shadow", "hit_landed leap"])


func test_beam_sweep():
	await check_kind("beam_sweep", ["mark_added beam", "hit_landed beam_sweep"])


func test_spout():
	await check_kind("spout", ["mark_added beam", "hit_landed spout"])


func test_aoe_burst():
	await check_kind("aoe_burst", ["hit_landed aoe_burst"])


func test_grab():
	await check_kind("grab", ["hit_landed grab"])


func test_fly_pass():
	await check_kind("fly_pass", ["hit_landed fly_pass"])


func test_evade():
	await check_kind("evade", ["attack_finished evade"])


func test_clone():
	await check_kind("clone", ["mark_added decoy", "mark_removed decoy"])


func test_trap():
	await check_kind("trap", ["mark_added trap", "hit_landed trap"], SEEDS)


func test_heal():
	await check_kind("heal", ["healed"])
