@tool
extends RefCounted
## One binary frame of the ground channel: a rectangle of one tile.

enum Channel { HEIGHTS = 1, MATERIALS = 2, SCATTER = 3, WATERS = 5, FOREST = 8 }

const Frame := preload("frame.gd")
const Grid := preload("grid.gd")
const HEADER_BYTES := 12
const HOLE := 255
## The channels that come as grids of four bytes a sample.
const FORMATS: Dictionary[int, Image.Format] = {
	Channel.HEIGHTS: Image.FORMAT_RF,
	Channel.MATERIALS: Image.FORMAT_RGBA8,
	Channel.FOREST: Image.FORMAT_RGBA8,
}

## 0 if the frame is damaged.
var channel := 0
## Its tile's column and row, and its level.
var key: Vector3i
var rect: Rect2i
var body: PackedByteArray
var image: Image
var lowest := INF
var highest := -INF


static func parse(bytes: PackedByteArray) -> Frame:
	if bytes.size() < HEADER_BYTES:
		return Frame.new()
	var corner := Vector2i(bytes.decode_u16(4) | bytes[2] << 16, bytes.decode_u16(6) | bytes[3] << 16)
	var size := Vector2i(bytes.decode_u16(8), bytes.decode_u16(10))
	var tile := Vector3i(corner.x >> 6, corner.y >> 6, bytes[1])
	var samples := bytes.slice(HEADER_BYTES)
	if not FORMATS.has(bytes[0]):
		return of_bytes(bytes[0], tile, samples)
	if samples.is_empty() or samples.size() != 4 * size.x * size.y:
		return Frame.new()
	var read := Image.create_from_data(size.x, size.y, false, FORMATS[bytes[0]], samples)
	var frame := of_image(bytes[0], tile, read)
	frame.rect.position = corner
	return frame


static func of_bytes(of_channel: int, tile: Vector3i, bytes: PackedByteArray) -> Frame:
	var frame := Frame.new()
	frame.channel = of_channel
	frame.key = tile
	frame.body = bytes
	return frame


static func of_image(of_channel: int, tile: Vector3i, samples: Image) -> Frame:
	var frame := of_bytes(of_channel, tile, samples.get_data())
	frame.image = samples
	frame.rect = Rect2i(Vector2i(tile.x, tile.y) * Grid.TILE, samples.get_size())
	if of_channel == Channel.HEIGHTS:
		var heights := Array(frame.body.to_float32_array())
		frame.lowest = heights.min()
		frame.highest = heights.max()
	return frame
