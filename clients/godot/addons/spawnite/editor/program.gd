@tool
extends RefCounted
## One run of `spawnited` on this game.

const SETTING := "spawnite/program"

## All that it has printed.
var output := ""
var is_ok := false

var _process := {}


func _init(command: String, flags: PackedStringArray = []) -> void:
	var program := _find()
	var game := ProjectSettings.globalize_path("res://")
	if program:
		_process = OS.execute_with_pipe(program, PackedStringArray([command, "--game", game]) + flags, false)
	if not _process:
		output = "spawnited was not found: install it, or give its path as Spawnite > Program in Editor Settings."


static func add_setting() -> void:
	var settings := EditorInterface.get_editor_settings()
	if not settings.has_setting(SETTING):
		settings.set_setting(SETTING, "")
	settings.set_initial_value(SETTING, "", false)
	settings.add_property_info({"name": SETTING, "type": TYPE_STRING, "hint": PROPERTY_HINT_GLOBAL_FILE})


## Whether it is over.
func poll() -> bool:
	if not _process:
		return true
	var is_over := not OS.is_process_running(_process.pid)
	for pipe: FileAccess in [_process.stdio, _process.stderr]:
		output += pipe.get_buffer(1 << 16).get_string_from_utf8()
	if is_over:
		is_ok = OS.get_process_exit_code(_process.pid) == 0
		output = output.strip_edges()
		_process = {}
	return is_over


## An editor that was started from a desktop may have none of the shell's PATH.
static func _find() -> String:
	var chosen := str(EditorInterface.get_editor_settings().get_setting(SETTING))
	if chosen:
		return chosen if FileAccess.file_exists(chosen) else ""
	var is_windows := OS.has_feature("windows")
	var folders := OS.get_environment("PATH").split(";" if is_windows else ":", false)
	folders.append(OS.get_environment("USERPROFILE" if is_windows else "HOME").path_join(".cargo/bin"))
	for folder: String in folders:
		var path := folder.path_join("spawnited.exe" if is_windows else "spawnited")
		if path.is_absolute_path() and FileAccess.file_exists(path):
			return path
	return ""
