@tool
extends RefCounted
## Where a map's cells lie. A point is in cells from the north-west corner, and a spot in metres.

## Samples along a side of a tile, at any level.
const TILE := 64
## The coarsest level has at most this many tiles a side.
const TOP_TILES := 3

var cell: float
var cells: Vector2i
var corner: Vector2
var top_level := 0


## From a `ground-grid` frame.
func _init(frame: Dictionary) -> void:
	cell = frame.cell
	cells = Vector2i(_pair(frame.cells))
	corner = _pair(frame.get("center", 0.0)) - _pair(frame.size) / 2.0
	while maxi(tiles(top_level).x, tiles(top_level).y) > TOP_TILES:
		top_level += 1


func bounds() -> Rect2:
	return Rect2(corner, Vector2(cells) * cell)


func point_of(spot: Vector2) -> Vector2:
	return (spot - corner) / cell


func spot_of(point: Vector2) -> Vector2:
	return corner + point * cell


## How many cells a level has. It has one more point each way.
func cells_at(level: int) -> Vector2i:
	return (cells + Vector2i.ONE * ((1 << level) - 1)) / (1 << level)


## How many tiles hold a level's points.
func tiles(level: int) -> Vector2i:
	return cells_at(level) / TILE + Vector2i.ONE


## The tile of cells that holds a spot, or the nearest one.
func tile_of(spot: Vector2) -> Vector2i:
	return Vector2i(point_of(spot).clamp(Vector2.ZERO, cells - Vector2i.ONE)) / TILE


func cells_of(tile: Vector2i) -> Rect2i:
	return Rect2i(tile * TILE, Vector2i(TILE, TILE)).intersection(Rect2i(Vector2i.ZERO, cells))


## A rectangle of cells, in metres.
func area_of(rect: Rect2i) -> Rect2:
	return Rect2(spot_of(rect.position), Vector2(rect.size) * cell)


## The cells that an area in metres touches. It has no area if they are all off the map.
func cells_over(area: Rect2) -> Rect2i:
	var first := Vector2i(point_of(area.position).floor())
	var end := Vector2i(point_of(area.end).floor()) + Vector2i.ONE
	return Rect2i(first, end - first).intersection(Rect2i(Vector2i.ZERO, cells))


## The tiles that hold a rectangle of samples.
static func tiles_of(samples: Rect2i, side := TILE) -> Rect2i:
	var first := samples.position / side
	return Rect2i(first, (samples.end - Vector2i.ONE) / side - first + Vector2i.ONE)


static func each(rect: Rect2i) -> Array[Vector2i]:
	var all: Array[Vector2i] = []
	for row: int in range(rect.position.y, rect.end.y):
		for column: int in range(rect.position.x, rect.end.x):
			all.append(Vector2i(column, row))
	return all


static func _pair(value: Variant) -> Vector2:
	if value is Array:
		return Vector2(value[0], value[1])
	return Vector2.ZERO if value == null else Vector2(value, value)
