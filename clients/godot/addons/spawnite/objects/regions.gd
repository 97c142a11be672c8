@tool
extends "named.gd"
## An area for each region: an upright prism that reaches well under and over the ground.

const Places := preload("../ground/places.gd")
const METRES_UNDER := 100.0
const METRES_OVER := 400.0

var _shown := {}


func apply(change: Change) -> void:
	if not change.has_any([&"places", &"range"]) or store.lowest == INF:
		return
	var regions := Places.shown(store.places, "regions")
	_discard_others(regions)
	for region_name: String in regions:
		if change.fields.has(&"range") or _shown.get(region_name, {}) != regions[region_name]:
			_shape(region_name, regions[region_name])
	_shown = regions


func _shape(region_name: String, region: Dictionary) -> void:
	var area: Area3D = node_of(region_name)
	if not area:
		area = Area3D.new()
		area.collision_layer = 0
		area.collision_mask = context.region_mask
		# Or it would report the ground itself, and every tree in it.
		area.monitorable = false
	var bottom := store.lowest - METRES_UNDER
	var height := store.highest + METRES_OVER - bottom
	var outline := Places.outline_of(region)
	var middle := Places.bounds_of(outline).get_center()
	area.position = Vector3(middle.x, 0.0, middle.y)
	var shapes := area.get_shape_owners()[0] if area.get_shape_owners() else area.create_shape_owner(area)
	area.shape_owner_clear_shapes(shapes)
	for piece: PackedVector2Array in Geometry2D.decompose_polygon_in_convex(outline):
		var corners := PackedVector3Array()
		for spot: Vector2 in piece:
			var foot := Vector3(spot.x - middle.x, bottom, spot.y - middle.y)
			corners.append_array([foot, foot + Vector3.UP * height])
		var prism := ConvexPolygonShape3D.new()
		prism.points = corners
		area.shape_owner_add_shape(shapes, prism)
	_keep(region_name, area, region)
