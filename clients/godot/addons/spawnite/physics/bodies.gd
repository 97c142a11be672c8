@tool
extends RefCounted
## Makes a terrain's static bodies, and knows where those of the things on the ground lie.

## Something solid in an area of the map came, went or changed.
signal changed(area: Rect2)

var layer := 1

var _areas: Dictionary[int, Rect2] = {}
var _notes: Dictionary[int, Dictionary] = {}


## `part` tells a game what it has hit.
func make(part: String) -> StaticBody3D:
	var body := StaticBody3D.new()
	body.collision_layer = layer
	body.collision_mask = 0
	body.set_meta(&"part", part)
	return body


## Notes a node with bodies in it until it leaves the tree.
func track(node: Node3D, area: Rect2) -> void:
	var id := node.get_instance_id()
	if _areas.has(id):
		changed.emit(_areas[id])
	else:
		node.tree_exiting.connect(_forget.bind(id), CONNECT_ONE_SHOT)
	_areas[id] = area
	_notes[id] = {}
	changed.emit(area)


func over(area: Rect2) -> Array[Node3D]:
	var nodes: Array[Node3D] = []
	for id: int in _areas:
		if _areas[id].intersects(area):
			nodes.append(instance_from_id(id))
	return nodes


## A place for what was worked out from a tracked node. It is emptied when that changes.
func notes_on(node: Node3D) -> Dictionary:
	return _notes[node.get_instance_id()]


func _forget(id: int) -> void:
	var area := _areas[id]
	_areas.erase(id)
	_notes.erase(id)
	changed.emit(area)
