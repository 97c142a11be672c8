@tool
extends "../part.gd"
## Draws what stands on each tile, with a MultiMesh for each kind, at the detail that its distance needs.

const Copies := preload("../models/copies.gd")
## Tiles whose detail is looked at again in each frame.
const TILES_A_FRAME := 24

## Each tile's node has a child for each of its copies, in order.
var _tiles: Dictionary[Vector2i, Node3D] = {}
var _copies: Dictionary[Vector2i, Array] = {}
var _unchecked := []
var _checked_from := Vector3.INF


func apply(change: Change) -> void:
	if change.fields.has(&"grid"):
		_discard_all(_tiles)
		_copies.clear()
		queue.clear()
	for tile: Vector2i in context.placements.changed:
		queue.add(tile, store.grid.area_of(store.grid.cells_of(tile)).get_center())


func follow() -> void:
	if _unchecked.is_empty() and context.eye.distance_to(_checked_from) > 2.0:
		_checked_from = context.eye
		_unchecked = _tiles.keys()
	for _count: int in mini(TILES_A_FRAME, _unchecked.size()):
		_fit(_unchecked.pop_back())


func is_idle() -> bool:
	return super() and _unchecked.is_empty()


func _run(tile: Variant) -> void:
	var all := context.placements.on(tile)
	if all == _copies.get(tile, []):
		return
	_discard(_tiles, tile)
	_copies.erase(tile)
	if all.is_empty():
		return
	var node := Node3D.new()
	node.name = "%d_%d" % [tile.x, tile.y]
	var corner := store.grid.spot_of(tile * Grid.TILE)
	node.position = Vector3(corner.x, 0.0, corner.y)
	for copies: Copies in all:
		var drawn := MultiMeshInstance3D.new()
		drawn.name = copies.kind.name
		drawn.multimesh = copies.multimesh(node.position)
		drawn.material_override = copies.kind.material
		drawn.gi_mode = GeometryInstance3D.GI_MODE_DISABLED
		node.add_child(drawn, true)
	_tiles[tile] = node
	_copies[tile] = all
	_fit(tile)
	add_child(node)


func _fit(tile: Vector2i) -> void:
	if not _tiles.has(tile):
		return
	var eye := context.eye - _tiles[tile].position
	var all := _copies[tile]
	for index: int in all.size():
		var copies: Copies = all[index]
		var drawn: MultiMeshInstance3D = _tiles[tile].get_child(index)
		var away := eye.distance_to(eye.clamp(copies.roots.position, copies.roots.end))
		drawn.visible = away < copies.kind.draw_distance
		var model := copies.kind.model
		# Most of a tile's copies are further off than its nearest.
		var level := model.level_at(1.5 * away)
		if drawn.multimesh.mesh != model.meshes[level]:
			drawn.multimesh.mesh = model.meshes[level]
		var shadow := int(model.shadows[level]) as GeometryInstance3D.ShadowCastingSetting
		if drawn.cast_shadow != shadow:
			drawn.cast_shadow = shadow
