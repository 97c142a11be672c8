@tool
extends RefCounted
## Reads one map's parts from a build. After it is made, only one thread at a time may use it.

const Folders := preload("../folders.gd")
const Frame := preload("../ground/frame.gd")
const Grid := preload("../ground/grid.gd")
const Unpacking := preload("unpacking.gd")
const View := preload("../ground/view.gd")
## Samples along a side of a part of the ground.
const PART := 128
const MOST_KEPT := 48

## The first file that was missing or damaged.
var bad_file := ""

var _grid: Grid
## By channel and level, each with its `side` and its `files` by part.
var _layers: Dictionary[String, Dictionary] = {}
## The parts that were read last, oldest first.
var _kept: Dictionary[String, Dictionary] = {}


func _init(index: Dictionary) -> void:
	_grid = Grid.new(index.grid)
	for layer: Dictionary in index.layers:
		var files: Dictionary[Vector2i, String] = {}
		for run: Array in layer.runs:
			for at: int in range(2, run.size()):
				files[Vector2i(int(run[0]) + at - 2, int(run[1]))] = run[at] + ".bin"
		_layers["%s %d" % [layer.channel, layer.level]] = {"side": int(layer.side), "files": files}


## The parts that have water, and the cells along a side of one.
func water_parts() -> Array:
	return _layer("waters", 0).files.keys()


func water_side() -> int:
	return _layer("waters", 0).side


func waters_of(parts: Array) -> Array[Frame]:
	var frames: Array[Frame] = []
	for part: Vector2i in parts:
		var tiles := _read(_layer("waters", 0).files[part], "", Unpacking.waters)
		for tile: Vector2i in tiles:
			frames.append(Frame.of_bytes(Frame.Channel.WATERS, Vector3i(tile.x, tile.y, 0), tiles[tile]))
	return frames


## The frames of all that a view covers, and none of `held` does.
func frames_of(view: View, held: Array[View]) -> Array[Frame]:
	var frames: Array[Frame] = []
	for tile: Vector2i in Grid.each(view.tiles):
		var key := Vector3i(tile.x, tile.y, view.level)
		for channel: int in view.channels:
			if View.any_covers(held, channel, key):
				continue
			var frame := _scatter(key) if channel == Frame.Channel.SCATTER else _samples(channel, key)
			if frame:
				frames.append(frame)
	return frames


func _layer(channel: String, level: int) -> Dictionary:
	return _layers.get("%s %d" % [channel, level], {"side": PART, "files": {}})


func _scatter(key: Vector3i) -> Frame:
	var layer := _layer("scatter", key.z)
	var across: int = layer.side / Grid.TILE
	var file: String = layer.files.get(Vector2i(key.x, key.y) / across, "")
	var number := key.y % across * across + key.x % across
	var tiles := _read(file, "", Unpacking.scatter) if file else {}
	return Frame.of_bytes(Frame.Channel.SCATTER, key, tiles[number]) if tiles.has(number) else null


func _samples(channel: int, key: Vector3i) -> Frame:
	var cells := _grid.cells_at(key.z)
	var first := Vector2i(key.x, key.y) * Grid.TILE
	# The map's last points may have a tile to themselves, but never a part.
	var part := first.min(cells - Vector2i.ONE) / PART
	var size := (cells - part * PART).mini(PART)
	var file: String = _layer("ground", key.z).files.get(part, "")
	if not file:
		return null
	var image: Image
	if channel != Frame.Channel.FOREST:
		image = _read(file, str(size), Unpacking.ground.bind(size)).get(channel)
	elif _layer("forest", key.z).files.has(part):
		file = _layer("forest", key.z).files[part]
		image = _read(file, str(size), Unpacking.forest.bind(size)).get(channel)
	else:
		image = Image.create_empty(size.x, size.y, false, Frame.FORMATS[channel])
	var wanted := Rect2i(first - part * PART, Vector2i.ONE * Grid.TILE)
	wanted = wanted.intersection(Rect2i(Vector2i.ZERO, image.get_size())) if image else Rect2i()
	return Frame.of_image(channel, key, image.get_region(wanted)) if wanted.has_area() else null


## Parts of different shapes may have the same bytes, and so the same file.
func _read(file: String, shape: String, unpack: Callable) -> Dictionary:
	var key := file + shape
	if not _kept.has(key):
		var unpacked: Variant = unpack.call(Unpacking.read(Folders.BUILD.path_join(file)))
		if unpacked == null and not bad_file:
			bad_file = file
		if _kept.size() == MOST_KEPT:
			_kept.erase(_kept.keys()[0])
		_kept[key] = {} if unpacked == null else unpacked
	return _kept[key]
