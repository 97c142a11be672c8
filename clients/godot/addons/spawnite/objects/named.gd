@tool
extends "../part.gd"
## A part whose children are the map's things under their names. A node stays while its thing does,
## so that what a game has connected to it stays too.

var _nodes: Dictionary[String, Node3D] = {}


## Null if there is none. This takes any name, where a node's own cannot hold a dot or a slash.
func node_of(thing_name: String) -> Node3D:
	return _nodes[thing_name] if is_instance_valid(_nodes.get(thing_name)) else null


## Gives a node its thing's data, and puts it in the tree if it is new.
func _keep(thing_name: String, node: Node3D, thing: Dictionary) -> void:
	node.set_meta(&"properties", thing.properties if thing.get("properties") else {})
	node.set_meta(&"group", thing.group if thing.get("group") else "")
	if not node.get_parent():
		node.name = thing_name
		_nodes[thing_name] = node
		add_child(node, true)


func _discard_others(things: Dictionary) -> void:
	for thing_name: String in _nodes.keys():
		if not things.has(thing_name):
			_discard(_nodes, thing_name)
