@tool
extends RefCounted
## One bridge as blocks: a timber deck and rails, on stone piers. It is the same in every client.
## A block is its near end's corners and then its far end's: lower left, lower right, upper right, upper left.

const Centerline := preload("centerline.gd")
const Sampler := preload("../ground/sampler.gd")
## The ground under a deck's ends is at the road's own height, and would flicker through it.
const LIFT := 0.05
const BAY_METRES := 2.0
const PIER_GAP := 11.0
const MOST_BAYS := 400
const PLANKS_A_BAY := 5
const DECK_DEPTH := 0.55
const RAIL_HEIGHT := 1.05
const RAIL_WIDTH := 0.16
const PIER_LENGTH := 1.2
## A pier ends this far under the ground, which may be known only coarsely.
const FOOT_METRES := 12.0
## Another road within this height of a deck meets it.
const JUNCTION_RISE := 1.0
const PLANK := Color("#a5835b")
const RAIL := Color("#86613f")
const GIRDER := Color("#54402e")
const STONE := Color("#9b978d")
## Each face's corners, anticlockwise from outside.
const FACES := [[0, 1, 2, 3], [5, 4, 7, 6], [3, 2, 6, 7], [4, 5, 1, 0], [1, 5, 6, 2], [4, 0, 3, 7]]

## All else is counted from here.
var origin: Vector3
var solids: Array[PackedVector3Array] = []
var mesh: ArrayMesh

var _sections: Array[Transform3D] = []
var _half_widths := PackedFloat32Array()
var _tool := SurfaceTool.new()
var _random := RandomNumberGenerator.new()


## `ends` are indices in the road's centerline. A rail is open where one of `others` joins.
func _init(road: Centerline, ends: Array, others: Array[Centerline], sampler: Sampler) -> void:
	var bays := clampi(roundi(road.length_between(ends[0], ends[1]) / BAY_METRES), 1, MOST_BAYS)
	origin = road.points[int(ends[0])]
	for post: int in bays + 1:
		var index := lerpf(ends[0], ends[1], float(post) / bays)
		_sections.append(road.section_at(index).translated(Vector3.UP * LIFT - origin))
		_half_widths.append(road.half_width_at(index))
	_random.seed = 1
	_tool.begin(Mesh.PRIMITIVE_TRIANGLES)
	for bay: int in bays:
		_add_deck(bay)
	for side: int in [-1, 1]:
		_add_rails(side, others)
	var gaps := maxi(roundi(bays * BAY_METRES / PIER_GAP), 1)
	for pier: int in gaps + 1:
		_add_pier(roundi(float(pier * bays) / gaps), sampler)
	mesh = _tool.commit()


func _add_deck(bay: int) -> void:
	solids.append(_slab(bay, -DECK_DEPTH, 0.0, 0.0))
	_draw(_slab(bay, -DECK_DEPTH, -0.033, 0.1), GIRDER)
	var planks := _slab(bay, -0.1, 0.0, -0.12)
	for plank: int in PLANKS_A_BAY:
		var block := PackedVector3Array()
		for along: float in [plank + 0.03, plank + 0.97]:
			for corner: int in 4:
				block.append(planks[corner].lerp(planks[corner + 4], along / PLANKS_A_BAY))
		_draw(block, PLANK)


func _add_rails(side: int, others: Array[Centerline]) -> void:
	var is_closed: Array[bool] = []
	for post: int in _sections.size():
		var edge := origin + _sections[post] * Vector3(side * _half_widths[post], 0.0, 0.0)
		var meets := func(road: Centerline) -> bool:
			return absf(road.height_over(Vector2(edge.x, edge.z)) - edge.y) < JUNCTION_RISE
		is_closed.append(not others.any(meets))
	is_closed.append(false)
	for post: int in _sections.size():
		var has_rail := is_closed[post] and is_closed[post + 1]
		if has_rail:
			solids.append(_beam(post, side, 0.0, RAIL_HEIGHT, RAIL_WIDTH))
			_draw(_beam(post, side, RAIL_HEIGHT - 0.1, RAIL_HEIGHT, RAIL_WIDTH), RAIL)
			_draw(_beam(post, side, 0.45, 0.57, 0.07), RAIL)
		if has_rail or (is_closed[post] and is_closed[post - 1]):
			var face := _on_edge(post, side, -DECK_DEPTH - 0.1, RAIL_HEIGHT + 0.12, 0.2)
			_draw(_end(post, face, -0.1) + _end(post, face, 0.1), RAIL)


func _add_pier(post: int, sampler: Sampler) -> void:
	var middle := origin + _sections[post].origin
	var bottom := minf(sampler.height_at(middle.x, middle.z) - middle.y, 0.0) - FOOT_METRES
	var face := Rect2(-_half_widths[post], bottom, 2.0 * _half_widths[post], -DECK_DEPTH / 2.0 - bottom)
	solids.append(_end(post, face, -PIER_LENGTH / 2.0) + _end(post, face, PIER_LENGTH / 2.0))
	_draw(solids[-1], STONE)


## Along a bay, between two heights over its deck. It ends `inset` metres short of each edge.
func _slab(bay: int, low: float, high: float, inset: float) -> PackedVector3Array:
	var block := PackedVector3Array()
	for post: int in [bay, bay + 1]:
		var half := maxf(_half_widths[post] - inset, _half_widths[post] / 2.0)
		block.append_array(_end(post, Rect2(-half, low, 2.0 * half, high - low)))
	return block


func _beam(bay: int, side: int, low: float, high: float, width: float) -> PackedVector3Array:
	var near := _end(bay, _on_edge(bay, side, low, high, width))
	return near + _end(bay + 1, _on_edge(bay + 1, side, low, high, width))


func _on_edge(post: int, side: int, low: float, high: float, width: float) -> Rect2:
	return Rect2(side * (_half_widths[post] - RAIL_WIDTH / 2.0) - width / 2.0, low, width, high - low)


## `face` is in metres to the right of the road's middle, and over its deck.
func _end(post: int, face: Rect2, ahead := 0.0) -> PackedVector3Array:
	var corners: PackedVector3Array = [
		Vector3(face.position.x, face.position.y, ahead),
		Vector3(face.end.x, face.position.y, ahead),
		Vector3(face.end.x, face.end.y, ahead),
		Vector3(face.position.x, face.end.y, ahead),
	]
	return _sections[post] * corners


func _draw(block: PackedVector3Array, colour: Color) -> void:
	_tool.set_color(Color(colour.srgb_to_linear() * _random.randf_range(0.82, 1.12), 1.0))
	for face: Array in FACES:
		_tool.set_normal(Plane(block[face[0]], block[face[2]], block[face[1]]).normal)
		for corner: int in [0, 2, 1, 0, 3, 2]:
			_tool.add_vertex(block[face[corner]])
