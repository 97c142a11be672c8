@tool
extends RefCounted
## The views to hold: a window of each level round the eye, and full detail round the player.

const Frame := preload("frame.gd")
const Grid := preload("grid.gd")
const View := preload("view.gd")
## Tiles along a side of each level's window. They fill the clipmap's pages.
const LEVEL_TILES := 12
## Of the window that the first frame needs, and of that in which trees are drawn one by one.
const START_TILES := 4
const TREE_TILES := 25
const MOST_NEAR_TILES := 16
## Metres out to which small scatter is drawn at most. The daemon counts any further as large.
const SMALL_SCATTER_METRES := 100.0
const FIRST_FOREST_LEVEL := 2
## A window stays until its middle is this many tiles off, so that pacing about fetches nothing.
const SLACK := 0.75
const SCATTER: Array[int] = [Frame.Channel.SCATTER]

## By name, in the order in which they are needed.
var views: Dictionary[String, View] = {}

var _grid: Grid
var _has_forest: bool


func _init(grid: Grid) -> void:
	_grid = grid
	_has_forest = tree_reach(grid) < INF


## The metres out to which trees are drawn one by one. Further woods are drawn on the ground.
static func tree_reach(grid: Grid) -> float:
	if maxi(grid.tiles(0).x, grid.tiles(0).y) <= TREE_TILES:
		return INF
	return (TREE_TILES / 2.0 - SLACK) * Grid.TILE * grid.cell


## Both are spots. `solid_metres` is how far round the player the ground is solid.
func move(eye: Vector2, player: Vector2, solid_metres: float) -> void:
	_place_level(_grid.top_level, eye)
	# A tile's collider needs the first points of the tiles east and south of it.
	var ahead := player + Vector2.ONE * 0.5 * Grid.TILE * _grid.cell
	_place("start", 0, View.SOLID, START_TILES, ahead)
	_place("small scatter", 0, SCATTER, _tiles_across(SMALL_SCATTER_METRES), eye)
	_place("solid", 0, View.SOLID, maxi(_tiles_across(solid_metres) + 1, START_TILES), ahead)
	for level: int in range(_grid.top_level - 1, -1, -1):
		_place_level(level, eye)
	_place("trees", 1, SCATTER, TREE_TILES, eye)


func of_level(level: int) -> View:
	return views[str(level)]


func _tiles_across(reach_metres: float) -> int:
	var tiles := ceili(2.0 * (reach_metres / (Grid.TILE * _grid.cell) + SLACK))
	return mini(tiles, MOST_NEAR_TILES)


func _place_level(level: int, eye: Vector2) -> void:
	var channels: Array[int] = [Frame.Channel.HEIGHTS, Frame.Channel.MATERIALS]
	if _has_forest and level >= FIRST_FOREST_LEVEL:
		channels.append(Frame.Channel.FOREST)
	_place(str(level), level, channels, LEVEL_TILES, eye)


func _place(name: String, level: int, channels: Array[int], across: int, spot: Vector2) -> void:
	var counted_at := 0 if channels == SCATTER else level
	var all := _grid.tiles(counted_at)
	var size := all.mini(across)
	var middle := _grid.point_of(spot) / (Grid.TILE << counted_at)
	var first := (middle - Vector2(size) / 2.0).clamp(Vector2.ZERO, all - size)
	var old: View = views.get(name)
	if old and old.tiles.size == size:
		var off := (first - Vector2(old.tiles.position)).abs()
		if maxf(off.x, off.y) < SLACK:
			return
	views[name] = View.new(level, Rect2i(first.round(), size), channels)
