extends FightCase


func test_it_follows_a_boss_that_comes_and_goes():
	var bar: BosskitHealthBar = with(BosskitHealthBar.new(), {"boss_path": "../Boss"})
	add_child(bar)
	await ticks(2)
	var boss := add_boss({"max_health": 80})
	boss.take_damage(0.25)
	await ticks(2)
	check_eq([bar.boss, bar.value, bar.max_value], [boss, 79.75, 80.0])
	check_eq(bar.get_marks(), PackedFloat64Array([0.5, 0.25]))
	boss.free()
	await ticks(2)
	check_eq([bar.boss, bar.value], [null, 79.75])


func test_a_boss_can_be_assigned_and_a_listener_can_call_it():
	var boss := add_boss()
	var bar: BosskitHealthBar = with(BosskitHealthBar.new(), {"boss": boss})
	add_child(bar)
	bar.value_changed.connect(func(_value): bar.boss.kill())
	await ticks(3)
	check_eq([boss.get_state_name(), bar.value], [&"dead", 0.0])
