@tool
extends "source.gd"
## Streams a map from what `spawnite build` wrote. The parts are unpacked on another thread.

const BuiltMap := preload("built_map.gd")
const Folders := preload("../folders.gd")
const Frame := preload("../ground/frame.gd")
const Manifest := preload("manifest.gd")
const Task := preload("../task.gd")
const WorkQueue := preload("../work_queue.gd")
const LISTS: Array[String] = ["layers", "materials", "kinds", "props", "features", "models"]

var _map: BuiltMap
## The batch that is to be sent next, once its task has given it its frames.
var _batch: Batch
var _task: Task
var _views: Dictionary[String, View] = {}
## Lakes and rivers come for the whole map: those underfoot with their ground, and the rest when idle.
var _waters := WorkQueue.new()
var _water_focus := Vector2.ZERO
var _was_idle := false


func _init(map: String) -> void:
	var manifest := Manifest.new()
	problem = manifest.problem
	if not problem and not manifest.maps.has(map):
		problem = (
			'The build has no map "%s", only %s: ' % [map, ", ".join(manifest.maps.keys())]
			+ "choose one of those, or run `spawnite build`."
		)
	if problem:
		return
	var file := str(manifest.maps[map])
	var index := Folders.read_json(Folders.BUILD.path_join(file))
	if not (index.has("grid") and index.has_all(LISTS)):
		problem = _damaged(file)
		return
	_map = BuiltMap.new(index)
	_batch = _first_batch(index)
	for part: Vector2i in _map.water_parts():
		_waters.add(part, part)
	# Old ground shows the mistake better than none.
	problem = "" if Folders.is_exported() else manifest.staleness()


func is_idle() -> bool:
	return _map != null and _batch == null


func is_done() -> bool:
	return is_idle() and _waters.is_empty()


func show(_grid: Grid, views: Dictionary[String, View]) -> void:
	var held: Array[View] = _views.values()
	var added: Array[View] = []
	var waters := []
	for view: View in views.values():
		if view in held:
			continue
		added.append(view)
		if view.channels == View.SOLID:
			var cells := Rect2i(view.tiles.position * Grid.TILE, view.tiles.size * Grid.TILE)
			waters.append_array(Grid.each(Grid.tiles_of(cells, _map.water_side())).filter(_waters.has))
			_water_focus = cells.get_center() / _map.water_side()
	_views = views
	_start(added, held, waters)
	_batch.has_views = true
	_batch.views = views


func poll(_deadline: int) -> void:
	if _was_idle and is_idle() and not _waters.is_empty():
		_start([], [], [_waters.take(_water_focus)])
	_was_idle = is_idle()
	if not _batch or (_task and not _task.is_done()):
		return
	var batch := _batch
	_batch = null
	if _task:
		batch.frames = _task.result()
		_task = null
	if _map.bad_file:
		problem = _damaged(_map.bad_file)
	sent.emit(batch)


func triangles_of(model: Dictionary) -> PackedByteArray:
	var path := Folders.BUILD.path_join(str(model.get("triangles")))
	return FileAccess.get_file_as_bytes(path) if FileAccess.file_exists(path) else PackedByteArray()


func _start(added: Array[View], held: Array[View], waters: Array) -> void:
	for part: Vector2i in waters:
		_waters.erase(part)
	_batch = Batch.new()
	_batch.is_streamed = true
	_task = Task.new(_frames_of.bind(_map, added, held, waters))


static func _frames_of(map: BuiltMap, added: Array[View], held: Array[View], waters: Array) -> Array[Frame]:
	var frames := map.waters_of(waters)
	for view: View in added:
		frames.append_array(map.frames_of(view, held))
	return frames


static func _first_batch(index: Dictionary) -> Batch:
	var batch := Batch.new()
	batch.is_fresh = true
	batch.is_streamed = true
	var models := {}
	for model: Dictionary in index.models:
		models[model.name] = model
	var places := {}
	for key: String in ["regions", "paths", "views", "properties"]:
		places[key] = index.get(key, {})
	batch.messages = [
		index.grid.merged({"type": "ground-grid"}),
		{"type": "ground-materials", "set": index["set"], "materials": index.materials},
		{"type": "ground-kinds", "kinds": index.kinds},
		{"type": "models", "value": models},
		{"type": "places", "value": places},
		{"type": "ground-props", "props": index.props},
		{"type": "ground-features", "changed": index.features, "removed": []},
		{"type": "ground", "sea": index.sea},
	]
	return batch


static func _damaged(file: String) -> String:
	return "%s is missing or damaged: run `spawnite build` again." % Folders.BUILD.path_join(file)
