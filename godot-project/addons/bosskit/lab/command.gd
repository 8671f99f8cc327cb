extends Node
## Audits and playtests the fighters of a scene or a fight table, or tunes them.

enum Exit { FAIR, FINDINGS, ERROR }

const USAGE := """Usage: godot --headless -s addons/bosskit/lab.gd -- FILE [OPTION...]

FILE is a scene that holds bosses or enemies, or a fight table (.json).

  --boss=NAME        Only this fighter: its id in a table, or its node's name in a scene.
  --enemies          The scene's enemies as well as its bosses.
  --report=PATH      Writes PATH.html and PATH.json. The default is bosskit-lab.
  --rigs=FOLDER      For a table: where to find a scene for each model_id.
  --body-radius=PX   For a table: the size of its bosses. The default is 30.
  --ignore=RULE[:SUBJECT],...   Findings to leave out.
  --fights=N  --seed=N  --threads=N

The player:
  --profile=platformer|top_down|shooter|action_3d   The default goes by the view.
  --speed=PX  --radius=PX  --height=PX  --reaction-time=S  --health=N  --mercy-time=S
  --dodge-distance=PX  --dodge-time=S  --dodge-cooldown=S  --jump-height=PX  --gravity=PX
  --can-block  --parry-time=S
  --attack-reach=PX  --attack-time=S  --attack-damage=N  --attack-tags=TAG,...  --shot-speed=PX

To tune the fight in place of auditing it, give either target or both. No file is changed.
  --win-rate=0..1  --seconds=S  --skill=novice|regular|expert

Exits with 0 if there is no finding, 1 if there is or a target is out of reach, and 2 if it could
not run."""

## Seconds between two lines of progress.
const PROGRESS_INTERVAL := 2.0
## The options that need no value, and those whose value is a list.
const FLAGS: PackedStringArray = ["enemies", "can_block"]
const LISTS: PackedStringArray = ["ignore", "attack_tags"]

## The options that are for this command. All others go to BosskitLab.
var _command_options: Dictionary[String, String] = {
	"boss": "", "report": "bosskit-lab", "rigs": "", "body_radius": "30", "enemies": "false"
}
var _options := {}
var _file := ""
var _reports: Array[Dictionary] = []
var _names: PackedStringArray = []
var _has_error := false
var _has_findings := false
var _examined := 0
var _last_progress_time := 0.0


func _ready() -> void:
	# A boss finds its arena only inside the tree. Pause the tree, so that nothing moves there.
	get_tree().paused = true
	await get_tree().process_frame
	if _read_arguments():
		if _file.get_extension().to_lower() == "json":
			_examine_table()
		else:
			_examine_scene()
		if _examined == 0 and not _has_error:
			_fail(
				"%s has no such boss. It has: %s" % [_file, ", ".join(_names) if _names else "none"]
			)
	if _reports:
		_write()
	get_tree().quit(Exit.ERROR if _has_error else Exit.FINDINGS if _has_findings else Exit.FAIR)


func _read_arguments() -> bool:
	for argument in OS.get_cmdline_user_args():
		var key := argument.get_slice("=", 0).trim_prefix("--").replace("-", "_")
		var value := argument.substr(argument.find("=") + 1) if "=" in argument else "true"
		if not argument.begins_with("-") and _file.is_empty():
			_file = argument
		elif not (argument.begins_with("--") and ("=" in argument or key in FLAGS)):
			if key != "help":
				printerr('"%s" is not of the form --option=VALUE.\n' % argument)
			_file = ""
			break
		elif key in _command_options:
			_command_options[key] = value
		elif key in LISTS:
			_options[key] = _options.get(key, []) + Array(value.split(","))
		elif key in FLAGS and value in ["true", "false"]:
			_options[key] = value == "true"
		else:
			_options[key] = value.to_float() if value.is_valid_float() else value
	if _file.is_empty() or _command_options.body_radius.to_float() <= 0.0:
		_fail(USAGE)
	for path in _report_paths():
		if FileAccess.file_exists(path) and not _is_a_report(path):
			_fail("%s is not a report, so it stays. Choose another --report." % path)
	return not _has_error


func _examine_scene() -> void:
	var scene: PackedScene = load(_file) as PackedScene if ResourceLoader.exists(_file) else null
	if not scene:
		_fail("%s is neither a scene of this project nor a .json table." % _file)
		return
	var level := scene.instantiate()
	get_tree().root.add_child(level)
	var nodes: Array = [level] + level.find_children("*", "", true, false)
	var fighters := nodes.filter(func(it: Node) -> bool: return it is Boss or it is Boss3D)
	if fighters.is_empty() or _command_options.boss or _command_options.enemies != "false":
		fighters += nodes.filter(
			func(it: Node) -> bool: return it is BosskitEnemy or it is BosskitEnemy3D
		)
	for fighter: Node in fighters:
		if _is_wanted(fighter.name):
			_examine(fighter)
	level.queue_free()


