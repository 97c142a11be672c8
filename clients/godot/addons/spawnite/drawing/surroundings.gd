@tool
extends "../part.gd"
## The sea, and the country past the map's edge. Both depend on how that edge lies.

const Country := preload("country.gd")
const Meshes := preload("meshes.gd")
const Task := preload("../task.gd")
const COUNTRY_SHADER := preload("../shaders/country.gdshader")
const SEA_SHADER := preload("../shaders/sea.gdshader")
const SPANS_A_SIDE := 96
const SEA_RINGS := 12
const SEA_SIDES := 24

var _sea := MeshInstance3D.new()
var _country := MeshInstance3D.new()
var _building: Task
var _built := []
var _is_stale := false


func _ready() -> void:
	_sea.mesh = _disc()
	_sea.material_override = context.shading.material(SEA_SHADER)
	# Lakes lie above it, and it must already be there to show through them.
	_sea.material_override.render_priority = -2
	_country.material_override = context.shading.material(COUNTRY_SHADER)
	for mesh: MeshInstance3D in [_sea, _country]:
		mesh.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
		mesh.gi_mode = GeometryInstance3D.GI_MODE_DISABLED
		add_child(mesh)
	_sea.hide()


func apply(change: Change) -> void:
	_is_stale = _is_stale or change.has_any([&"grid", &"sea", &"materials"])
	var inner := Rect2i(Vector2i.ZERO, store.grid.cells).grow(-1)
	for channel: int in [Frame.Channel.HEIGHTS, Frame.Channel.MATERIALS]:
		for rect: Rect2i in change.rects(channel):
			_is_stale = _is_stale or not inner.encloses(rect)
		# A coarse tile's change tells of an edit that may be out of the finest window.
		for key: Vector3i in change.tiles(channel):
			var is_unseen := change.rects(channel).is_empty() or change.tiles(channel)[key] as bool
			_is_stale = _is_stale or (key.z == store.grid.top_level and is_unseen)


func follow() -> void:
	var reach := 2.0 * context.far
	var at := Vector3(context.eye.x, store.sea - 0.002, context.eye.z)
	var placed := Transform3D(Basis.from_scale(Vector3(reach, 1.0, reach)), at)
	if _sea.transform != placed:
		_sea.transform = placed
	_country.visible = context.shows_surroundings


func work(_deadline: int) -> void:
	if _building and _building.is_done():
		_country.mesh = ArrayMesh.new()
		_country.mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, _building.result())
		_building = null
	if _is_stale and not _building and store.views.has(str(store.grid.top_level)):
		_is_stale = false
		_survey()


func is_idle() -> bool:
	return not (_is_stale or _building)


func _survey() -> void:
	var bounds := store.grid.bounds()
	var corners := [Vector2.ZERO, Vector2.RIGHT, Vector2.ONE, Vector2.DOWN, Vector2.ZERO]
	var edge := PackedVector3Array()
	var colours := PackedColorArray()
	var box := AABB()
	for side: int in 4:
		for span: int in SPANS_A_SIDE:
			var share: Vector2 = corners[side].lerp(corners[side + 1], float(span) / SPANS_A_SIDE)
			var spot := bounds.position + bounds.size * share
			var height := context.sampler.height_at(spot.x, spot.y)
			if is_nan(height):
				return
			# A little low, since the map has a wall under its edge and the country has none.
			edge.append(Vector3(spot.x, height - bounds.size.x / 2000.0, spot.y))
			colours.append(_colour_at(spot))
			box = (
				box.expand(Vector3.UP * height)
				if edge.size() > 1
				else AABB(Vector3.UP * height, Vector3.ZERO)
			)
	_sea.show()
	_sea.material_override.set_shader_parameter(&"is_open_sea", box.position.y < store.sea)
	if box.end.y < store.sea:
		_country.mesh = null
	elif _built != [edge, colours, store.sea]:
		_building = Task.new(Country.arrays.bind(edge, colours, store.sea))
	_built = [edge, colours, store.sea]


func _colour_at(spot: Vector2) -> Color:
	var cell := context.sampler.cell_at(spot.x, spot.y)
	if cell.x < 0 or maxi(cell.x, cell.y) >= store.materials.size():
		return Color.GRAY
	var base := Color(store.materials[cell.x].swatch).srgb_to_linear()
	return base.lerp(Color(store.materials[cell.y].swatch).srgb_to_linear(), cell.z / 100.0)


## Its rings crowd toward the eye, since a huge triangle is interpolated too coarsely up close.
static func _disc() -> ArrayMesh:
	var vertices := PackedVector3Array()
	var indices := PackedInt32Array()
	for ring: int in SEA_RINGS + 1:
		for side: int in SEA_SIDES:
			var at := vertices.size()
			var next := at - side + (side + 1) % SEA_SIDES
			var way := Vector2.from_angle(TAU * side / SEA_SIDES) * (float(ring) / SEA_RINGS) ** 4
			vertices.append(Vector3(way.x, 0.0, way.y))
			if ring < SEA_RINGS:
				indices.append_array([at, at + SEA_SIDES, next, next, at + SEA_SIDES, next + SEA_SIDES])
	return Meshes.facing_up(vertices, indices)
