@tool
extends RefCounted
## One material's images, packed as two: its colour with occlusion, and its normal with height and roughness.

const SMALLEST_SIDE := 512
const LARGEST_SIDE := 2048
const MIDDLE := 128
## The standard deviation that heights are brought to, so that any two materials contest a seam evenly.
const HEIGHT_SPREAD := 40.0
## From black to white, as a share of a repeat, for normals that are made from heights.
const RELIEF := 0.03

var colour: Image
var detail: Image
## The file that did not load, if any.
var bad_path := ""

var _side := SMALLEST_SIDE


## `paths` has a file for some of `colour`, `detail`, `normal`, `height`, `roughness` and `occlusion`.
func _init(paths: Dictionary, is_green_down: bool) -> void:
	var images: Dictionary[String, Image] = {}
	for role: String in paths:
		images[role] = _read(paths[role])
		if not images[role]:
			bad_path = paths[role]
			return
		var size := images[role].get_size()
		_side = clampi(nearest_po2(maxi(size.x, size.y)), _side, LARGEST_SIDE)
	for image: Image in images.values():
		image.convert(Image.FORMAT_RGB8)
		image.convert(Image.FORMAT_RGBA8)
		image.resize(_side, _side)
	colour = images.colour
	detail = images.get("detail", _level())
	if images.has("normal") or images.has("height"):
		detail = _own_detail(images, is_green_down)
	if images.has("roughness"):
		detail = _with_alpha(detail, images.roughness, 1)
	if images.has("occlusion"):
		colour = _with_alpha(colour, images.occlusion, 0)


static func _read(path: String) -> Image:
	var bytes := FileAccess.get_file_as_bytes(path) if FileAccess.file_exists(path) else PackedByteArray()
	var image := Image.new()
	match bytes.slice(0, 2).hex_encode():
		"8950":
			image.load_png_from_buffer(bytes)
		"ffd8":
			image.load_jpg_from_buffer(bytes)
		"5249":
			image.load_webp_from_buffer(bytes)
	return null if image.is_empty() else image


func _level() -> Image:
	var image := Image.create_empty(_side, _side, false, Image.FORMAT_RGBA8)
	image.fill(Color(0.5, 0.5, 0.5))
	return image


func _own_detail(images: Dictionary[String, Image], is_green_down: bool) -> Image:
	# With no height map, what is lighter is taken to stand higher.
	var heights := _levelled(images.get("height", colour).get_data())
	var normals: Image = images.get("normal")
	if not normals:
		normals = Image.create_from_data(_side, _side, false, Image.FORMAT_L8, heights)
		normals.bump_map_to_normal_map(RELIEF * _side)
		is_green_down = false
	var texels := normals.get_data()
	for at: int in heights.size():
		if not is_green_down:
			texels[4 * at + 1] = 255 - texels[4 * at + 1]
		texels[4 * at + 2] = heights[at]
	return Image.create_from_data(_side, _side, false, Image.FORMAT_RGBA8, texels)


static func _levelled(texels: PackedByteArray) -> PackedByteArray:
	var heights := PackedByteArray()
	heights.resize(texels.size() >> 2)
	var sum := 0
	var squares := 0
	for at: int in range(1, texels.size(), 4):
		sum += texels[at]
		squares += texels[at] * texels[at]
	var mean := float(sum) / heights.size()
	var spread := sqrt(maxf(float(squares) / heights.size() - mean * mean, 0.0))
	var gain := HEIGHT_SPREAD / maxf(spread, HEIGHT_SPREAD / 8.0)
	for at: int in heights.size():
		heights[at] = clampi(roundi(MIDDLE + (texels[4 * at + 1] - mean) * gain), 0, 255)
	return heights


func _with_alpha(image: Image, from: Image, channel: int) -> Image:
	var texels := image.get_data()
	var source := from.get_data()
	for at: int in range(0, texels.size(), 4):
		texels[at + 3] = source[at + channel]
	return Image.create_from_data(_side, _side, false, Image.FORMAT_RGBA8, texels)