func _examine_table() -> void:
	if _command_options.rigs and not DirAccess.dir_exists_absolute(_command_options.rigs):
		_fail("There is no folder %s for --rigs." % _command_options.rigs)
		return
	var table := BosskitTable.from_file(_file)
	_options.get_or_add("pixels_per_unit", table.pixels_per_unit)
	if _options.pixels_per_unit is float:
		table.pixels_per_unit = _options.pixels_per_unit
	for id in table.get_boss_ids():
		if _is_wanted(id) and table.can_configure(id):
			var boss := _build(table.get_model_ids(id))
			if table.configure(boss, id) == OK:
				_examine(boss, id)
			else:
				_has_error = true
			boss.free()
	if not (_command_options.boss and _examined > 0):
		for error in table.get_errors():
			_fail(error)


## Builds a top-down boss with each rig of `models` that exists.
func _build(models: PackedStringArray) -> Boss:
	var boss := Boss.new()
	var body := CollisionShape2D.new()
	var circle := CircleShape2D.new()
	circle.radius = _command_options.body_radius.to_float()
	body.shape = circle
	boss.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	boss.add_child(body)
	for model in models:
		var path := _command_options.rigs.path_join(model + ".tscn")
		if _command_options.rigs and model.is_valid_filename() and ResourceLoader.exists(path):
			var rig := (load(path) as PackedScene).instantiate()
			rig.name = model
			boss.add_child(rig)
	return boss


func _is_wanted(label: String) -> bool:
	_names.append(label)
	return _command_options.boss in ["", label]


func _examine(boss: Node, label := String(boss.name)) -> void:
	var options := _options.merged({"progress": _on_progress.bind(label)})
	var is_tuning := "win_rate" in options or "seconds" in options or "skill" in options
	var result := (
		BosskitLab.tune(boss, options) if is_tuning else BosskitLab.audit_with(boss, options)
	)
	_examined += 1
	_last_progress_time = Time.get_ticks_msec() / 1000.0
	if result.is_empty():
		_has_error = true
	elif is_tuning:
		print("%s: %s" % [label, result.message])
		_has_findings = _has_findings or not result.is_reached
	else:
		result.boss = label
		_reports.append(result)
		_has_findings = _has_findings or not result.findings.is_empty()
		_print_report(result)


func _print_report(report: Dictionary) -> void:
	var rates: PackedStringArray = []
	for test: Dictionary in report.stats.playtests:
		rates.append("%s %d%%" % [test.skill, roundi(test.win_rate.value * 100.0)])
	print(
		"%s: %s%s" % [report.boss, report.summary, "; wins: " + ", ".join(rates) if rates else ""]
	)
	for verdict: String in ["fair", "unfair"]:
		var names: PackedStringArray = []
		for it: Dictionary in report.verdicts:
			if it.verdict == verdict:
				names.append(it.attack)
		if names:
			print("  %s: %s" % [verdict.capitalize(), ", ".join(names)])
	for it: Dictionary in report.verdicts:
		if it.not_checked:
			print("  Not checked, %s: %s" % [it.attack, it.not_checked])
	for finding: Dictionary in report.findings:
		print("  %s, %s: %s" % [finding.rule, finding.subject, finding.message])
	for it: Dictionary in report.ignored:
		print("  Ignored %s, %s%s" % [it.rule, it.subject, ": " + it.reason if it.reason else ""])
	for problem: String in report.problems:
		print("  Also: ", problem)
	if report.stats.phases.all(func(it: Dictionary) -> bool: return it.attacks.is_empty()):
		_fail("%s has no attack to examine." % report.boss)


func _on_progress(done: int, all: int, label: String) -> void:
	var now := Time.get_ticks_msec() / 1000.0
	if done < all and now - _last_progress_time >= PROGRESS_INTERVAL:
		_last_progress_time = now
		printerr("%s: %d%% done" % [label, 100.0 * done / all])


func _write() -> void:
	if BosskitLab.save(_reports, _report_stem()) != OK:
		_has_error = true
		return
	for path in _report_paths():
		var in_project := "res://".path_join(path) if path.is_relative_path() else path
		print("Wrote ", ProjectSettings.globalize_path(in_project))


func _report_stem() -> String:
	return _command_options.report.trim_suffix(".html").trim_suffix(".json")


func _report_paths() -> PackedStringArray:
	return [_report_stem() + ".html", _report_stem() + ".json"]


## `--report=bosses` must not replace `bosses.json`, nor a file that cannot be read.
func _is_a_report(path: String) -> bool:
	var file := FileAccess.open(path, FileAccess.READ)
	if not file:
		return false
	var text := file.get_as_text()
	return file.get_length() == 0 or '"not_modelled"' in text or "Bosskit lab report" in text


func _fail(message: String) -> void:
	printerr(message)
	_has_error = true
