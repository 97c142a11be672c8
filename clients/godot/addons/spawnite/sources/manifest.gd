@tool
extends RefCounted
## The list of what `spawnite build` wrote, and whether it still stands for the game's maps.

const Folders := preload("../folders.gd")
const FORMAT := 3
const FILE := "manifest.json"
const SHARED_SOURCES: Array[String] = ["src/models.json", "src/maps/materials.json"]
const CARRIAGE_RETURN := 13
const LINE_FEED := 10

## Why it cannot be read, or else empty.
var problem := ""
## Each map's file, by its name.
var maps := {}

var _sources := {}


func _init() -> void:
	var path := Folders.BUILD.path_join(FILE)
	var json := Folders.read_json(path)
	var format: Variant = json.get("format")
	if not FileAccess.file_exists(path):
		problem = "There is no build in %s: run `spawnite build`" % Folders.BUILD
		problem += (
			" and export again." if Folders.is_exported() else ", or start the daemon from the Spawnite dock."
		)
	elif format is float and format > FORMAT:
		problem = (
			"The build has format %d, which is newer than this add-on reads: " % format
			+ "run `spawnite init` to update the add-on."
		)
	elif format is float and format < FORMAT:
		problem = "The build has the old format %d: run `spawnite build` again." % format
	elif format is float and json.get("maps") is Dictionary and json.get("sources") is Dictionary:
		maps = json.maps
		_sources = json.sources
	else:
		problem = "%s is damaged: run `spawnite build` again." % path


## Empty unless something that it was built from has changed.
func staleness() -> String:
	var paths: Array = _sources.keys() + SHARED_SOURCES
	# A new region file shows as a change of its folder's index.
	for map: String in Folders.map_names():
		paths.append("src/maps/%s.json" % map)
	var checked: Dictionary[String, bool] = {}
	for path: String in paths:
		var difference := "" if checked.has(path) else _difference(path)
		checked[path] = true
		if difference:
			return "The build is stale, since %s %s: run `spawnite build`." % [path, difference]
	return ""


func _difference(path: String) -> String:
	if not FileAccess.file_exists("res://" + path):
		return "is gone" if _sources.has(path) else ""
	if not _sources.has(path):
		return "is new"
	var is_same: bool = (
		FileAccess.get_sha256("res://" + path) == _sources[path]
		or _checksum(FileAccess.get_file_as_bytes("res://" + path)) == _sources[path]
	)
	return "" if is_same else "has changed"


## With each CR LF as LF, so that a checkout on Windows agrees.
static func _checksum(bytes: PackedByteArray) -> String:
	var hashing := HashingContext.new()
	hashing.start(HashingContext.HASH_SHA256)
	var start := 0
	var at := bytes.find(CARRIAGE_RETURN)
	while at >= 0:
		if at + 1 < bytes.size() and bytes[at + 1] == LINE_FEED:
			if at > start:
				hashing.update(bytes.slice(start, at))
			start = at + 1
		at = bytes.find(CARRIAGE_RETURN, at + 1)
	if start < bytes.size():
		hashing.update(bytes.slice(start))
	return hashing.finish().hex_encode()
