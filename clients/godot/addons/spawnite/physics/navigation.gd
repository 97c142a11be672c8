@tool
extends "../part.gd"
## Bakes the game's navigation mesh in square tiles round the player, one at a time on another thread.

const Colliders := preload("colliders.gd")
const NavigationTile := preload("navigation_tile.gd")
const Surface := preload("surface.gd")
const Task := preload("../task.gd")
const PARSING_GROUP := &"spawnite_parsing"

var colliders: Colliders

var _template: NavigationMesh
var _regions: Dictionary[Vector2i, NavigationRegion3D] = {}
var _wanted := Rect2i()
var _baking: Task
var _baking_tile: Vector2i
## The metres along a side of a tile, and those that are baked round it so that its edges meet the next.
var _side := 0.0
var _border := 0.0


func _ready() -> void:
	context.bodies.changed.connect(_ask_over)


func apply(change: Change) -> void:
	if change.fields.has(&"grid"):
		_template = null
		_clear()
	if change.fields.has(&"sea"):
		_ask_over(store.grid.bounds())
	for key: Vector3i in change.tiles(Frame.Channel.WATERS):
		_ask_over(store.grid.area_of(store.grid.cells_of(Vector2i(key.x, key.y))))


func follow() -> void:
	if _template != context.navigation_mesh:
		_template = context.navigation_mesh
		_clear()
	if not _template:
		return
	var voxel := _template.cell_size
	_side = snappedf(clampf(32.0 * store.grid.cell, 8.0, 64.0), 4.0 * voxel)
	_border = (ceilf(_template.agent_radius / voxel) + 3.0) * voxel
	var near := Rect2(context.player_spot(), Vector2.ZERO).grow(context.collision_distance)
	near = near.intersection(store.grid.bounds())
	var wanted := _tiles_over(near) if near.has_area() else Rect2i()
	if wanted == _wanted:
		return
	_wanted = wanted
	for tile: Vector2i in _regions.keys():
		if not wanted.has_point(tile):
			_discard(_regions, tile)
	for tile: Vector2i in Grid.each(wanted):
		if not _regions.has(tile):
			queue.add(tile, _area_of(tile).get_center())


func work(_deadline: int) -> void:
	if _baking and _baking.is_done():
		_place(_baking_tile, _baking.result())
		_baking = null
	while not _baking and not queue.is_empty() and colliders.is_idle():
		var tile: Vector2i = queue.take(context.player_spot())
		# One whose ground is still to come is asked for again when that does.
		if _wanted.has_point(tile) and colliders.has_ground(_area_of(tile).grow(_border)):
			_bake(tile)


func is_idle() -> bool:
	return super() and not _baking


func _clear() -> void:
	_baking = null
	_wanted = Rect2i()
	queue.clear()
	_discard_all(_regions)


func _tiles_over(area: Rect2) -> Rect2i:
	var first := (area.position / _side).floor()
	return Rect2i(first, (area.end / _side).ceil() - first)


func _area_of(tile: Vector2i) -> Rect2:
	return Rect2(tile * _side, Vector2(_side, _side))


func _ask_over(area: Rect2) -> void:
	if _wanted.has_area():
		for tile: Vector2i in Grid.each(_tiles_over(area.grow(_border)).intersection(_wanted)):
			queue.add(tile, _area_of(tile).get_center())


func _bake(tile: Vector2i) -> void:
	var area := _area_of(tile).grow(_border)
	var mesh: NavigationMesh = _template.duplicate()
	mesh.clear()
	mesh.border_size = _border
	var solids: Array[NavigationMeshSourceGeometryData3D] = [_parse(mesh.geometry_source_group_name)]
	for node: Node3D in context.bodies.over(area):
		solids.append(_geometry_of(node))
	var cells := store.grid.cells_over(area)
	var job := NavigationTile.new()
	job.area = area
	job.corner = store.grid.spot_of(cells.position)
	job.surface = Surface.new(context.sampler, cells, store.grid.cell)
	job.water_levels = context.sampler.water_levels_over(cells)
	job.solids = solids
	_baking_tile = tile
	_baking = Task.new(func() -> NavigationMesh: return job.bake(mesh))


## Kept until the node changes, since a tile of scatter lies under nine of ours.
func _geometry_of(node: Node3D) -> NavigationMeshSourceGeometryData3D:
	var notes := context.bodies.notes_on(node)
	if not notes.has(&"geometry"):
		node.add_to_group(PARSING_GROUP)
		notes[&"geometry"] = _parse(PARSING_GROUP)
		node.remove_from_group(PARSING_GROUP)
	return notes[&"geometry"]


## The static bodies in a group, in the map's space.
func _parse(group: StringName) -> NavigationMeshSourceGeometryData3D:
	var settings := NavigationMesh.new()
	settings.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	settings.geometry_source_geometry_mode = NavigationMesh.SOURCE_GEOMETRY_GROUPS_WITH_CHILDREN
	settings.geometry_source_group_name = group
	var geometry := NavigationMeshSourceGeometryData3D.new()
	NavigationServer3D.parse_source_geometry_data(settings, geometry, self)
	return geometry


func _place(tile: Vector2i, mesh: NavigationMesh) -> void:
	if not _wanted.has_point(tile):
		return
	if not _regions.has(tile):
		_regions[tile] = NavigationRegion3D.new()
		add_child(_regions[tile])
	_regions[tile].navigation_mesh = mesh
