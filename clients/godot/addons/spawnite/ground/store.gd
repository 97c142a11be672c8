@tool
extends RefCounted
## All that is held of a map. Only batches write it.

const Batch := preload("batch.gd")
const Change := preload("change.gd")
const Frame := preload("frame.gd")
const Grid := preload("grid.gd")
const View := preload("view.gd")
## The range of heights grows in steps of this, so that few edits change it.
const RANGE_STEP := 32.0

var grid: Grid
var sea := 0.0
var lowest := INF
var highest := -INF
var texture_set := "flat"
var materials: Array = []
var kinds: Array = []
## The game's models, by name.
var models := {}
## The map's `regions`, `paths`, `views`, `groups` and `properties`.
var places := {}
var props: Dictionary[String, Dictionary] = {}
var features: Dictionary[String, Dictionary] = {}
## The props that stand along lines: by tile, and then by name.
var line_copies: Dictionary[Vector2i, Dictionary] = {}
var has_holes := false
var views: Dictionary[String, View] = {}

var _grid_frame := {}
## By channel and then by key: an Image, or the bytes of scatter or of water.
var _tiles: Dictionary[int, Dictionary] = {}
var _tile_of_copy: Dictionary[String, Vector2i] = {}


func tiles(channel: int) -> Dictionary:
	return _tiles.get_or_add(channel, {})


## Whether the finest ground that there is has come for some cells. A build may have only coarse.
func has_answered(cells: Rect2i) -> bool:
	var needed := Grid.tiles_of(cells.grow_individual(0, 0, 1, 1))
	for view: View in views.values():
		if view.level == 0 and view.channels == View.SOLID and view.tiles.encloses(needed):
			return true
	return false


func apply(batch: Batch) -> Change:
	var change := Change.new()
	if batch.is_fresh:
		_drop(change, {})
		_drop_channel(change, Frame.Channel.WATERS)
	if batch.has_views:
		_drop(change, batch.views)
	for message: Dictionary in batch.messages:
		_read(change, message, batch.is_fresh)
	for frame: Frame in batch.frames:
		_write(change, frame)
	change.is_edit = (change.is_edit or batch.is_fresh) and not batch.is_streamed
	return change


func _read(change: Change, message: Dictionary, is_fresh: bool) -> void:
	match message.get("type"):
		"ground-grid":
			_read_grid(change, message)
		"ground":
			_set_field(change, &"sea", message.get("sea", sea))
		"ground-materials":
			_set_field(change, &"texture_set", message["set"])
			_set_field(change, &"materials", message.materials)
		"ground-kinds":
			_set_field(change, &"kinds", message.kinds)
		"models", "places":
			_set_field(change, message.type, message.value)
		"ground-props":
			var names := props.keys() + _tile_of_copy.keys()
			_read_props(change, message.props, _without(names, message.props))
		"ground-prop-changes":
			_read_props(change, message.changed, message.removed)
		"ground-features":
			var gone: Array = _without(features.keys(), message.changed) if is_fresh else []
			_merge(features, change.features, message.changed, message.removed + gone)
			change.is_edit = change.is_edit or not change.features.is_empty()


func _read_grid(change: Change, message: Dictionary) -> void:
	var read := Grid.new(message)
	var frame := {"cell": read.cell, "cells": read.cells, "corner": read.corner}
	if frame == _grid_frame:
		return
	_grid_frame = frame
	_set_field(change, &"grid", read)
	lowest = INF
	highest = -INF
	for held: Dictionary in [_tiles, features, views]:
		held.clear()
	var copies := []
	for of_tile: Dictionary in line_copies.values():
		copies.append_array(of_tile.values())
	line_copies.clear()
	_tile_of_copy.clear()
	_read_props(change, copies, [])


func _set_field(change: Change, field: StringName, value: Variant) -> void:
	var old: Variant = get(field)
	if old == value:
		return
	set(field, value)
	change.fields[field] = true
	# The materials and the kinds first come with the first view that needs them.
	change.is_edit = change.is_edit or not (old is Array and old.is_empty())


