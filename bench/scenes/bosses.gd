extends BenchCrowd
## Side-view bosses, each with a hitbox and a player in reach, attack again and again.

## Pixels from one boss to the next, and from one floor to the next.
const GAP := Vector2(300, 200)
const BOSS_SIZE := 60.0
const HITBOX := Rect2(20, -30, 70, 60)
## Ticks from one attack to the next.
const CYCLE := 121

var _phases: Array[BossPhase] = [BossPhase.new()]
var _has_telegraphed := false


func build(count: int) -> void:
	# By then each has made its first attack.
	warm_up_frames = CYCLE
	_phases[0].attacks = [_attack()]
	for index: int in count:
		var feet := _cell(index) * GAP
		if feet.x == 0.0:
			_add_wall(Rect2(-GAP.x, feet.y, GAP.x * (ROW_LENGTH + 1), 20))
		# Every other one faces left.
		var player := _add_player(feet + Vector2(60 if index % 2 else -60, -20), Vector2(20, 40))
		_add_fighter(_boss(player), feet + Vector2.UP * BOSS_SIZE / 2.0, BOSS_SIZE)


## After the run, one boss fights on alone to check that it shows its telegraph.
func count_work() -> Dictionary[String, int]:
	var work: Dictionary[String, int] = {
		"hits": _count_hits(),
		"rigs playing": _count_playing([&"idle", &"swipe_windup", &"swipe_active"]),
	}
	for other: CharacterBody2D in _fighters.slice(1):
		other.queue_free()
	if is_bosskit:
		(_fighters[0] as Boss).mark_added.connect(_on_mark_added)
	else:
		(_fighters[0] as PlainBoss).telegraph_shown.connect(_on_telegraph_shown)
	await _ticks(2 * CYCLE)
	work["telegraph shown"] = int(_has_telegraphed)
	return work


func _attack() -> AttackDef:
	return AttackDef.new()


func _scripted_boss() -> PlainBoss:
	return PlainBoss.new()


func _boss(player: BenchPlayer) -> CharacterBody2D:
	var boss: CharacterBody2D = Boss.new() if is_bosskit else _scripted_boss()
	if boss is Boss:
		(boss as Boss).phases = _phases
	boss.set(&"target_path", player.get_path())
	var hitbox := Area2D.new()
	hitbox.name = &"Hitbox"
	hitbox.collision_layer = 0
	hitbox.collision_mask = PLAYER_LAYER
	hitbox.add_child(_box(HITBOX))
	boss.add_child(hitbox)
	return boss


func _on_mark_added(mark: BosskitMark) -> void:
	if mark.kind == BosskitMark.TELEGRAPH:
		_on_telegraph_shown()


func _on_telegraph_shown() -> void:
	_has_telegraphed = true
