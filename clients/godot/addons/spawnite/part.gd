@tool
extends Node3D
## One job of a terrain, such as its grass or its colliders. It has no owner, so is never saved.

const Change := preload("ground/change.gd")
const Context := preload("context.gd")
const Frame := preload("ground/frame.gd")
const Grid := preload("ground/grid.gd")
const Store := preload("ground/store.gd")
const WorkQueue := preload("work_queue.gd")

var context: Context
var store: Store
var queue := WorkQueue.new()


func _init(shared: Context) -> void:
	context = shared
	store = shared.store


## Hears what a batch did. After one with a new `grid`, nothing from before stands.
func apply(_change: Change) -> void:
	pass


## Called in every frame, to follow the eye or the player.
func follow() -> void:
	pass


## Does its queued jobs, nearest first, until a time in microseconds.
func work(deadline: int) -> void:
	# With the ground at the start come the coarsest level and the kinds, which most jobs need.
	if store.views.has("start"):
		queue.drain(context.eye_spot(), deadline, _run)


func is_idle() -> bool:
	return queue.is_empty()


func _run(_key: Variant) -> void:
	pass


## Takes out the node that `nodes` holds under a key, if the game has not freed it already.
func _discard(nodes: Dictionary, key: Variant) -> void:
	if is_instance_valid(nodes.get(key)):
		var node: Node = nodes[key]
		if node.get_parent():
			node.get_parent().remove_child(node)
		node.queue_free()
	nodes.erase(key)


func _discard_all(nodes: Dictionary) -> void:
	for key: Variant in nodes.keys():
		_discard(nodes, key)
