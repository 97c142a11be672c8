@tool
extends "../part.gd"
## The woods beyond the trees that are sent one by one, in rings of patches. The shader stands each tree.

const Meshes := preload("meshes.gd")
const Windows := preload("../ground/windows.gd")
const SHADER := preload("../shaders/woods.gdshader")
## Squares along a side of a patch, and from the eye to where a ring begins.
const SQUARES := 48
const SQUARES_TO_RING := 75.0
## Each ring reaches this many times as far as the one before.
const GROWTH := 2.5
const RINGS := 2
const TALLEST_METRES := 60.0

var _mesh: ArrayMesh
var _materials: Array[ShaderMaterial] = []
## By column, row and ring.
var _patches: Dictionary[Vector3i, MeshInstance3D] = {}
var _eye := Vector2.INF


func apply(change: Change) -> void:
	if change.has_any([&"grid", &"range"]):
		_discard_all(_patches)
		_eye = Vector2.INF


func follow() -> void:
	var reach := Windows.tree_reach(store.grid)
	var slack := reach / 8.0
	if reach == INF or store.lowest == INF or context.eye_spot().distance_to(_eye) < slack:
		return
	_eye = context.eye_spot()
	if not _mesh:
		_mesh = _shapes()
		for _ring: int in RINGS:
			_materials.append(context.shading.material(SHADER))
	var unwanted := _patches.duplicate()
	for ring: int in RINGS:
		var start := reach * GROWTH ** ring
		_materials[ring].set_shader_parameter(&"spacing", start / SQUARES_TO_RING)
		_materials[ring].set_shader_parameter(&"ring", Vector2(start, start * GROWTH))
		var side := start / SQUARES_TO_RING * SQUARES
		var near := Rect2(_eye, Vector2.ZERO).grow(start * GROWTH + slack).intersection(store.grid.bounds())
		var first := (near.position / side).floor()
		for patch: Vector2i in Grid.each(Rect2i(first, (near.end / side).ceil() - first)):
			var key := Vector3i(patch.x, patch.y, ring)
			if not unwanted.erase(key):
				_add(key, side)
	for key: Vector3i in unwanted:
		_discard(_patches, key)


func _add(key: Vector3i, side: float) -> void:
	var patch := MeshInstance3D.new()
	patch.mesh = _mesh
	patch.material_override = _materials[key.z]
	patch.position = Vector3(key.x, 0.0, key.y) * side
	var size := Vector3(side, store.highest - store.lowest, side)
	patch.custom_aabb = AABB(Vector3.UP * store.lowest, size).grow(TALLEST_METRES)
	patch.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	patch.gi_mode = GeometryInstance3D.GI_MODE_DISABLED
	add_child(patch)
	_patches[key] = patch


## A kite for each square.
static func _shapes() -> ArrayMesh:
	var vertices := PackedVector3Array()
	var places := PackedVector2Array()
	var indices := PackedInt32Array()
	for square: Vector2i in Grid.each(Rect2i(0, 0, SQUARES, SQUARES)):
		for corner: int in [0, 1, 2, 2, 1, 3]:
			indices.append(vertices.size() + corner)
		for place: Vector2 in [Vector2.ZERO, Vector2(-0.5, 0.5), Vector2(0.5, 0.5), Vector2(0.0, 1.0)]:
			vertices.append(Vector3(square.x, 0.0, square.y))
			places.append(place)
	return Meshes.facing_up(vertices, indices, {Mesh.ARRAY_TEX_UV: places})
