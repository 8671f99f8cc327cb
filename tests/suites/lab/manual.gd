extends ManualCase
## Runs the examples of the manual's page on scripts for the lab.


func test_the_lab():
	add(example("lab-scripts", 0), {"boss": add_boss_with({"windup_time": 0.1})})
	check("unreactable" in FileAccess.get_file_as_string("user://lab.html"))


func test_the_tuning():
	var boss := add_boss({"phases": [phase()]})
	var before := [boss.max_health, boss.damage_multiplier, boss.cooldown_multiplier]
	add(example("lab-scripts", 1), {"boss": boss})
	check([boss.max_health, boss.damage_multiplier, boss.cooldown_multiplier] != before)


func test_the_bot():
	var boss := add_boss({"phases": [phase()], "max_health": 60})
	var bot: Node = with(BosskitBot.new(), {"collision_layer": 2})
	bot.add_to_group("player")
	add_child(bot)
	add(example("lab-scripts", 2), {"boss": boss, "bot": bot})
	await seconds(10)
	check_eq([boss.health, bot.get_health() > 0], [0.0, true])
