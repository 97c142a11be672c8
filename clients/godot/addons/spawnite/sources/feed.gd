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
const Manifest := preload("manifest.gd")
const Source := preload("source.gd")
const Store := preload("../ground/store.gd")
const View := preload("../ground/view.gd")
const CHECK_MS := 1000

var _store: Store
var _map: String
var _live: LiveSource
var _build: BuildSource
var _has_been_live := false
var _is_wanting := false
## When the build was written, and when that is next looked at.
var _built_at := 0
var _check_at := 0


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
	if _has_been_live and _is_wanting and _live.state == LiveSource.State.ABSENT:
		return "The daemon has stopped, so no more ground can come: start it again."
	return _build.problem if _build else ""


func holds(wanted: Dictionary[String, View]) -> bool:
	return _store.views == wanted and _source() != null and _source().is_done()


func triangles_of(model: Dictionary) -> PackedByteArray:
	return _source().triangles_of(model)


func poll(deadline: int) -> void:
	if _live:
		_live.poll(deadline)
	if not _has_been_live and (not _live or _live.state == LiveSource.State.ABSENT):
		_open_newest_build()
	if _build:
		_build.poll(deadline)


## Asks for the first of these that is not held. One at a time, a near one never waits for many.
func want(wanted: Dictionary[String, View]) -> void:
	_is_wanting = _store.views != wanted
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


func _open_newest_build() -> void:
	if _build and (not _live or Time.get_ticks_msec() < _check_at):
		return
	_check_at = Time.get_ticks_msec() + CHECK_MS
	var path := Folders.BUILD.path_join(Manifest.FILE)
	var built_at := FileAccess.get_modified_time(path) if _live and FileAccess.file_exists(path) else 0
	if not _build or built_at != _built_at:
		_built_at = built_at
		_build = BuildSource.new(_map)
		_build.sent.connect(_apply)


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
