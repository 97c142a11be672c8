@tool
extends "../part.gd"
## Gives the shaders each material's settings and textures, and each kind's look from afar.

const Folders := preload("../folders.gd")
const Task := preload("../task.gd")
const TextureLayer := preload("texture_layer.gd")
const Windows := preload("../ground/windows.gd")
## What stands for a layer's index where a material has none.
const PLAIN := -1
const FAILED := -2
## A cell names its material in one byte, and a wood its kind.
const MOST_ROWS := 256
const TEXELS_EACH := 7
const LEAST_DIVISOR := 1e-4

## By their sources: the layers that the textures hold, and the index of each.
var _layers: Dictionary[Dictionary, TextureLayer] = {}
var _indices: Dictionary[Dictionary, int] = {}
var _loading: Task
var _is_stale := false


func apply(change: Change) -> void:
	if change.has_any([&"materials", &"texture_set"]):
		_is_stale = true
		_write_rows()
	if change.has_any([&"grid", &"kinds", &"models"]) and Windows.tree_reach(store.grid) < INF:
		_write_kinds()


func work(_deadline: int) -> void:
	if _loading and _loading.is_done():
		_take(_loading.result())
		_loading = null
	if _is_stale and not _loading:
		_is_stale = false
		var wanted: Dictionary[Dictionary, TextureLayer] = {}
		for material: Dictionary in store.materials:
			var sources := _sources_of(material)
			if material.inUse and sources:
				wanted[sources] = _layers.get(sources)
		if wanted.values().has(null):
			_loading = Task.new(_load.bind(wanted))


func is_idle() -> bool:
	return not (_loading or _is_stale)


## The game's own images that a material names, by role.
static func own_images(material: Dictionary) -> Dictionary:
	var paths := {}
	for role: String in ["colour", "normal", "height", "roughness", "occlusion"]:
		var path: Variant = material.get("texture" if role == "colour" else role + "Texture")
		if path:
			paths[role] = Folders.PUBLIC.path_join(path)
	return paths


## Empty where it draws in its plain colour.
func _sources_of(material: Dictionary) -> Dictionary:
	var paths := own_images(material)
	var looks: Dictionary = context.library.index.get("textures", {}).get(material.builtIn, {})
	var built_in: Dictionary = looks.get(store.texture_set, {})
	if built_in and not paths.has("colour"):
		paths.colour = Folders.BUILT_IN.path_join(built_in.colour)
	if built_in and not (paths.has("normal") or paths.has("height")):
		paths.detail = Folders.BUILT_IN.path_join(built_in.detail)
	if store.texture_set == "flat" or not paths.has("colour"):
		return {}
	return {"paths": paths, "is_green_down": str(material.get("normalConvention")) == "directx"}


## Loads the layers that are null, and gives them all with their images at one size.
static func _load(layers: Dictionary[Dictionary, TextureLayer]) -> Dictionary:
	var side := 0
	for sources: Dictionary in layers:
		if not layers[sources]:
			layers[sources] = TextureLayer.new(sources.paths, sources.is_green_down)
		if not layers[sources].bad_path:
			side = maxi(side, layers[sources].colour.get_width())
	var loaded := {"layers": layers, "colour": [], "detail": []}
	for layer: TextureLayer in layers.values():
		for role: String in [] if layer.bad_path else ["colour", "detail"]:
			var image := Image.new()
			image.copy_from(layer.get(role))
			image.resize(side, side)
			image.generate_mipmaps()
			loaded[role].append(image)
	return loaded


func _take(loaded: Dictionary) -> void:
	_layers = loaded.layers
	_indices.clear()
	var count := 0
	for sources: Dictionary in _layers.keys():
		var bad_path := _layers[sources].bad_path
		_indices[sources] = FAILED if bad_path else count
		if bad_path:
			push_warning("The texture %s did not load: put a PNG, JPEG or WebP image there." % bad_path)
			_layers.erase(sources)
		else:
			count += 1
	for role: String in ["colour", "detail"] if count > 0 else []:
		var texture := Texture2DArray.new()
		texture.create_from_images(Array(loaded[role], TYPE_OBJECT, &"Image", null))
		context.shading.share(role + "_layers", texture)
	_write_rows()


func _write_rows() -> void:
	var table := Image.create_empty(TEXELS_EACH, MOST_ROWS, false, Image.FORMAT_RGBAF)
	for index: int in mini(store.materials.size(), MOST_ROWS):
		var material: Dictionary = store.materials[index]
		var row := _row_of(material, _indices.get(_sources_of(material), PLAIN))
		for texel: int in row.size():
			table.set_pixel(texel, index, row[texel])
	context.shading.share(&"material_table", ImageTexture.create_from_image(table))


static func _row_of(material: Dictionary, layer: int) -> Array[Color]:
	var animate: Dictionary = material.animate if material.animate else {}
	var cover: Dictionary = material.cover if material.cover else {}
	var scroll: Array = animate.scroll if animate.get("scroll") else [0.0, 0.0]
	var frames: float = animate.frames if animate.get("frames") else 1.0
	var frame_time: float = animate.frameTime if animate.get("frameTime") else 0.1
	var tint := Color(material.tint).lerp(Color.WHITE, 1.0 - material.tintAmount)
	var roughness: float = 1.0 if material.get("roughnessTexture") and layer >= 0 else material.roughness
	var is_craggy: bool = material.texture == null and material.builtIn in ["rock", "cliff"]
	return [
		Color(tint.srgb_to_linear(), layer),
		Color(Color(material.swatch).srgb_to_linear(), roughness),
		Color(maxf(material.tile, LEAST_DIVISOR), material.bumps, material.sharpness, float(is_craggy)),
		Color(
			float(material.rotate),
			float(material.hexTiling),
			float(material.wet),
			float(material.builtIn == "grid")
		),
		Color(scroll[0], scroll[1], frames, maxf(frame_time, LEAST_DIVISOR)),
		Color(Color(cover.get("colour", "#000000")).srgb_to_linear(), cover.get("height", 0.0)),
		Color(cover.get("density", 0.0), float(cover.get("sway", false)), float(material.builtIn == "mud")),
	]


func _write_kinds() -> void:
	var table := Image.create_empty(MOST_ROWS, 2, false, Image.FORMAT_RGBAF)
	for index: int in mini(store.kinds.size(), MOST_ROWS):
		if store.kinds[index].family == "tree":
			var model := context.library.of_scatter(index).model
			var size := model.bounds.size
			table.set_pixel(index, 0, Color(model.colour, 0.6 * size.x * maxf(size.y, size.z)))
			table.set_pixel(index, 1, Color(size.x, model.bounds.end.y, 0.0))
	context.shading.share(&"kind_table", ImageTexture.create_from_image(table))
