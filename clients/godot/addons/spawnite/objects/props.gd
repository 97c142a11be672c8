@tool
extends "named.gd"
## A node for each prop and each marker. The copies along lines are drawn with the scatter.

const Copies := preload("../models/copies.gd")
const Kind := preload("../models/kind.gd")
const Places := preload("../ground/places.gd")

## What each node was made from: a scene of the game's, a kind, or null for a marker.
var _sources: Dictionary[String, Object] = {}


func apply(change: Change) -> void:
	var names := change.props.keys()
	if change.has_any([&"grid", &"kinds", &"models"]):
		for prop_name: String in _sources:
			if _sources[prop_name] is Kind:
				names.append(prop_name)
	for prop_name: String in names:
		var at: Array = store.props.get(prop_name, {}).get("position", [0.0, 0.0, 0.0])
		queue.add(prop_name, Vector2(at[0], at[2]))


func _run(prop_name: Variant) -> void:
	var prop: Dictionary = store.props.get(prop_name, {})
	var source := _source_of(prop) if prop else null
	var before: Object = _sources.get(prop_name)
	if source is Kind and before is Kind:
		# The body stays, for the game's sake. The kinds are made anew whenever the grid is.
		if source != before and node_of(prop_name) and node_of(prop_name).has_node("Look"):
			node_of(prop_name).get_node("Look").free()
	elif not prop or source != before:
		_discard(_nodes, prop_name)
		_sources.erase(prop_name)
	if not prop:
		return
	var node := node_of(prop_name)
	# One that the game has freed, as when it was picked up, stays gone.
	if not node and _nodes.has(prop_name):
		return
	_sources[prop_name] = source
	var placed := Copies.transform_of(prop, source.model.stretch if source is Kind else 0.0)
	if source is Kind:
		node = node if node else context.bodies.make("prop")
		node.transform = placed.orthonormalized()
		_fill(node, source, prop)
	else:
		node = node if node else _instance_of(source)
		node.transform = placed
	_keep(prop_name, node, prop)
	if source is Kind:
		context.bodies.track(node, Places.footprint(placed * (source.model.bounds as AABB)))
	elif source:
		context.bodies.track(node, Places.footprint(placed * context.library.of_scene(source).bounds))


func _source_of(prop: Dictionary) -> Object:
	var type := str(prop.properties.get("type", "")) if prop.get("properties") else ""
	var look: String = prop.model if prop.get("model") else prop.get("kind", "")
	if context.type_scenes.get(type):
		return context.type_scenes[type]
	if context.library.scenes.get(look):
		return context.library.scenes[look]
	return null if prop.get("kind") == "marker" else context.library.of_prop(prop)


func _instance_of(scene: PackedScene) -> Node3D:
	if not scene:
		return Marker3D.new()
	var root := scene.instantiate()
	if root is Node3D:
		return root
	var holder := Node3D.new()
	holder.add_child(root)
	return holder


## A body takes only an even scale, so a prop's scale goes on its look and into its shapes.
func _fill(body: StaticBody3D, kind: Kind, prop: Dictionary) -> void:
	var to_body := body.transform.affine_inverse()
	var scaling := to_body * Copies.transform_of(prop, kind.model.stretch)
	for owner_id: int in body.get_shape_owners():
		if body.shape_owner_get_owner(owner_id) == body:
			body.remove_shape_owner(owner_id)
	kind.add_shapes(body, Transform3D(scaling.basis, Vector3.ZERO))

	var look: Node3D = body.get_node_or_null("Look")
	if not look:
		look = kind.model.scene.instantiate() if kind.model.scene else MultiMeshInstance3D.new()
		look.name = "Look"
		body.add_child(look)
	if kind.model.scene:
		look.basis = scaling.basis
		return
	var copies := Copies.new(kind)
	copies.add_prop(prop)
	look.multimesh = copies.multimesh(body.position)
	look.material_override = kind.material
	look.basis = to_body.basis
