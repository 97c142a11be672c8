@tool
extends "../part.gd"
## Each road's bridges, drawn and solid, under the road's name.

const Bridge := preload("bridge.gd")
const Centerline := preload("centerline.gd")
const Places := preload("../ground/places.gd")
const SHADER := preload("../shaders/rigid.gdshader")

var _roads: Dictionary[String, Node3D] = {}
var _bounds: Dictionary[String, Rect2] = {}
var _material: ShaderMaterial


func apply(change: Change) -> void:
	if change.fields.has(&"grid"):
		_discard_all(_roads)
		_bounds.clear()
	var areas: Array[Rect2] = []
	for road: String in change.features:
		if _bounds.has(road):
			areas.append(_bounds[road])
			_bounds.erase(road)
			queue.add(road, Vector2.ZERO)
		if store.features.get(road, {}).get("tool") == "road":
			_bounds[road] = Places.bounds_of_feature(store.features[road])
			areas.append(_bounds[road])
	# A road that comes or goes may open or close the rail of another's bridge.
	for road: String in _bounds if areas else {}:
		if store.features[road].bridges and areas.any(_bounds[road].intersects):
			queue.add(road, _bounds[road].get_center())


func _run(road: Variant) -> void:
	_discard(_roads, road)
	if not _bounds.has(road) or store.features[road].bridges.is_empty():
		return
	var others: Array[Centerline] = []
	for other: String in _bounds:
		if other != road and _bounds[other].intersects(_bounds[road]):
			others.append(Centerline.new(store.features[other]))
	var centerline := Centerline.new(store.features[road])
	_roads[road] = Node3D.new()
	_roads[road].name = road
	add_child(_roads[road])
	for ends: Array in store.features[road].bridges:
		_stand(road, Bridge.new(centerline, ends, others, context.sampler))


func _stand(road: String, bridge: Bridge) -> void:
	if not _material:
		_material = context.shading.material(SHADER)
	var body := context.bodies.make("bridge")
	body.set_meta(&"road", road)
	body.position = bridge.origin
	var shapes := body.create_shape_owner(body)
	for block: PackedVector3Array in bridge.solids:
		var shape := ConvexPolygonShape3D.new()
		shape.points = block
		body.shape_owner_add_shape(shapes, shape)
	var drawn := MeshInstance3D.new()
	drawn.mesh = bridge.mesh
	drawn.material_override = _material
	body.add_child(drawn)
	_roads[road].add_child(body)
	context.bodies.track(body, Places.footprint(body.transform * bridge.mesh.get_aabb()))
