extends TestCase
## The bosses of the demo's own table, in their arenas and with their rigs.

const ARENA := preload("res://demo/room/table_arena.tscn")
const SEEDS := [2, 3, 4, 5, 6, 7]
const HARMLESS := [AttackDef.KIND_EVADE, AttackDef.KIND_CLONE, AttackDef.KIND_HEAL]

var table := BosskitTable.from_file(DemoTableFile.OWN_TABLE)
var arena: DemoTableArena = ARENA.instantiate()
var seen := {}


func _ready() -> void:
	add_child(arena)


func attacks_of(phase: BossPhase) -> Array:
	return (Array(phase.attacks) + [phase.air_attack, phase.landing_attack]).filter(
		is_instance_valid
	)


func note(what: String, holds := true) -> void:
	if holds:
		seen[what] = true


func watch(boss: Boss) -> void:
	boss.mark_added.connect(func(mark): note("gems", mark.kind == BosskitMark.GEM))
	boss.mark_added.connect(func(mark): note("decoys", mark.kind == BosskitMark.DECOY))
	boss.mark_added.connect(func(mark): note("aloft", mark.kind == BosskitMark.SHADOW))
	boss.hit_landed.connect(func(hit): note("hold", hit.hold > 0))
	boss.hit_landed.connect(func(hit): note("freeze", hit.freeze > 0))
	boss.hit_landed.connect(func(hit): note("sprung trap", hit.attack.kind == AttackDef.KIND_TRAP))
	boss.damaged.connect(
		func(hit): note("double damage", is_equal_approx(hit.damage, boss.max_health / 40))
	)
	boss.attack_finished.connect(func(it, cut): note(("broken " if cut else "whole ") + it.id))
	boss.state_changed.connect(
		func(from, to):
			note("untargetable", to == Boss.STATE_RELOCATE and boss.is_invulnerable())
			note(
				"at anchor",
				(
					from == Boss.STATE_RELOCATE
					and boss.anchors.values().any(boss.position.is_equal_approx)
				)
			)
	)


## Fights `id` seed after seed, until it has shown each attack and phase, and `mechanics`.
func check_shows(id: String, mechanics: Array) -> void:
	var wanted := mechanics + ["intro", "punish", "double damage", "dead"]
	for random_seed in SEEDS:
		arena.start(table, id)
		watch(arena.boss)
		var fight := DemoBotFight.new(arena, random_seed)
		add_child(fight)
		await fight.finished
		check_eq(fight.fault, "")
		for what in fight.states.keys() + Array(fight.phases):
			note(what)
		for phase in arena.boss.phases:
			wanted += (
				[phase.display_name] + attacks_of(phase).map(func(it): return "whole " + it.id)
			)
		fight.queue_free()
		await ticks(1)
		if seen.has_all(wanted):
			break
	check_eq(wanted.filter(func(what): return not what in seen), [])


func test_the_wyvern_flies_and_enrages():
	await check_shows("soot_wyvern", ["disengage", "relocate", "aloft"])


func test_the_dowager_grabs_tires_and_changes_pools():
	await check_shows("cistern_dowager", ["hold", "broken embrace", "untargetable", "at anchor"])


func test_the_beacon_sweeps_and_topples():
	await check_shows("walking_beacon", ["disengage", "chase"])


func test_the_auger_drills_and_stalls():
	await check_shows("auger_nine", ["disengage", "chase"])


func test_the_triptych_warps_and_changes_form():
	await check_shows("triptych", ["phase_shift", "untargetable", "at anchor"])


## Only its own trap can stagger it.
func test_the_moth_has_decoys_traps_and_posts():
	await check_shows("paper_moth", ["decoys", "sprung trap", "freeze", "relocate", "aloft"])


func test_the_lapidary_casts_gems_hovers_and_teleports():
	await check_shows("lapidary", ["gems", "aloft", "at anchor", "broken emerald_polish", "freeze"])


func test_the_regent_submerges():
	await check_shows("ink_regent", ["untargetable", "phase_shift"])


func test_together_they_use_every_kind_and_each_has_its_own_art_with_every_clip():
	var kinds := {}
	var art := {}
	for id in table.get_boss_ids():
		arena.start(table, id)
		check_eq(arena.boss.get_problems(), PackedStringArray())
		for phase in arena.boss.phases:
			for attack in attacks_of(phase):
				kinds[attack.kind] = true
		art[arena.get_node("Floor").texture] = true
		for model in arena.info.models:
			art[arena.boss.get_node(model + "/Pose/Body").texture] = true
	check_eq([kinds.size(), art.size()], [AttackDef.KIND_HEAL + 1, 18])


func test_each_attack_hits_a_standing_player_from_both_ends_of_its_band():
	for id in table.get_boss_ids():
		arena.start(table, id)
		var phases := arena.boss.phases
		for index in phases.size():
			for attack in phases[index].attacks:
				if not attack.kind in HARMLESS + [AttackDef.KIND_TRAP]:
					for distance in [maxf(attack.min_range, 46), minf(attack.reach, 1280)]:
						await check_hits(id, index, attack.id, distance)


## Along the arena's diagonal, which is the longest distance that there is.
func check_hits(id: String, phase: int, attack: StringName, distance: float) -> void:
	arena.start(table, id)
	var boss := arena.boss
	boss.auto_attack = false
	boss.request_phase(phase)
	boss.speed_multiplier = 0
	boss.position = arena.bounds.position + Vector2(40, 40)
	arena.hunter.position = boss.position + arena.bounds.size.normalized() * distance
	await seconds(2)
	boss.speed_multiplier = 1
	boss.request_attack(attack)
	await boss.attack_finished
	boss.speed_multiplier = 0
	await ticks(1)
	while boss.get_hazard_count() > 0 and arena.hunter.health == arena.hunter.max_health:
		await ticks(1)
	check(
		arena.hunter.health < arena.hunter.max_health,
		"%s's %s misses at %d" % [id, attack, distance]
	)
