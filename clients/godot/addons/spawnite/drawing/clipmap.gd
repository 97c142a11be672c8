@tool
extends "../part.gd"
## Keeps each level's window in textures. Godot uploads only whole layers, so a window wraps over
## 3 × 3 small ones, and an edit or a step costs the same on any map.

const View := preload("../ground/view.gd")
const Windows := preload("../ground/windows.gd")
const PAGES := 3
const PAGE_TILES := 4
const MOST_LEVELS := 12
const UNIFORMS: Dictionary[int, StringName] = {
	Frame.Channel.HEIGHTS: &"height_pages",
	Frame.Channel.MATERIALS: &"cell_pages",
	Frame.Channel.FOREST: &"forest_pages",
}
## What stands for samples that are not held. The shaders have the same.
const MISSING: Dictionary[int, Color] = {
	Frame.Channel.HEIGHTS: Color(-1e9, 0.0, 0.0),
	Frame.Channel.MATERIALS: Color(0.0, 0.0, 0.0, 254.4 / 255.0),
	Frame.Channel.FOREST: Color(0.0, 0.0, 0.0, 1.0),
}

var _textures: Dictionary[int, Texture2DArray] = {}
## Each level's window, in tiles.
var _windows: Array[Rect2i] = []
## A page's column and row, its level and its channel.
var _stale: Dictionary[Vector4i, bool] = {}


func apply(change: Change) -> void:
	if change.fields.has(&"grid"):
		_start()
	for channel: int in _textures:
		for key: Vector3i in change.tiles(channel):
			if key.z < _windows.size() and _windows[key.z].has_point(Vector2i(key.x, key.y)):
				_mark(channel, Vector2i(key.x, key.y), key.z)
	context.shading.share(&"sea_level", store.sea)
	context.shading.share(&"has_holes", store.has_holes)


## Never put off, since a window and its pages must agree in every frame.
func work(_deadline: int) -> void:
	var has_moved := false
	for level: int in _windows.size():
		var view: View = store.views.get(str(level), context.windows.of_level(level))
		if view.tiles != _windows[level]:
			_move(level, view.tiles)
			has_moved = true
	for page: Vector4i in _stale:
		var layer := (page.z * PAGES + page.y) * PAGES + page.x
		_textures[page.w].update_layer(_page(page), layer)
	_stale.clear()
	if has_moved:
		_share_windows()


func _start() -> void:
	var grid := store.grid
	_stale.clear()
	_textures.clear()
	_windows.clear()
	_windows.resize(grid.top_level + 1)
	var reach := Windows.tree_reach(grid)
	for channel: int in UNIFORMS:
		if channel == Frame.Channel.FOREST and reach == INF:
			continue
		var pages: Array[Image] = []
		pages.resize(_windows.size() * PAGES * PAGES)
		pages.fill(_blank(channel))
		_textures[channel] = Texture2DArray.new()
		_textures[channel].create_from_images(pages)
		context.shading.share(UNIFORMS[channel], _textures[channel])
	context.shading.share(&"tree_reach", reach if reach < INF else 0.0)
	context.shading.share(&"top_level", grid.top_level)
	context.shading.share(&"ground_corner", grid.corner)
	context.shading.share(&"ground_cell", grid.cell)
	context.shading.share(&"ground_cells", Vector2(grid.cells))


func _move(level: int, window: Rect2i) -> void:
	var old := _windows[level]
	_windows[level] = window
	for tile: Vector2i in Grid.each(window):
		for channel: int in _textures:
			var is_held := store.tiles(channel).has(Vector3i(tile.x, tile.y, level))
			if not old.has_point(tile) and (old.has_area() or is_held):
				_mark(channel, tile, level)


func _mark(channel: int, tile: Vector2i, level: int) -> void:
	var page := tile / PAGE_TILES % PAGES
	_stale[Vector4i(page.x, page.y, level, channel)] = true


func _page(page: Vector4i) -> Image:
	var image := _blank(page.w)
	var held := store.tiles(page.w)
	var corner := _windows[page.z].position
	for slot: Vector2i in Grid.each(Rect2i(0, 0, PAGE_TILES, PAGE_TILES)):
		var from_corner := Vector2i(page.x, page.y) * PAGE_TILES + slot - corner
		var column := corner.x + posmod(from_corner.x, Windows.LEVEL_TILES)
		var row := corner.y + posmod(from_corner.y, Windows.LEVEL_TILES)
		var tile: Image = held.get(Vector3i(column, row, page.z))
		if tile:
			image.blit_rect(tile, Rect2i(Vector2i.ZERO, tile.get_size()), slot * Grid.TILE)
	return image


func _share_windows() -> void:
	var bounds := PackedVector4Array()
	bounds.resize(MOST_LEVELS)
	for level: int in _windows.size():
		var window := _windows[level]
		# A read takes its neighbours too, so it keeps clear of any edge that is not the map's.
		var first := (window.position * Grid.TILE + 2 * window.position.sign()) * (1 << level)
		var last := (window.end * Grid.TILE - Vector2i(2, 2)) * (1 << level)
		var all := store.grid.tiles(level)
		last.x = store.grid.cells.x if window.end.x == all.x else last.x
		last.y = store.grid.cells.y if window.end.y == all.y else last.y
		bounds[level] = Vector4(first.x, first.y, last.x, last.y)
	context.shading.share(&"windows", bounds)


static func _blank(channel: int) -> Image:
	var side := PAGE_TILES * Grid.TILE
	var image := Image.create_empty(side, side, false, Frame.FORMATS[channel])
	image.fill(MISSING[channel])
	return image
