@tool
extends RefCounted
## A copy of the ground of a rectangle of cells, counted from its north-west corner.

const Sampler := preload("../ground/sampler.gd")

## For each point, north row first.
var heights: PackedFloat32Array
## 1 for each cell that is left out. Empty if none is.
var holes: PackedByteArray

var _size: Vector2i
var _cell: float


func _init(sampler: Sampler, cells: Rect2i, cell: float) -> void:
	heights = sampler.heights_over(cells)
	holes = sampler.holes_over(cells)
	_size = cells.size
	_cell = cell


## Leaves out each cell that lies more than `metres` under its water's level.
func drop_deeper_than(metres: float, water_levels: PackedFloat32Array) -> void:
	holes.resize(water_levels.size())
	for at: int in water_levels.size():
		var point := at + at / _size.x
		if water_levels[at] - (heights[point] + heights[point + _size.x + 2]) / 2.0 > metres:
			holes[at] = 1


## The triangles that are drawn: each cell is cut from north-east to south-west.
func faces() -> PackedVector3Array:
	var corners := PackedVector3Array()
	for row: int in _size.y:
		for column: int in _size.x:
			if holes and holes[row * _size.x + column]:
				continue
			var at := row * (_size.x + 1) + column
			var below := at + _size.x + 1
			var north_east := Vector3((column + 1) * _cell, heights[at + 1], row * _cell)
			var south_west := Vector3(column * _cell, heights[below], (row + 1) * _cell)
			var north_west := Vector3(south_west.x, heights[at], north_east.z)
			var south_east := Vector3(north_east.x, heights[below + 1], south_west.z)
			corners.append_array([north_west, north_east, south_west, north_east, south_east, south_west])
	return corners


## Gives a body its shape. A height map is the cheaper, but not every engine cuts holes in one.
func fill(collider: CollisionShape3D) -> void:
	if holes or _size.x != _size.y or _size.x < 4:
		var triangles := ConcavePolygonShape3D.new()
		var corners := faces()
		triangles.set_faces(corners)
		collider.shape = triangles if corners else null
		collider.transform = Transform3D.IDENTITY
		return
	# It is scaled evenly, as physics needs, so its heights are in cells.
	var scaled := heights
	if _cell != 1.0:
		scaled = heights.duplicate()
		for at: int in scaled.size():
			scaled[at] /= _cell
	var field := HeightMapShape3D.new()
	field.map_width = _size.x + 1
	field.map_depth = _size.y + 1
	field.map_data = scaled
	collider.shape = field
	var middle := Vector3(_size.x, 0.0, _size.y) * _cell / 2.0
	collider.transform = Transform3D(Basis.from_scale(Vector3.ONE * _cell), middle)
