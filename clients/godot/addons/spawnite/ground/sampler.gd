@tool
extends RefCounted
## Reads the store's ground at spots of the map, from the finest level that it holds there.

const Frame := preload("frame.gd")
const Grid := preload("grid.gd")
const Store := preload("store.gd")
const PANE_BYTES := 24

var _store: Store


func _init(store: Store) -> void:
	_store = store


func is_on_map(spot: Vector2) -> bool:
	if not _store.grid:
		return false
	var bounds := _store.grid.bounds()
	return spot == spot.clamp(bounds.position, bounds.end)


## Off the map, that of its nearest edge. NAN while no ground is held.
func height_at(x: float, z: float) -> float:
	var grid := _store.grid
	var held := _store.tiles(Frame.Channel.HEIGHTS)
	# Not as a Vector2, whose 32 bits would lose millimetres on a vast map.
	var u := clampf((x - grid.corner.x) / grid.cell, 0.0, grid.cells.x)
	var v := clampf((z - grid.corner.y) / grid.cell, 0.0, grid.cells.y)
	for level: int in grid.top_level + 1:
		var column := mini(int(u), grid.cells.x - 1) >> level
		var row := mini(int(v), grid.cells.y - 1) >> level
		var north_west := _height(held, column, row, level)
		if is_nan(north_west):
			continue
		var east := (u - (column << level)) / mini(1 << level, grid.cells.x - (column << level))
		var south := (v - (row << level)) / mini(1 << level, grid.cells.y - (row << level))
		var south_east := _height(held, column + 1, row + 1, level)
		var height := lerpf(
			lerpf(north_west, _height(held, column + 1, row, level), east),
			lerpf(_height(held, column, row + 1, level), south_east, east),
			south
		)
		if not is_nan(height):
			return height
	return NAN


## A cell's material, overlay, blend and cover, as the materials channel has them, or all -1.
func cell_at(x: float, z: float) -> Vector4i:
	var grid := _store.grid
	var held := _store.tiles(Frame.Channel.MATERIALS)
	var column := clampi(floori((x - grid.corner.x) / grid.cell), 0, grid.cells.x - 1)
	var row := clampi(floori((z - grid.corner.y) / grid.cell), 0, grid.cells.y - 1)
	for level: int in grid.top_level + 1:
		var image: Image = held.get(Vector3i(column >> level >> 6, row >> level >> 6, level))
		if image:
			var texel := image.get_pixel(column >> level & 63, row >> level & 63)
			return Vector4i(texel.r8, texel.g8, texel.b8, texel.a8)
	return -Vector4i.ONE


## The height of the highest water at a spot, which may be under the ground.
func water_level_at(spot: Vector2) -> float:
	var tile := _store.grid.tile_of(spot)
	var point := _store.grid.point_of(spot)
	var panes := panes_of(tile)
	for at: int in range(0, panes.size(), PANE_BYTES):
		var rect := pane_rect(panes, at)
		var share := (point - Vector2(rect.position)) / Vector2(rect.size)
		if share == share.clampf(0.0, 1.0):
			return maxf(pane_level(panes, at, share), _store.sea)
	return _store.sea


## The same at the middle of each cell of a rectangle.
func water_levels_over(cells: Rect2i) -> PackedFloat32Array:
	var levels := PackedFloat32Array()
	levels.resize(cells.get_area())
	levels.fill(_store.sea)
	for tile: Vector2i in Grid.each(Grid.tiles_of(cells)):
		var panes := panes_of(tile)
		for at: int in range(0, panes.size(), PANE_BYTES):
			var rect := pane_rect(panes, at)
			for cell: Vector2i in Grid.each(rect.intersection(cells)):
				var share := (Vector2(cell - rect.position) + Vector2(0.5, 0.5)) / Vector2(rect.size)
				var index := (cell.y - cells.position.y) * cells.size.x + cell.x - cells.position.x
				levels[index] = maxf(levels[index], pane_level(panes, at, share))
	return levels


func panes_of(tile: Vector2i) -> PackedByteArray:
	return _store.tiles(Frame.Channel.WATERS).get(Vector3i(tile.x, tile.y, 0), PackedByteArray())


## The heights of the points round a rectangle of cells, north row first.
func heights_over(cells: Rect2i) -> PackedFloat32Array:
	var points := cells.grow_individual(0, 0, 1, 1)
	if _holds(Frame.Channel.HEIGHTS, points):
		return _gather(Frame.Channel.HEIGHTS, points).to_float32_array()
	var heights := PackedFloat32Array()
	for point: Vector2i in Grid.each(points):
		var spot := _store.grid.spot_of(point)
		heights.append(height_at(spot.x, spot.y))
	return heights


## For each cell of a rectangle, 1 if it is cut out. Empty if none is.
func holes_over(cells: Rect2i) -> PackedByteArray:
	var holes := PackedByteArray()
	if not _store.has_holes:
		return holes
	var bytes := _gather(Frame.Channel.MATERIALS, cells)
	var at := bytes.find(Frame.HOLE)
	while at >= 0:
		if at & 3 == 3:
			holes.resize(cells.get_area())
			holes[at >> 2] = 1
		at = bytes.find(Frame.HOLE, at + 1)
	return holes


## The thickest grass on a rectangle of cells, from 0 to 2.
func most_cover_over(cells: Rect2i) -> float:
	var bytes := _gather(Frame.Channel.MATERIALS, cells)
	var most := 0
	for at: int in range(3, bytes.size(), 4):
		if bytes[at] > most and bytes[at] != Frame.HOLE:
			most = bytes[at]
	return most / 100.0


static func pane_rect(panes: PackedByteArray, at: int) -> Rect2i:
	return Rect2i(
		panes.decode_u16(at), panes.decode_u16(at + 2), panes.decode_u16(at + 4), panes.decode_u16(at + 6)
	)


## The water's height at a share of a pane's width and depth.
static func pane_level(panes: PackedByteArray, at: int, share: Vector2) -> float:
	return lerpf(
		lerpf(panes.decode_float(at + 8), panes.decode_float(at + 12), share.x),
		lerpf(panes.decode_float(at + 16), panes.decode_float(at + 20), share.x),
		share.y
	)


static func _height(held: Dictionary, column: int, row: int, level: int) -> float:
	var image: Image = held.get(Vector3i(column >> 6, row >> 6, level))
	return image.get_pixel(column & 63, row & 63).r if image else NAN


func _holds(channel: int, samples: Rect2i) -> bool:
	var held := _store.tiles(channel)
	for tile: Vector2i in Grid.each(Grid.tiles_of(samples)):
		if not held.has(Vector3i(tile.x, tile.y, 0)):
			return false
	return true


func _gather(channel: int, samples: Rect2i) -> PackedByteArray:
	var whole := Image.create_empty(samples.size.x, samples.size.y, false, Frame.FORMATS[channel])
	for tile: Vector2i in Grid.each(Grid.tiles_of(samples)):
		var image: Image = _store.tiles(channel).get(Vector3i(tile.x, tile.y, 0))
		if image:
			var all := Rect2i(Vector2i.ZERO, image.get_size())
			whole.blit_rect(image, all, tile * Grid.TILE - samples.position)
	return whole.get_data()
