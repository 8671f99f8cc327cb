class_name DemoTableFile
extends Node
## The open table. Opens and exports files, and asks before unsaved edits would be lost.

signal opened
signal exported(path: String)
signal export_failed(path: String)

const OWN_TABLE := "res://data/boss_arenas.json"

var table: BosskitTable
var path := ""

var _saved_text := ""
var _if_discarded := Callable()

@onready var _open_dialog: FileDialog = $OpenDialog
@onready var _export_dialog: FileDialog = $ExportDialog
@onready var _discard_dialog: ConfirmationDialog = $DiscardDialog


## The table that the command line names, or else the demo's own.
static func first_path() -> String:
	return option("table", OWN_TABLE)


## The value of `--name=value` among the arguments after `--`.
static func option(key: String, fallback: String) -> String:
	for argument in OS.get_cmdline_user_args():
		if argument.begins_with("--%s=" % key):
			return argument.split("=", true, 1)[1]
	return fallback


func _enter_tree() -> void:
	get_tree().auto_accept_quit = false
	get_window().files_dropped.connect(_on_files_dropped)


func _exit_tree() -> void:
	get_tree().auto_accept_quit = true
	get_window().files_dropped.disconnect(_on_files_dropped)


func _notification(what: int) -> void:
	if what == NOTIFICATION_WM_CLOSE_REQUEST:
		unless_edited(get_tree().quit)


func open(file: String) -> void:
	path = file
	table = BosskitTable.from_file(file)
	_saved_text = table.to_json()
	opened.emit()


func export_to(file: String) -> void:
	if table.save(file) == OK:
		path = file
		_saved_text = table.to_json()
		exported.emit(file)
	else:
		export_failed.emit(file)


func is_edited() -> bool:
	return table.to_json() != _saved_text


## Whether a dialog is open.
func is_busy() -> bool:
	return _open_dialog.visible or _export_dialog.visible or _discard_dialog.visible


## Calls `action` at once if there is nothing to lose, and otherwise once the user has agreed.
func unless_edited(action: Callable) -> void:
	if not is_edited():
		action.call()
	elif not is_busy():
		_if_discarded = action
		_discard_dialog.popup_centered()


func ask_what_to_open() -> void:
	unless_edited(_show.bind(_open_dialog))


func ask_where_to_export() -> void:
	_show(_export_dialog)


## The demo's own table is a copy that each build replaces, so start the dialog outside the project.
func _show(dialog: FileDialog) -> void:
	if path.begins_with("res://"):
		dialog.current_dir = (
			ProjectSettings.globalize_path("res://").path_join("..").simplify_path()
		)
	else:
		dialog.current_dir = path.get_base_dir()
	dialog.current_file = path.get_file()
	dialog.popup_centered_ratio(0.7)


func _on_files_dropped(files: PackedStringArray) -> void:
	unless_edited(open.bind(files[0]))


func _on_discard_dialog_confirmed() -> void:
	_if_discarded.call_deferred()
