@tool
extends "named.gd"
## A path for each of the map's `paths`, laid on the ground and laid again when that moves.

const Places := preload("../ground/places.gd")
const STEP_CELLS := 4.0

var _paths := {}
var _bounds: Dictionary[String, Rect2] = {}


func apply(change: Change) -> void:
	var before := _paths
	if change.fields.has(&"places"):
		_paths = Places.shown(store.places, "paths")
		_discard_others(_paths)
		_bounds.clear()
		for path_name: String in _paths:
			_bounds[path_name] = Places.bounds_of(Places.spots_of(_paths[path_name].points))
			if before.get(path_name, {}) != _paths[path_name]:
				queue.add(path_name, _bounds[path_name].get_center())
	var moved := Rect2()
	for key: Vector3i in change.tiles(Frame.Channel.HEIGHTS) if _bounds else {}:
		var cells := Grid.TILE << key.z
		var area := store.grid.area_of(Rect2i(key.x * cells, key.y * cells, cells, cells))
		# An edit in full detail changes the coarse tiles too, which are far larger.
		if key.z == 0 or change.rects(Frame.Channel.HEIGHTS).is_empty():
			moved = moved.merge(area) if moved.has_area() else area
	for path_name: String in _bounds if moved.has_area() else {}:
		if _bounds[path_name].intersects(moved, true):
			queue.add(path_name, _bounds[path_name].get_center())


func _run(path_name: Variant) -> void:
	if not _paths.has(path_name):
		return
	var spots := Places.spots_of(_paths[path_name].points)
	var curve := Curve3D.new()
	for at: int in spots.size():
		var next := spots[mini(at + 1, spots.size() - 1)]
		var steps := maxi(ceili(spots[at].distance_to(next) / (STEP_CELLS * store.grid.cell)), 1)
		for step: int in steps:
			var spot := spots[at].lerp(next, float(step) / steps)
			curve.add_point(Vector3(spot.x, context.sampler.height_at(spot.x, spot.y), spot.y))
	var path: Path3D = node_of(path_name) if node_of(path_name) else Path3D.new()
	path.curve = curve
	_keep(path_name, path, _paths[path_name])
