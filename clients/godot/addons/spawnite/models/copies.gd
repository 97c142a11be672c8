@tool
extends RefCounted
## The copies of one kind on one tile. Scatter is decoded only once something asks where it stands.

const Kind := preload("kind.gd")
const INSTANCE_BYTES := 24
const BITS := 0xFFFFFFFF

var kind: Kind
## The box round where they stand in the last MultiMesh.
var roots := AABB()

var _bytes: PackedByteArray
var _starts := PackedInt32Array()
var _transforms: Array[Transform3D] = []


func _init(of_kind: Kind, scatter := PackedByteArray()) -> void:
	kind = of_kind
	_bytes = scatter


## Adds the instance that starts at a byte of the tile's scatter.
func add_instance(start: int) -> void:
	_starts.append(start)


func add_prop(prop: Dictionary) -> void:
	_transforms.append(transform_of(prop, kind.model.stretch))


func transforms() -> Array[Transform3D]:
	for start: int in _starts:
		var values := _bytes.slice(start, start + 20).to_float32_array()
		var at := Vector3(values[0], values[1], values[2])
		var angles := Vector3(_bytes.decode_s8(start + 22), values[3], _bytes.decode_s8(start + 23))
		_transforms.append(_placed(at, angles, Vector3.ONE * values[4], kind.model.stretch))
	_starts.clear()
	return _transforms


## All of them, counted from `origin`, which keeps them still far from the map's middle.
func multimesh(origin: Vector3) -> MultiMesh:
	var rows := PackedVector4Array()
	var largest := 0.0
	roots = AABB(transforms()[0].origin - origin, Vector3.ZERO)
	for placed: Transform3D in _transforms:
		var at := placed.origin - origin
		var axes := placed.basis
		rows.append(Vector4(axes.x.x, axes.y.x, axes.z.x, at.x))
		rows.append(Vector4(axes.x.y, axes.y.y, axes.z.y, at.y))
		rows.append(Vector4(axes.x.z, axes.y.z, axes.z.z, at.z))
		rows.append(Vector4.ONE)
		# In bytes, since the Compatibility renderer keeps only 16 bits of each number.
		var seed_bits := _seed_of(placed.origin)
		rows.append(Vector4(seed_bits >> 16, seed_bits >> 8 & 255, seed_bits & 255, 0.0))
		roots = roots.expand(at)
		largest = maxf(largest, axes.x.length_squared() + axes.y.length_squared() + axes.z.length_squared())
	var all := MultiMesh.new()
	all.transform_format = MultiMesh.TRANSFORM_3D
	all.use_colors = true
	all.use_custom_data = true
	all.mesh = kind.model.meshes[0]
	var box := kind.model.bounds
	all.custom_aabb = roots.grow(sqrt(largest) * box.position.abs().max(box.end.abs()).length())
	all.instance_count = _transforms.size()
	all.buffer = rows.to_byte_array().to_float32_array()
	return all


static func transform_of(prop: Dictionary, stretch: float) -> Transform3D:
	var scale: Array = prop.scale if prop.scale is Array else [prop.scale, prop.scale, prop.scale]
	return _placed(
		Vector3(prop.position[0], prop.position[1], prop.position[2]),
		Vector3(prop.get("pitch", 0.0), prop.yaw, prop.get("roll", 0.0)),
		Vector3(scale[0], scale[1], scale[2]),
		stretch
	)


static func _placed(at: Vector3, degrees: Vector3, scales: Vector3, stretch: float) -> Transform3D:
	if stretch > 0.0:
		scales.y *= 1.0 + stretch * (fmod(_seed_of(at) / 262144.0, 1.0) * 2.0 - 1.0)
	return Transform3D(Basis.from_euler(degrees * (PI / 180.0)) * Basis.from_scale(scales), at)


## 24 bits. Every client takes them from the spot in this way, and so varies a copy alike.
static func _seed_of(at: Vector3) -> int:
	var bits := roundi(at.x * 1000.0) * 0x2c1b3c6d ^ (roundi(at.z * 1000.0) + 0x51ed) * 0x297a2d39
	bits &= BITS
	bits = (bits ^ bits >> 15) * 0x735a2d97 & BITS
	bits = (bits ^ bits >> 14) * 0x5bd1e995 & BITS
	return (bits ^ bits >> 16) >> 8
