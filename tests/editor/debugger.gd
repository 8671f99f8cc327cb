extends EditorCase
## The debugger's tab, with a real game at the other end.

## Tells the editor, through a file, what the game has come to.
const SPY := """extends Node
var ticks := 0
func _physics_process(_delta):
	var boss = get_parent().find_children("*", "Boss", false)[0]
	ticks += 1
	var file = FileAccess.open("res://.spy.tmp", FileAccess.WRITE)
	file.store_var({"ticks": ticks, "time": boss.get_attack_time(), "state": boss.get_state_name()})
	file.close()
	DirAccess.rename_absolute("res://.spy.tmp", "res://.spy")
"""


func tab() -> Control:
	return part("Odds").find_parent("Fight")


func status() -> String:
	return part("Status", tab()).text


func rows(parent: TreeItem) -> Array:
	return parent.get_children().map(func(it): return "%s: %s" % [it.get_text(0), it.get_text(1)])


func odds() -> String:
	return "\n".join(rows(part("Odds").get_root()))


func entries(text: String) -> Array:
	var history: Tree = part("History", tab())
	return history.get_root().get_children().filter(func(it): return it.get_text(1) == text)


func spied() -> Dictionary:
	var file := FileAccess.open("res://.spy", FileAccess.READ)
	return file.get_var() if file else {"ticks": 0}


func game_ticks(count: int) -> void:
	var goal: int = spied().ticks + count
	await soon(func(): return spied().ticks >= goal)


func show_tab() -> void:
	var node: Node = tab()
	while node.get_parent() is Control:
		if node.get_parent() is TabContainer:
			node.get_parent().current_tab = node.get_parent().get_tab_idx_from_control(node)
		node = node.get_parent()


## Creates a boss, adds the spy to its trial and presses Try.
func try_out(called: String, view: String, edit := func(_boss): pass) -> void:
	var boss := await create(called, view)
	var scene := boss.scene_file_path
	edit.call(boss)
	FileAccess.open("res://spy.gd", FileAccess.WRITE).store_string(SPY)
	var trial := await open(scene.replace(".tscn", "_trial.tscn"))
	var spy := Node.new()
	spy.set_script(load("res://spy.gd"))
	trial.add_child(spy)
	spy.owner = trial
	await save()
	await open(scene)
	DirAccess.remove_absolute("res://.spy")
	ProjectSettings.set_setting("editor/run/main_run_args", "--headless")
	EditorInterface.get_editor_settings().set("run/auto_save/save_before_running", false)
	await press("Try")
	await game_ticks(10)


func test_it_says_why_each_attack_is_or_is_not_picked():
	await try_out("Watched", "Side view")
	await soon(func(): return spied().state == "recover")
	var opened: int = spied().ticks
	check("Run a scene" in status())
	show_tab()
	await soon(func(): return entries("idle"))
	var oldest: TreeItem = part("History", tab()).get_root().get_child(-1)
	check(oldest.get_text(0).to_float() >= opened / 60.0 - 0.01, "the closed tab had it record")
	await soon(func(): return "Health 40 of 40" in status() and "Calm" in status())
	check_eq(part("Fighters").text, "Trial/Watched")
	button("Force Phase", tab()).get_popup().id_pressed.emit(1)
	await soon(func(): return entries("entered Angry"))
	await soon(func(): return "throw: out of range" in odds())
	await soon(func(): return entries("picked swipe"))
	var pick := "\n".join(rows(entries("picked swipe")[0]))
	check("swipe: picked, with a" in pick and "slam: " in pick, pick)
	await soon(func(): return entries("hit for 1.0"))
	EditorInterface.stop_playing_scene()
	await soon(func(): return "Run a scene" in status())
	check(entries("picked swipe").size() > 0)


func test_it_names_the_part_of_a_condition_that_is_false():
	var edit := func(boss):
		var swipe: AttackDef = boss.phases[0].attacks[0]
		swipe.only_if = "phase == 0 and health < 0.1"
		ResourceSaver.save(boss.phases[0] if swipe.is_built_in() else swipe)
	await try_out("Waiting", "Side view", edit)
	show_tab()
	await soon(func(): return "swipe: only_if: health < 0.1 is false" in odds())


func test_it_shows_the_meters_and_why_a_rule_fired():
	var edit := func(boss):
		var heat := BosskitMeter.new()
		heat.id = &"heat"
		heat.per_second = 50
		var vent := BosskitRule.new()
		vent.resource_name = "Vent"
		vent.only_if = "heat >= 100"
		vent.effects = [BosskitAdjust.new()]
		vent.effects[0].meter = &"heat"
		vent.effects[0].amount = -100
		boss.meters = Array([heat], TYPE_OBJECT, &"BosskitMeter", null)
		boss.rules = Array([vent], TYPE_OBJECT, &"BosskitRule", null)
		EditorInterface.save_scene_as(boss.scene_file_path, false)
	await try_out("Heated", "Side view", edit)
	show_tab()
	await soon(func(): return rows(part("Meters", tab()).get_root()))
	check(rows(part("Meters", tab()).get_root())[0].match("heat: * of 100"))
	check(part("Meters", tab()).size.x >= 200)
	var history: TreeItem = part("History", tab()).get_root()
	var is_vent := func(it): return "rules[0] (Vent)" in it.get_text(1)
	await soon(func(): return history.get_children().any(is_vent))
	check(rows(history.get_children().filter(is_vent)[0])[0].match("*heat*100*"))


func test_it_forces_an_attack_pauses_steps_and_lets_go_when_closed():
	await try_out("Driven", "Top-down")
	show_tab()
	await soon(func(): return "slam: " in odds())
	var force := func():
		part("Odds").button_clicked.emit(part("Odds").get_root().get_child(1), 0, 0, 1)
	force.call()
	await soon(func(): return "windup of slam" in status())
	button("Pause", tab()).button_pressed = true
	await game_ticks(30)
	var held: float = spied().time
	await game_ticks(30)
	check(held > 0 and spied().time == held)
	await press("Step", tab())
	await soon(func(): return spied().time > held)
	await game_ticks(10)
	check_near(spied().time, held + 1 / 60.0)
	tab().get_parent().current_tab = 0
	await soon(func(): return spied().state != "windup")
	await soon(func(): return spied().state == "recover" and spied().time > 2)
	show_tab()
	await soon(func(): return "slam: cooling down" in odds())
