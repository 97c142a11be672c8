@tool
extends "../part.gd"
## The blades near the eye, in square patches. grass.gdshader has the same constants.

const Meshes := preload("meshes.gd")
const SHADER := preload("../shaders/grass.gdshader")
const PATCH_METRES := 6.0
## Every blade is kept out to here. Beyond, they thin out, and those kept widen.
const FULL_METRES := 6.0
## What a patch holds at a cover of 2.
const MOST_BLADES := 15840
const BLADES_EACH := 256
const SLACK_METRES := 0.5
## Room round a patch for tall and leaning blades.
const MARGIN_METRES := 2.0

var _material: ShaderMaterial
var _mesh := _blades()
## By how many copies of the mesh each draws.
var _multimeshes: Dictionary[int, MultiMesh] = {}
var _patches: Dictionary[Vector2i, MultiMeshInstance3D] = {}
## The box round each patch's ground, and its thickest cover.
var _surveys: Dictionary[Vector2i, Array] = {}
var _eye := Vector3.INF
var _reach := 0.0


func _ready() -> void:
	_material = context.shading.material(SHADER)
	_mesh.surface_set_material(0, _material)


func apply(change: Change) -> void:
	if change.fields.has(&"grid"):
		_surveys.clear()
		_eye = Vector3.INF
	for rect: Rect2i in change.rects(Frame.Channel.HEIGHTS) + change.rects(Frame.Channel.MATERIALS):
		var area := store.grid.area_of(rect.grow(2))
		if not area.grow(_reach + PATCH_METRES).has_point(context.eye_spot()):
			continue
		_eye = Vector3.INF
		for key: Vector2i in _surveys.keys():
			if area.intersects(_area_of(key)):
				_surveys.erase(key)


func follow() -> void:
	if context.player_node:
		_material.set_shader_parameter(&"feet", context.player)
	if context.eye.distance_to(_eye) < SLACK_METRES and _reach == context.grass_distance:
		return
	_eye = context.eye
	_reach = context.grass_distance
	_material.set_shader_parameter(&"reach", _reach)
	var first := ((context.eye_spot() - Vector2.ONE * _reach) / PATCH_METRES).floor()
	var near := Rect2i(first, Vector2i.ONE * (ceili(2.0 * _reach / PATCH_METRES) + 1))
	var over := _eye.y - context.sampler.height_at(_eye.x, _eye.z)
	if _reach <= 0.0 or not over < 3.0 * _reach:
		near = Rect2i()
	for key: Vector2i in _surveys.keys() + _patches.keys():
		if not near.has_point(key):
			_surveys.erase(key)
			_discard(_patches, key)
	for key: Vector2i in Grid.each(near):
		_fit(key)


func _fit(key: Vector2i) -> void:
	if not _surveys.has(key):
		_surveys[key] = _survey(key)
	var box: AABB = _surveys[key][0]
	var away := _eye.distance_to(_eye.clamp(box.position, box.end)) - SLACK_METRES
	var kept := pow(FULL_METRES / maxf(away, FULL_METRES), 1.25) if away < _reach else 0.0
	var copies := ceili(MOST_BLADES * kept * _surveys[key][1] / 2.0 / BLADES_EACH)
	if copies == 0:
		_discard(_patches, key)
		return
	if not _patches.has(key):
		_patches[key] = MultiMeshInstance3D.new()
		_patches[key].cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
		_patches[key].gi_mode = GeometryInstance3D.GI_MODE_DISABLED
		_patches[key].position = Vector3(key.x, 0.0, key.y) * PATCH_METRES
		add_child(_patches[key])
	var patch := _patches[key]
	patch.multimesh = _multimesh(copies)
	patch.custom_aabb = AABB(box.position - patch.position, box.size).grow(MARGIN_METRES)


func _survey(key: Vector2i) -> Array:
	var area := _area_of(key)
	var cells := store.grid.cells_over(area.grow(store.grid.cell))
	var cover := context.sampler.most_cover_over(cells) if cells.has_area() else 0.0
	if cover == 0.0:
		return [AABB(), 0.0]
	var heights := Array(context.sampler.heights_over(cells))
	var low: float = heights.min()
	var size := Vector3(PATCH_METRES, heights.max() - low, PATCH_METRES)
	return [AABB(Vector3(area.position.x, low, area.position.y), size), cover]


func _multimesh(copies: int) -> MultiMesh:
	if not _multimeshes.has(copies):
		var made := MultiMesh.new()
		made.transform_format = MultiMesh.TRANSFORM_3D
		made.mesh = _mesh
		made.instance_count = copies
		for copy: int in copies:
			made.set_instance_transform(copy, Transform3D.IDENTITY)
		_multimeshes[copies] = made
	return _multimeshes[copies]


static func _area_of(key: Vector2i) -> Rect2:
	return Rect2(key * PATCH_METRES, Vector2.ONE * PATCH_METRES)


static func _blades() -> ArrayMesh:
	var vertices := PackedVector3Array()
	var indices := PackedInt32Array()
	for blade: int in BLADES_EACH:
		for corner: int in [0, 1, 2, 2, 1, 3, 2, 3, 4]:
			indices.append(vertices.size() + corner)
		for place: Array in [[-0.5, 0.0], [0.5, 0.0], [-0.4, 0.55], [0.4, 0.55], [0.0, 1.0]]:
			vertices.append(Vector3(place[0], place[1], blade))
	return Meshes.facing_up(vertices, indices)
