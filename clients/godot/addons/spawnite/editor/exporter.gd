@tool
extends EditorExportPlugin
## Puts into an exported game the files that Godot does not know it reads, after building if need be.

const Folders := preload("../folders.gd")
const GameModel := preload("../models/game_model.gd")
const Manifest := preload("../sources/manifest.gd")
const MaterialTable := preload("../drawing/material_table.gd")
const Program := preload("program.gd")
const NAME := "Spawnite"

var _added: Dictionary[String, bool] = {}


func _get_name() -> String:
	return NAME


func _export_begin(_features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	_added.clear()
	if _why_build() and not Folders.map_names().is_empty():
		var build := Program.new("build")
		while not build.poll():
			OS.delay_msec(20)
		if not build.is_ok:
			_complain(build.output)
	if _why_build():
		_complain(_why_build())
	var index := Folders.read_json(Folders.BUILT_IN.path_join("index.json"))
	_add(Folders.BUILT_IN.path_join("index.json"))
	for file: String in DirAccess.get_files_at(Folders.BUILT_IN.path_join("models")):
		_add(Folders.BUILT_IN.path_join("models").path_join(file))
	var manifest := Manifest.new()
	for file: String in manifest.maps.values() + ([] if manifest.problem else [Manifest.FILE]):
		_add(Folders.BUILD.path_join(file))
	for file: String in manifest.maps.values():
		_add_map(Folders.read_json(Folders.BUILD.path_join(file)), index.get("textures", {}))


## The maps themselves stay behind, and the build goes in only once.
func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	if path.begins_with(Folders.MAPS + "/") or path.begins_with(Folders.BUILD + "/"):
		skip()


func _why_build() -> String:
	var manifest := Manifest.new()
	return manifest.problem if manifest.problem else manifest.staleness()


func _add_map(map: Dictionary, textures: Dictionary) -> void:
	for layer: Dictionary in map.get("layers", []):
		for run: Array in layer.runs:
			for part: String in run.slice(2):
				_add(Folders.BUILD.path_join(part + ".bin"))
	for material: Dictionary in map.get("materials", []):
		if material.inUse:
			for path: String in MaterialTable.own_images(material).values():
				_add(path)
			for file: String in textures.get(material.builtIn, {}).get(map["set"], {}).values():
				_add(Folders.BUILT_IN.path_join(file))
	for model: Dictionary in map.get("models", []):
		_add_model(model)


func _add_model(model: Dictionary) -> void:
	var path := Folders.PUBLIC.path_join(model.path)
	_add(path)
	if model.get("triangles"):
		_add(Folders.BUILD.path_join(model.triangles))
	var json := GameModel.json_of(path) if FileAccess.file_exists(path) else {}
	for file: Dictionary in json.get("buffers", []) + json.get("images", []):
		if file.has("uri") and not file.uri.begins_with("data:"):
			_add(path.get_base_dir().path_join(file.uri.uri_file_decode()).simplify_path())


func _add(path: String) -> void:
	if _added.has(path):
		return
	_added[path] = true
	if path.begins_with("res://..") or not FileAccess.file_exists(path):
		_complain("%s is missing: put it back, or run `spawnite build` again." % path)
	else:
		add_file(path, FileAccess.get_file_as_bytes(path), false)


func _complain(problem: String) -> void:
	get_export_platform().add_message(EditorExportPlatform.EXPORT_MESSAGE_ERROR, NAME, problem)
