@tool
## Turns a build's parts into the frames that the daemon would send. Each gives null for a damaged part.

const Frame := preload("../ground/frame.gd")
const Grid := preload("../ground/grid.gd")
const SCATTER_COLUMNS := 9
const WATER_COLUMNS := 8
const ROW_BYTES := 24


static func read(path: String) -> PackedByteArray:
	var packed := FileAccess.get_file_as_bytes(path) if FileAccess.file_exists(path) else PackedByteArray()
	return packed.decompress_dynamic(-1, FileAccess.COMPRESSION_GZIP) if packed else packed


## A part's images, by channel. `size` is in cells of its level.
static func ground(bytes: PackedByteArray, size: Vector2i) -> Variant:
	var points := size + Vector2i.ONE
	var count := points.x * points.y
	if bytes.size() != 4 * (count + size.x * size.y):
		return null
	var steps := _planes(bytes, 0, count)
	var north := PackedInt64Array()
	north.resize(points.x)
	var heights := PackedFloat32Array()
	heights.resize(count)
	for start: int in range(0, count, points.x):
		var sum := 0
		for column: int in points.x:
			sum += steps[start + column]
			north[column] += sum
			heights[start + column] = north[column] / 1000.0
	return {
		Frame.Channel.HEIGHTS: _image(Frame.Channel.HEIGHTS, points, heights.to_byte_array()),
		Frame.Channel.MATERIALS: _image(Frame.Channel.MATERIALS, size, bytes.slice(4 * count)),
	}


static func forest(bytes: PackedByteArray, size: Vector2i) -> Variant:
	if bytes.size() != 4 * size.x * size.y:
		return null
	return {Frame.Channel.FOREST: _image(Frame.Channel.FOREST, size, bytes)}


## The instances of each tile, by its number in the part.
static func scatter(bytes: PackedByteArray) -> Variant:
	var columns := _table(bytes, SCATTER_COLUMNS)
	if columns.is_empty():
		return null
	var rows := PackedByteArray()
	rows.resize(columns[0].size() * ROW_BYTES)
	for row: int in columns[0].size():
		var at := row * ROW_BYTES
		rows.encode_float(at, columns[2][row] / 1000.0)
		rows.encode_float(at + 4, columns[3][row] / 1000.0)
		rows.encode_float(at + 8, columns[4][row] / 1000.0)
		rows.encode_float(at + 12, columns[5][row])
		rows.encode_float(at + 16, columns[6][row] / 1000.0)
		rows.encode_u16(at + 20, columns[1][row])
		rows.encode_s8(at + 22, columns[7][row])
		rows.encode_s8(at + 23, columns[8][row])
	var tiles := {}
	var first := 0
	while first < columns[0].size():
		var end := maxi(columns[0].bsearch(columns[0][first], false), first + 1)
		tiles[columns[0][first]] = rows.slice(first * ROW_BYTES, end * ROW_BYTES)
		first = end
	return tiles


## The panes of each tile of the map.
static func waters(bytes: PackedByteArray) -> Variant:
	var columns := _table(bytes, WATER_COLUMNS)
	if columns.is_empty():
		return null
	var tiles := {}
	var pane := PackedByteArray()
	pane.resize(ROW_BYTES)
	for row: int in columns[0].size():
		for value: int in 4:
			pane.encode_u16(2 * value, columns[value][row])
			pane.encode_float(8 + 4 * value, columns[4 + value][row] / 1000.0)
		var tile := Vector2i(columns[0][row], columns[1][row]) / Grid.TILE
		tiles.get_or_add(tile, PackedByteArray()).append_array(pane)
	return tiles


static func _image(channel: int, size: Vector2i, bytes: PackedByteArray) -> Image:
	return Image.create_from_data(size.x, size.y, false, Frame.FORMATS[channel], bytes)


static func _table(bytes: PackedByteArray, column_count: int) -> Array[PackedInt64Array]:
	var columns: Array[PackedInt64Array] = []
	var count := bytes.decode_u32(0) if bytes.size() >= 4 else 0
	if bytes.size() != 4 + column_count * (8 + 4 * count):
		return columns
	for start: int in range(4, bytes.size(), 8 + 4 * count):
		var values := _planes(bytes, start + 8, count)
		var value := int(bytes.decode_double(start))
		for row: int in count:
			value += values[row]
			values[row] = value
		columns.append(values)
	return columns


static func _planes(bytes: PackedByteArray, start: int, count: int) -> PackedInt64Array:
	var values := PackedInt64Array()
	values.resize(count)
	for index: int in count:
		var at := start + index
		var bits := bytes[at] | bytes[at + count] << 8
		bits |= bytes[at + 2 * count] << 16 | bytes[at + 3 * count] << 24
		values[index] = bits >> 1 ^ -(bits & 1)
	return values
