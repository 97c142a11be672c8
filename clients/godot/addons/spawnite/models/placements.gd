@tool
extends RefCounted
## What stands on each tile, for drawing and colliding alike: scatter, and the copies along lines.

const Change := preload("../ground/change.gd")
const Copies := preload("copies.gd")
const Frame := preload("../ground/frame.gd")
const Kind := preload("kind.gd")
const Library := preload("library.gd")
const Store := preload("../ground/store.gd")

## The tiles on which the last batch changed something.
var changed: Dictionary[Vector2i, bool] = {}

var _store: Store
var _library: Library
var _scatter: Dictionary[Vector3i, Array] = {}
var _lines: Dictionary[Vector2i, Array] = {}


func _init(store: Store, library: Library) -> void:
	_store = store
	_library = library


func apply(change: Change) -> void:
	var keys := change.tiles(Frame.Channel.SCATTER).keys()
	var lines := change.lines.keys()
	if change.has_any([&"grid", &"kinds", &"models"]):
		keys.append_array(_store.tiles(Frame.Channel.SCATTER).keys())
		lines.append_array(_store.line_copies.keys())
		_scatter.clear()
		_lines.clear()
	changed = {}
	for key: Vector3i in keys:
		_scatter.erase(key)
		changed[Vector2i(key.x, key.y)] = true
	for tile: Vector2i in lines:
		_lines.erase(tile)
		changed[tile] = true


## The same objects until something on the tile changes.
func on(tile: Vector2i) -> Array[Copies]:
	var all: Array[Copies] = []
	var held := _store.tiles(Frame.Channel.SCATTER)
	var key := Vector3i(tile.x, tile.y, 0 if held.has(Vector3i(tile.x, tile.y, 0)) else 1)
	if held.has(key):
		if not _scatter.has(key):
			_scatter[key] = _sorted(held[key])
		all.append_array(_scatter[key])
	if _store.line_copies.has(tile):
		if not _lines.has(tile):
			_lines[tile] = _along_lines(_store.line_copies[tile].values())
		all.append_array(_lines[tile])
	return all


func _sorted(bytes: PackedByteArray) -> Array:
	var by_index: Dictionary[int, Copies] = {}
	for start: int in range(0, bytes.size() - Copies.INSTANCE_BYTES + 1, Copies.INSTANCE_BYTES):
		var index := bytes.decode_u16(start + 20)
		if not by_index.has(index):
			var kind := _library.of_scatter(index)
			if not kind:
				continue
			by_index[index] = Copies.new(kind, bytes)
		by_index[index].add_instance(start)
	return by_index.values()


func _along_lines(props: Array) -> Array:
	var by_kind: Dictionary[Kind, Copies] = {}
	for prop: Dictionary in props:
		var kind := _library.of_prop(prop)
		if not by_kind.has(kind):
			by_kind[kind] = Copies.new(kind)
		by_kind[kind].add_prop(prop)
	return by_kind.values()
