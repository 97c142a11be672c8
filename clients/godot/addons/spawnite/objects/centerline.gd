@tool
extends RefCounted
## A road's middle, read at places that may lie between two of its points.

var points := PackedVector3Array()

var _road: Dictionary
## The index in `points` of each point that the road was drawn through.
var _drawn_at := PackedFloat32Array()


func _init(road: Dictionary) -> void:
	_road = road
	for point: Array in road.centerline:
		points.append(Vector3(point[0], point[1], point[2]))
	var at := 0
	for spot: Array in road.along if road.get("banking") else []:
		while at < points.size() - 1 and _spot(at).distance_to(Vector2(spot[0], spot[1])) > 0.01:
			at += 1
		_drawn_at.append(at)


func length_between(first: int, last: int) -> float:
	var metres := 0.0
	for at: int in range(first, last):
		metres += _spot(at).distance_to(_spot(at + 1))
	return metres


func half_width_at(index: float) -> float:
	var widths: Array = _road.centerlineWidths
	return lerpf(widths[floori(index)], widths[mini(ceili(index), widths.size() - 1)], fmod(index, 1.0)) / 2.0


## Its cross-section: x is a metre to the right along its banked surface, y is up, and z is ahead.
func section_at(index: float) -> Transform3D:
	var ahead := _point_at(index + 1.0) - _point_at(index - 1.0)
	ahead = Vector3(ahead.x, 0.0, ahead.z).normalized()
	return Transform3D(Vector3(-ahead.z, -_tilt_at(index), ahead.x), Vector3.UP, ahead, _point_at(index))


## The height of its surface over a spot, or NAN if the spot is not on it.
func height_over(spot: Vector2) -> float:
	var least := INF
	var index := 0.0
	for at: int in points.size() - 1:
		var nearest := Geometry2D.get_closest_point_to_segment(spot, _spot(at), _spot(at + 1))
		if spot.distance_to(nearest) < least:
			least = spot.distance_to(nearest)
			index = at + _spot(at).distance_to(nearest) / maxf(length_between(at, at + 1), 1e-6)
	return _point_at(index).y if least < INF and least <= half_width_at(index) else NAN


func _spot(at: int) -> Vector2:
	return Vector2(points[at].x, points[at].z)


func _point_at(index: float) -> Vector3:
	index = clampf(index, 0.0, points.size() - 1)
	return points[floori(index)].lerp(points[ceili(index)], fmod(index, 1.0))


## Eased between the drawn points, as the daemon eases it.
func _tilt_at(index: float) -> float:
	if _drawn_at.is_empty():
		return 0.0
	var banking: Array = _road.banking
	var point := maxi(_drawn_at.bsearch(index, false) - 1, 0)
	var next := mini(point + 1, _drawn_at.size() - 1)
	var share := smoothstep(_drawn_at[point], _drawn_at[next], index) if next > point else 0.0
	var last := banking.size() - 1
	return tan(deg_to_rad(lerpf(banking[mini(point, last)], banking[mini(next, last)], share)))
