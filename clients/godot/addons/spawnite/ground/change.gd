@tool
extends RefCounted
## What one batch did to the store.

## Whether the map itself changed, and not only what is held of it.
var is_edit := false
## The store's fields that differ, by name.
var fields: Dictionary[StringName, bool] = {}
## The names of the props and the features that came, went or changed.
var props: Dictionary[String, bool] = {}
var features: Dictionary[String, bool] = {}
## The tiles whose copies along lines changed.
var lines: Dictionary[Vector2i, bool] = {}

var _tiles: Dictionary[int, Dictionary] = {}
var _rects: Dictionary[int, Array] = {}


## The keys of a channel's tiles that changed. Each is true if the tile came or went.
func tiles(channel: int) -> Dictionary:
	return _tiles.get_or_add(channel, {})


## The rectangles of a channel's full-detail samples that were written.
func rects(channel: int) -> Array:
	return _rects.get_or_add(channel, [])


func has_any(names: Array[StringName]) -> bool:
	return names.any(func(name: StringName) -> bool: return fields.has(name))
