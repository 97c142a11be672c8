@tool
extends RefCounted
## Loads each model when it is first needed, and again when its file has changed.

const BuiltIn := preload("built_in.gd")
const Change := preload("../ground/change.gd")
const GameModel := preload("game_model.gd")
const Kind := preload("kind.gd")
const Model := preload("model.gd")
const Shading := preload("../drawing/shading.gd")
const Store := preload("../ground/store.gd")
const Windows := preload("../ground/windows.gd")

var index := BuiltIn.read_index()
## The game's own scenes, by the name of the model or the kind that each stands for.
var scenes: Dictionary[String, PackedScene] = {}
## Gives a game's model's packed triangles.
var triangles: Callable

var _store: Store
var _shading: Shading
var _built_ins: Dictionary[String, Model] = {}
var _game_models: Dictionary[String, Model] = {}
## The entry that each of the game's models was loaded from.
var _entries: Dictionary[String, Dictionary] = {}
var _scene_models: Dictionary[PackedScene, Model] = {}
var _kinds: Dictionary[String, Kind] = {}
var _trunk: Array[PackedVector3Array] = []


func _init(store: Store, shading: Shading) -> void:
	_store = store
	_shading = shading


func apply(change: Change) -> void:
	if change.has_any([&"grid", &"kinds", &"models"]):
		_kinds.clear()
	if change.fields.has(&"models"):
		for name: String in _entries.keys():
			if _store.models.get(name, {}) != _entries[name]:
				_entries.erase(name)
				_game_models.erase(name)


## A kind of scatter, by its index in the store. Null if there is none.
func of_scatter(at: int) -> Kind:
	return _kind("scatter", _store.kinds[at].name) if at < _store.kinds.size() else null


func of_prop(prop: Dictionary) -> Kind:
	return _kind("model", prop.model) if prop.get("model") else _kind("kind", prop.get("kind", ""))


## The meshes of one of the game's scenes, as one model.
func of_scene(scene: PackedScene) -> Model:
	if not _scene_models.has(scene):
		_scene_models[scene] = GameModel.from_scene(scene)
	return _scene_models[scene]


func _kind(use: String, name: String) -> Kind:
	var key := use + " " + name
	if _kinds.has(key):
		return _kinds[key]
	var kind := Kind.new()
	_kinds[key] = kind
	kind.name = name
	var entries := _store.kinds.filter(func(it: Dictionary) -> bool: return it.name == name)
	if use == "model":
		kind.model = _game_model(name)
		kind.faces = kind.model.faces
	elif entries.is_empty():
		kind.model = _built_in(name)
		kind.pieces = kind.model.solid
		kind.faces = kind.model.faces
	else:
		_fit(kind, entries[0], use == "scatter")
	if kind.model.shader:
		kind.material = _shading.material(kind.model.shader)
		kind.material.set_shader_parameter(&"reach", minf(kind.draw_distance, 1e9))
	return kind


func _fit(kind: Kind, entry: Dictionary, is_scatter: bool) -> void:
	var is_own := entry.get("model") != null and not scenes.has(entry.name)
	kind.model = _game_model(entry.model) if is_own else _built_in(entry.name)
	if is_scatter and entry.get("drawDistance") != null:
		kind.draw_distance = entry.drawDistance
	elif is_scatter and entry.family in ["bush", "tuft"]:
		kind.draw_distance = BuiltIn.REACH_METRES
	if is_scatter:
		kind.draw_distance = minf(kind.draw_distance, Windows.tree_reach(_store.grid))
	var is_built_in := kind.model.shader != null
	match entry.get("collision"):
		"trunk":
			var has_own := is_built_in and str(entry.family) == "tree"
			kind.pieces = kind.model.solid if has_own else _trunk_pieces()
		"hull", "mesh":
			if is_built_in:
				kind.pieces.assign(kind.model.solid + kind.model.foliage)
			elif entry.collision == "mesh":
				kind.faces = kind.model.faces
			elif kind.model.hull():
				kind.pieces = [kind.model.hull()]


func _trunk_pieces() -> Array[PackedVector3Array]:
	if _trunk.is_empty():
		_trunk.assign(BuiltIn.meshes_of(index.get("trunk", "")).map(BuiltIn.corners_of))
	return _trunk


func _built_in(name: String) -> Model:
	if scenes.get(name):
		return _reported(of_scene(scenes[name]))
	if not _built_ins.has(name):
		var entry: Dictionary = index.get("models", {}).get(name, {})
		var model := BuiltIn.read(entry) if entry else null
		if not model:
			var why := 'The add-on has no model for "%s": run `spawnite init` again.' % name
			model = GameModel.placeholder(why)
		_built_ins[name] = _reported(model)
	return _built_ins[name]


func _game_model(name: String) -> Model:
	if scenes.get(name):
		return _reported(of_scene(scenes[name]))
	if not _game_models.has(name):
		var entry: Dictionary = _store.models.get(name, {})
		var why := 'The game has no model "%s": add its file under public/, or use another.' % name
		var model := GameModel.from_file(entry, triangles) if entry else GameModel.placeholder(why)
		_entries[name] = entry
		_game_models[name] = _reported(model)
	return _game_models[name]


static func _reported(model: Model) -> Model:
	if model.problem:
		push_warning(model.problem)
	return model
