@tool
extends "../part.gd"
## Keeps the ground round the player solid, in chunks, and with it what is scattered there.

const Copies := preload("../models/copies.gd")
const Surface := preload("surface.gd")
const CHUNK := 32
## No window of full detail reaches further.
const MOST_CELLS := 384
## A tree or a rock may reach this far out of its tile.
const OVERHANG_METRES := 8.0

var _chunks: Dictionary[Vector2i, StaticBody3D] = {}
var _surfaces: Dictionary[Vector2i, Surface] = {}
var _scatter: Dictionary[Vector2i, StaticBody3D] = {}
var _copies: Dictionary[Vector2i, Array] = {}
## In chunks.
var _wanted := Rect2i()
var _has_new_views := false


## Whether the ground of an area is solid. Off the map there is none to wait for.
func has_ground(area: Rect2) -> bool:
	var cells := store.grid.cells_over(area)
	for chunk: Vector2i in Grid.each(Grid.tiles_of(cells, CHUNK)) if cells.has_area() else []:
		if not _chunks.has(chunk):
			return false
	return true


func apply(change: Change) -> void:
	_has_new_views = true
	if change.fields.has(&"grid"):
		_wanted = Rect2i()
		_drop_unwanted(_wanted)
	var rects := change.rects(Frame.Channel.HEIGHTS)
	if store.has_holes:
		rects = rects + change.rects(Frame.Channel.MATERIALS)
	for rect: Rect2i in rects:
		# A chunk shares its last points with the next.
		_ask_again(Grid.tiles_of(rect.grow_individual(1, 1, 0, 0), CHUNK))
	for tile: Vector2i in context.placements.changed:
		_ask_again(Grid.tiles_of(store.grid.cells_of(tile), CHUNK))


func follow() -> void:
	var reach := minf(context.collision_distance, MOST_CELLS * store.grid.cell)
	var cells := store.grid.cells_over(Rect2(context.player_spot(), Vector2.ZERO).grow(reach))
	var wanted := Grid.tiles_of(cells, CHUNK) if cells.has_area() and reach > 0.0 else Rect2i()
	if wanted == _wanted and not _has_new_views:
		return
	if wanted != _wanted:
		# Kept a little further, so that pacing about builds nothing.
		_drop_unwanted(wanted.grow(1) if wanted.has_area() else wanted)
	_wanted = wanted
	_has_new_views = false
	for chunk: Vector2i in Grid.each(wanted):
		if not _chunks.has(chunk):
			_ask(chunk)


func work(deadline: int) -> void:
	queue.drain(context.player_spot(), deadline, _run)


func _ask_again(chunks: Rect2i) -> void:
	for chunk: Vector2i in Grid.each(chunks):
		if _chunks.has(chunk):
			_ask(chunk)


func _ask(chunk: Vector2i) -> void:
	if store.has_answered(_cells_of(chunk)):
		queue.add(chunk, store.grid.area_of(_cells_of(chunk)).get_center())
	else:
		# What it has would go stale unseen.
		_drop(chunk)


func _cells_of(chunk: Vector2i) -> Rect2i:
	return Rect2i(chunk * CHUNK, Vector2i(CHUNK, CHUNK)).intersection(Rect2i(Vector2i.ZERO, store.grid.cells))


func _drop_unwanted(kept: Rect2i) -> void:
	queue.clear_where(func(chunk: Vector2i) -> bool: return not kept.has_point(chunk))
	for chunk: Vector2i in _chunks.keys():
		if not kept.has_point(chunk):
			_drop(chunk)
	for tile: Vector2i in _copies.keys():
		if not kept.intersects(Rect2i(2 * tile, Vector2i(2, 2))):
			_discard(_scatter, tile)
			_copies.erase(tile)


func _drop(chunk: Vector2i) -> void:
	_discard(_chunks, chunk)
	_surfaces.erase(chunk)


func _run(chunk: Variant) -> void:
	var cells := _cells_of(chunk)
	if store.has_answered(cells):
		_lay_ground(chunk, cells)
		_stand_scatter(cells.position / Grid.TILE)
	else:
		_drop(chunk)


func _lay_ground(chunk: Vector2i, cells: Rect2i) -> void:
	var surface := Surface.new(context.sampler, cells, store.grid.cell)
	var old: Surface = _surfaces.get(chunk)
	if old and old.heights == surface.heights and old.holes == surface.holes:
		return
	var area := store.grid.area_of(cells)
	if not old:
		_chunks[chunk] = context.bodies.make("ground")
		_chunks[chunk].position = Vector3(area.position.x, 0.0, area.position.y)
		_chunks[chunk].add_child(CollisionShape3D.new())
	surface.fill(_chunks[chunk].get_child(0))
	if not old:
		add_child(_chunks[chunk])
	_surfaces[chunk] = surface
	context.bodies.changed.emit(area)


func _stand_scatter(tile: Vector2i) -> void:
	var solid := context.placements.on(tile).filter(
		func(copies: Copies) -> bool: return copies.kind.is_solid()
	)
	if solid == _copies.get(tile, []):
		return
	_discard(_scatter, tile)
	_copies[tile] = solid
	var area := store.grid.area_of(store.grid.cells_of(tile))
	var body := context.bodies.make("scatter")
	body.position = Vector3(area.position.x, 0.0, area.position.y)
	for copies: Copies in solid:
		for placed: Transform3D in copies.transforms():
			copies.kind.add_shapes(body, placed.translated(-body.position))
	add_child(body)
	_scatter[tile] = body
	context.bodies.track(body, area.grow(OVERHANG_METRES))
