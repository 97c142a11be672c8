@tool
## Where a game keeps what the add-on reads.

const MAPS := "res://src/maps"
const PUBLIC := "res://public"
const BUILD := "res://public/terrain"
const BUILT_IN := "res://addons/spawnite/built-in"
const DAEMON_FILE := "res://.spawnite/daemon.json"


## An exported game has only its build, and never looks for a daemon.
static func is_exported() -> bool:
	return OS.has_feature("template") or FileAccess.file_exists("res://project.binary")


## The JSON object in some text, or an empty one if it holds none.
static func parse(text: String) -> Dictionary:
	var json := JSON.new()
	return json.data if json.parse(text) == OK and json.data is Dictionary else {}


static func read_json(path: String) -> Dictionary:
	return parse(FileAccess.get_file_as_string(path)) if FileAccess.file_exists(path) else {}


## The names of the game's own maps. Hidden files are a text editor's.
static func map_names() -> PackedStringArray:
	var names := PackedStringArray()
	if DirAccess.dir_exists_absolute(MAPS):
		for file: String in DirAccess.get_files_at(MAPS):
			if file.ends_with(".json") and not file.begins_with(".") and file != "materials.json":
				names.append(file.get_basename())
	return names
