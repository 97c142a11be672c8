@tool
extends RefCounted
## Fills the store from the daemon, or from the build until a daemon is found.

## Before a batch is applied, and after.
signal changing
signal changed(change: Change)

const Batch := preload("../ground/batch.gd")
const BuildSource := preload("build_source.gd")
const Change := preload("../ground/change.gd")
const Folders := preload("../folders.gd")
const LiveSource := preload("live_source.gd")
const Source := preload("source.gd")
const Store := preload("../ground/store.gd")
const View := preload("../ground/view.gd")

var _store: Store
var _map: String
var _live: LiveSource
var _build: BuildSource
var _has_been_live := false


func _init(store: Store, map: String, shows_unsaved: bool) -> void:
	_store = store
	_map = map
	if not Folders.is_exported():
		_live = LiveSource.new(map, shows_unsaved)
		_live.sent.connect(_on_live_batch)


func is_live() -> bool:
	return _live != null and _live.state == LiveSource.State.OPEN


func problem() -> String:
	if _live and _live.problem:
		return _live.problem
	return _build.problem if _build else ""


func holds(wanted: Dictionary[String, View]) -> bool:
	return _store.views == wanted and _source() != null and _source().is_done()


func triangles_of(model: Dictionary) -> PackedByteArray:
	return _source().triangles_of(model)


func poll(deadline: int) -> void:
	if _live:
		_live.poll(deadline)
	if not _build and not _has_been_live and (not _live or _live.state == LiveSource.State.ABSENT):
		_build = BuildSource.new(_map)
		_build.sent.connect(_apply)
	if _build:
		_build.poll(deadline)


## Asks for the first of these that is not held. One at a time, a near one never waits for many.
func want(wanted: Dictionary[String, View]) -> void:
	if not _source() or not _source().is_idle():
		return
	for name: String in wanted:
		if _store.views.get(name) != wanted[name]:
			var next: Dictionary[String, View] = _store.views.duplicate()
			next[name] = wanted[name]
			_source().show(_store.grid, next)
			if _build and _live:
				_live.hold(_store.grid, next)
			return


func _source() -> Source:
	return _build if _build else _live


func _on_live_batch(batch: Batch) -> void:
	_has_been_live = true
	batch.is_streamed = _store.grid == null
	_build = null
	_apply(batch)


func _apply(batch: Batch) -> void:
	changing.emit()
	changed.emit(_store.apply(batch))