func _read_props(change: Change, changed: Array, removed: Array) -> void:
	var named := []
	for name: String in removed:
		_remove_copy(change, name)
	for prop: Dictionary in changed:
		if not prop.get("line"):
			named.append(prop)
			continue
		var tile := grid.tile_of(Vector2(prop.position[0], prop.position[2]))
		if line_copies.get(tile, {}).get(prop.name, {}) == prop:
			continue
		_remove_copy(change, prop.name)
		line_copies.get_or_add(tile, {})[prop.name] = prop
		_tile_of_copy[prop.name] = tile
		change.lines[tile] = true
	_merge(props, change.props, named, removed)
	change.is_edit = change.is_edit or not (change.props.is_empty() and change.lines.is_empty())


func _remove_copy(change: Change, name: String) -> void:
	if _tile_of_copy.has(name):
		line_copies[_tile_of_copy[name]].erase(name)
		change.lines[_tile_of_copy[name]] = true
		_tile_of_copy.erase(name)


func _write(change: Change, frame: Frame) -> void:
	var held := tiles(frame.channel)
	var is_new := not held.has(frame.key)
	var changed := change.tiles(frame.channel)
	changed[frame.key] = is_new or changed.get(frame.key, false)
	change.is_edit = change.is_edit or not is_new or frame.channel == Frame.Channel.WATERS
	if not frame.image:
		held[frame.key] = frame.body
	elif is_new:
		held[frame.key] = frame.image
	else:
		var image: Image = held[frame.key]
		var whole := Rect2i(Vector2i.ZERO, frame.rect.size)
		image.blit_rect(frame.image, whole, frame.rect.position % Grid.TILE)
	if frame.channel == Frame.Channel.MATERIALS and not has_holes and frame.body.has(Frame.HOLE):
		has_holes = true
		change.fields[&"has_holes"] = true
	if frame.image and frame.key.z == 0:
		change.rects(frame.channel).append(frame.rect)
	if frame.channel == Frame.Channel.HEIGHTS:
		if frame.lowest < lowest or frame.highest > highest:
			lowest = minf(lowest, floorf(frame.lowest / RANGE_STEP) * RANGE_STEP)
			highest = maxf(highest, ceilf(frame.highest / RANGE_STEP) * RANGE_STEP)
			change.fields[&"range"] = true


## Drops the tiles that the views held cover, and the new ones do not.
func _drop(change: Change, kept: Dictionary[String, View]) -> void:
	var keeping: Array[View] = kept.values()
	if views.is_empty() or kept.is_empty():
		# Tiles may have come that no view here names, as after a resize.
		for channel: int in View.NAMES:
			_drop_keys(change, channel, tiles(channel).keys(), keeping)
	for view: View in views.values():
		if view in keeping:
			continue
		var keys := Grid.each(view.tiles).map(
			func(tile: Vector2i) -> Vector3i: return Vector3i(tile.x, tile.y, view.level)
		)
		for channel: int in view.channels:
			_drop_keys(change, channel, keys, keeping)
	views = kept.duplicate()


func _drop_channel(change: Change, channel: int) -> void:
	_drop_keys(change, channel, tiles(channel).keys(), [])


func _drop_keys(change: Change, channel: int, keys: Array, keeping: Array[View]) -> void:
	var held := tiles(channel)
	var of_channel := keeping.filter(func(view: View) -> bool: return channel in view.channels)
	for key: Vector3i in keys:
		if held.has(key) and not View.any_covers(of_channel, channel, key):
			held.erase(key)
			change.tiles(channel)[key] = true


## Writes things by name, and notes in `differing` those that really changed.
static func _merge(held: Dictionary, differing: Dictionary, changed: Array, removed: Array) -> void:
	for name: String in removed:
		if held.erase(name):
			differing[name] = true
	for thing: Dictionary in changed:
		if held.get(thing.name, {}) != thing:
			held[thing.name] = thing
			differing[thing.name] = true


static func _without(names: Array, things: Array) -> Array:
	var present: Dictionary[String, bool] = {}
	for thing: Dictionary in things:
		present[thing.name] = true
	return names.filter(func(name: String) -> bool: return not present.has(name))
