@tool
extends "../part.gd"
## Covers the map with copies of one flat patch, coarser with distance. An edit changes none of them.

const Meshes := preload("meshes.gd")
const SHADER := preload("../shaders/ground.gdshader")
const QUADS := 32
## A patch is drawn out to this many of its own widths, and by then has morphed into the next coarser.
const REACH := 6.0
## Cells that the eye may move before a crack could open.
const SLACK := 3.0
const ORIGIN_STEP := 256.0
const FOOT_BELOW_SEA_METRES := 4.0

var _mesh := _hemmed_patch()
var _material: ShaderMaterial
## By the column and the row of the north-west point, and the cells between vertices.
var _shown: Dictionary[Vector3i, MeshInstance3D] = {}
var _spare: Array[MeshInstance3D] = []
## In cells: its column, its height over the ground and its row.
var _eye := Vector3.INF
var _far := 0.0


func _ready() -> void:
	_material = context.shading.material(SHADER)
	_material.set_shader_parameter(&"patch_reach", REACH * QUADS)
	_mesh.surface_set_material(0, _material)


func apply(change: Change) -> void:
	if change.fields.has(&"grid"):
		_show({})
		_eye = Vector3.INF
	if change.has_any([&"range", &"sea"]) and store.lowest < INF:
		var foot := minf(store.lowest, store.sea) - FOOT_BELOW_SEA_METRES
		_material.set_shader_parameter(&"wall_foot", foot)
		_mesh.custom_aabb = AABB(Vector3(0, foot, 0), Vector3(QUADS, store.highest - foot, QUADS))


func follow() -> void:
	var over := context.eye.y - context.sampler.height_at(context.eye.x, context.eye.z)
	if is_nan(over):
		return
	var point := store.grid.point_of(context.eye_spot())
	# Halved, since hills around the eye stand nearer to it than the ground beneath.
	var eye := Vector3(point.x, over / 2.0 / store.grid.cell, point.y)
	if _material.get_shader_parameter(&"patch_eye") != eye:
		_material.set_shader_parameter(&"patch_eye", eye)
		_material.set_shader_parameter(&"origin_point", point.snappedf(ORIGIN_STEP))
	if eye.distance_to(_eye) > SLACK or _far != context.far:
		_eye = eye
		_far = context.far
		var wanted: Dictionary[Vector3i, bool] = {}
		var cells := store.grid.cells
		_visit(0, 0, nearest_po2(ceili(float(maxi(cells.x, cells.y)) / QUADS)), wanted)
		_show(wanted)


func _visit(column: int, row: int, stride: int, wanted: Dictionary[Vector3i, bool]) -> void:
	if column >= store.grid.cells.x or row >= store.grid.cells.y:
		return
	var width := stride * QUADS
	var nearest := _eye.clamp(Vector3(column, 0, row), Vector3(column + width, 0, row + width))
	var away := _eye.distance_to(nearest)
	# The corners of a wide view are further off than its far plane.
	if away * store.grid.cell > 2.0 * _far:
		return
	var half := width >> 1
	if stride == 1 or away >= REACH * half:
		wanted[Vector3i(column, row, stride)] = true
		return
	for quarter: int in 4:
		_visit(column + (quarter & 1) * half, row + (quarter >> 1) * half, stride >> 1, wanted)


func _show(wanted: Dictionary[Vector3i, bool]) -> void:
	for key: Vector3i in _shown.keys():
		if not wanted.erase(key):
			_shown[key].hide()
			_spare.append(_shown[key])
			_shown.erase(key)
	for key: Vector3i in wanted:
		var patch: MeshInstance3D = _spare.pop_back()
		if not patch:
			patch = MeshInstance3D.new()
			patch.mesh = _mesh
			patch.gi_mode = GeometryInstance3D.GI_MODE_DISABLED
			add_child(patch)
		var corner := store.grid.spot_of(Vector2(key.x, key.y))
		var metres := key.z * store.grid.cell
		patch.transform = Transform3D(
			Basis.from_scale(Vector3(metres, 1, metres)), Vector3(corner.x, 0, corner.y)
		)
		patch.show()
		_shown[key] = patch


## Each cell is cut from north-east to south-west, as the colliders are. The hem's vertices are at y = -1.
static func _hemmed_patch() -> ArrayMesh:
	var vertices := PackedVector3Array()
	var indices := PackedInt32Array()
	var across := QUADS + 3
	for place: Vector2i in Grid.each(Rect2i(-1, -1, across, across)):
		var at := vertices.size()
		var inside := place.clampi(0, QUADS)
		vertices.append(Vector3(inside.x, 0 if inside == place else -1, inside.y))
		if place.x <= QUADS and place.y <= QUADS:
			indices.append_array([at, at + 1, at + across, at + 1, at + across + 1, at + across])
	return Meshes.facing_up(vertices, indices)
