@tool
extends RefCounted
## A model as a map uses it: how far it is drawn, and what of it is solid.

const Model := preload("model.gd")
## Copies whose stretch is within this share a shape.
const STRETCH_STEP := 0.04

var name: String
var model: Model
## The material to draw it with, unless its meshes have their own.
var material: Material
var draw_distance := INF
## The corners of its convex pieces, or else its triangles.
var pieces: Array[PackedVector3Array] = []
var faces := PackedVector3Array()

var _shapes: Dictionary[int, Array] = {}


func is_solid() -> bool:
	return not (pieces.is_empty() and faces.is_empty())


## Gives a body the shapes of one copy. Physics takes only an even scale, so any other is baked in.
func add_shapes(body: CollisionObject3D, placed: Transform3D) -> void:
	var scales := placed.basis.get_scale()
	if scales.x <= 0.0 or not is_solid():
		return
	var owner := body.create_shape_owner(body)
	var even := placed.basis.orthonormalized().scaled(Vector3.ONE * scales.x)
	body.shape_owner_set_transform(owner, Transform3D(even, placed.origin))
	for shape: Shape3D in _shapes_at(scales / scales.x):
		body.shape_owner_add_shape(owner, shape)


func _shapes_at(ratios: Vector3) -> Array:
	var step := roundi((ratios.y - 1.0) / STRETCH_STEP)
	var is_stretch := absf(ratios.y - 1.0) <= model.stretch + 1e-4
	if not (is_stretch and is_equal_approx(ratios.z, 1.0)):
		return _baked(ratios)
	if not _shapes.has(step):
		_shapes[step] = _baked(Vector3(1.0, 1.0 + step * STRETCH_STEP, 1.0))
	return _shapes[step]


func _baked(ratios: Vector3) -> Array:
	var scaling := Transform3D(Basis.from_scale(ratios), Vector3.ZERO)
	var shapes := []
	for piece: PackedVector3Array in pieces:
		var convex := ConvexPolygonShape3D.new()
		convex.points = scaling * piece
		shapes.append(convex)
	if not faces.is_empty():
		var concave := ConcavePolygonShape3D.new()
		concave.backface_collision = true
		concave.set_faces(scaling * faces)
		shapes.append(concave)
	return shapes
