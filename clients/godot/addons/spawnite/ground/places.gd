@tool
## Reads a map's regions, paths and features.

const CIRCLE_CORNERS := 48


## The entries of `regions` or `paths` by name, without the members of hidden groups.
static func shown(places: Dictionary, key: String) -> Dictionary:
	var groups: Dictionary = places.get("groups", {})
	var things: Dictionary = places.get(key, {}).duplicate()
	for name: String in things.keys():
		if groups.get(things[name].get("group"), {}).get("hidden"):
			things.erase(name)
	return things


## One that has both a circle and a polygon is a circle.
static func is_circle(region: Dictionary) -> bool:
	return region.get("center") != null and region.get("radius") != null


static func spots_of(pairs: Array) -> PackedVector2Array:
	var spots := PackedVector2Array()
	for pair: Array in pairs:
		spots.append(Vector2(pair[0], pair[1]))
	return spots


## Whether a spot is inside a region or on its edge. Its fade does not count.
static func contains(region: Dictionary, spot: Vector2) -> bool:
	if is_circle(region):
		return spot.distance_to(Vector2(region.center[0], region.center[1])) <= region.radius
	var corners := spots_of(region.get("polygon", []))
	var is_inside := false
	for index: int in corners.size():
		var from := corners[index] - spot
		var to := corners[index - 1] - spot
		var aside := from.cross(to)
		if aside == 0.0 and from.dot(to) <= 0.0:
			return true
		if (from.y <= 0.0) != (to.y <= 0.0) and (aside > 0.0) == (to.y > from.y):
			is_inside = not is_inside
	return is_inside


static func bounds_of(spots: PackedVector2Array) -> Rect2:
	var bounds := Rect2(spots[0], Vector2.ZERO) if spots else Rect2()
	for spot: Vector2 in spots:
		bounds = bounds.expand(spot)
	return bounds


## Round a feature's centerline and its full width.
static func bounds_of_feature(feature: Dictionary) -> Rect2:
	var spots := PackedVector2Array()
	for point: Array in feature.centerline:
		spots.append(Vector2(point[0], point[2]))
	var widths: Array = feature.centerlineWidths
	return bounds_of(spots).grow(widths.max() / 2.0 if widths else 0.0)


## A box as it is seen from above.
static func footprint(box: AABB) -> Rect2:
	return Rect2(box.position.x, box.position.z, box.size.x, box.size.z)


## A polygon's corners, or points round a circle.
static func outline_of(region: Dictionary) -> PackedVector2Array:
	if not is_circle(region):
		return spots_of(region.get("polygon", []))
	var spots := PackedVector2Array()
	for corner: int in CIRCLE_CORNERS:
		var way := Vector2.from_angle(TAU * corner / CIRCLE_CORNERS)
		spots.append(Vector2(region.center[0], region.center[1]) + way * region.radius)
	return spots
