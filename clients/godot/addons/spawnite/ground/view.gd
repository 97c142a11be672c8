@tool
extends RefCounted
## Some channels of a rectangle of one level's tiles. It never changes once made.

const Frame := preload("frame.gd")
const Grid := preload("grid.gd")
const NAMES: Dictionary[int, String] = {
	Frame.Channel.HEIGHTS: "heights",
	Frame.Channel.MATERIALS: "materials",
	Frame.Channel.SCATTER: "scatter",
	Frame.Channel.FOREST: "forest",
}
## What it takes for ground to be stood on.
const SOLID: Array[int] = [Frame.Channel.HEIGHTS, Frame.Channel.MATERIALS, Frame.Channel.SCATTER]
## The daemon rounds a view outward, so it is asked for this many samples short of its tiles' edges.
const INSET := 4

var level: int
var tiles: Rect2i
var channels: Array[int]


func _init(at_level: int, of_tiles: Rect2i, of_channels: Array[int]) -> void:
	level = at_level
	tiles = of_tiles
	channels = of_channels


func covers(channel: int, key: Vector3i) -> bool:
	return key.z == level and tiles.has_point(Vector2i(key.x, key.y)) and channel in channels


static func any_covers(views: Array, channel: int, key: Vector3i) -> bool:
	for view: Variant in views:
		if view.level == key.z and view.covers(channel, key):
			return true
	return false


## Cells along a side of one of its tiles. Scatter is counted in single cells at either level.
func tile_cells() -> int:
	return Grid.TILE if channels[0] == Frame.Channel.SCATTER else Grid.TILE << level


## As the ground channel takes it.
func to_request(grid: Grid) -> Dictionary:
	var inset := Vector2.ONE * INSET / Grid.TILE
	var first := grid.spot_of((Vector2(tiles.position) + inset) * tile_cells())
	var last := grid.spot_of((Vector2(tiles.end) - inset) * tile_cells())
	return {
		"level": level,
		"rect": [[first.x, first.y], [last.x, last.y]],
		"channels": channels.map(func(channel: int) -> String: return NAMES[channel]),
	}
