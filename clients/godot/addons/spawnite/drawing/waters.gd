@tool
extends "../part.gd"
## Lakes and rivers, as a mesh for each block of tiles.

const FlowMap := preload("flow_map.gd")
const Meshes := preload("meshes.gd")
const Places := preload("../ground/places.gd")
const Sampler := preload("../ground/sampler.gd")
const SHADER := preload("../shaders/inland.gdshader")
const BLOCK_TILES := 4
const CORNERS: Array[Vector2] = [Vector2.ZERO, Vector2.RIGHT, Vector2.DOWN, Vector2.ONE]

var _blocks: Dictionary[Vector2i, MeshInstance3D] = {}
var _still: ShaderMaterial
## By name, each with the rectangle that it lies in.
var _rivers: Dictionary[String, Rect2] = {}


func apply(change: Change) -> void:
	if change.fields.has(&"grid"):
		_discard_all(_blocks)
		_rivers.clear()
		queue.clear()
	for key: Vector3i in change.tiles(Frame.Channel.WATERS):
		_ask(Vector2i(key.x, key.y) / BLOCK_TILES)
	for river: String in change.features:
		var before: Rect2 = _rivers.get(river, Rect2())
		_rivers.erase(river)
		if store.features.get(river, {}).get("speeds"):
			_rivers[river] = Places.bounds_of_feature(store.features[river])
		for area: Rect2 in [before, _rivers.get(river, Rect2())]:
			for block: Vector2i in _blocks if area.has_area() else {}:
				if _area_of(block).intersects(area):
					_ask(block)


func _ask(block: Vector2i) -> void:
	queue.add(block, _area_of(block).get_center())


func _area_of(block: Vector2i) -> Rect2:
	var cells := BLOCK_TILES * Grid.TILE
	return store.grid.area_of(Rect2i(block * cells, Vector2i(cells, cells)))


func _run(block: Variant) -> void:
	_discard(_blocks, block)
	var panes := PackedByteArray()
	for tile: Vector2i in Grid.each(Rect2i(block * BLOCK_TILES, Vector2i.ONE * BLOCK_TILES)):
		panes.append_array(context.sampler.panes_of(tile))
	if panes.is_empty():
		return
	var area := _area_of(block)
	var node := MeshInstance3D.new()
	node.mesh = _mesh_of(panes, block * BLOCK_TILES * Grid.TILE)
	node.material_override = _material_over(area)
	node.position = Vector3(area.position.x, 0.0, area.position.y)
	node.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	node.gi_mode = GeometryInstance3D.GI_MODE_DISABLED
	add_child(node)
	_blocks[block] = node


## UV is the place in the block, and UV2 the surface's slope.
func _mesh_of(panes: PackedByteArray, first_cell: Vector2i) -> ArrayMesh:
	var vertices := PackedVector3Array()
	var places := PackedVector2Array()
	var slopes := PackedVector2Array()
	var indices := PackedInt32Array()
	var cell := store.grid.cell
	for at: int in range(0, panes.size(), Sampler.PANE_BYTES):
		var rect := Sampler.pane_rect(panes, at)
		var levels := panes.slice(at + 8, at + Sampler.PANE_BYTES).to_float32_array()
		var first := vertices.size()
		indices.append_array([first, first + 1, first + 2, first + 1, first + 3, first + 2])
		for corner: int in 4:
			var point := Vector2(rect.position - first_cell) + Vector2(rect.size) * CORNERS[corner]
			vertices.append(Vector3(point.x * cell, levels[corner], point.y * cell))
			places.append(point / (BLOCK_TILES * Grid.TILE))
			var rise := Vector2(
				levels[corner | 1] - levels[corner & 2], levels[corner | 2] - levels[corner & 1]
			)
			slopes.append(rise / Vector2(rect.size) / cell)
	return Meshes.facing_up(vertices, indices, {Mesh.ARRAY_TEX_UV: places, Mesh.ARRAY_TEX_UV2: slopes})


func _material_over(area: Rect2) -> ShaderMaterial:
	var near := []
	for river: String in _rivers:
		if _rivers[river].intersects(area):
			near.append(store.features[river])
	var flow := FlowMap.paint(area, near)
	if not flow and _still:
		return _still
	var material := context.shading.material(SHADER)
	material.render_priority = -1
	if flow:
		material.set_shader_parameter(&"has_flow", true)
		material.set_shader_parameter(&"flow_map", ImageTexture.create_from_image(flow))
	else:
		_still = material
	return material
