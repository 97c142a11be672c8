extends SceneTree
## Prints the nodes of an imported level.glb as JSON, as babylon.mjs does.


func _initialize() -> void:
	var level: Node = (load("res://level.glb") as PackedScene).instantiate()
	root.add_child(level)
	await physics_frame
	await physics_frame
	print(JSON.stringify(level.get_children().map(_describe)))
	quit()


func _describe(node: Node3D) -> Dictionary:
	var triangles := 0.0
	var materials: Array[BaseMaterial3D] = []
	if node is MeshInstance3D:
		var mesh: ArrayMesh = (node as MeshInstance3D).mesh
		for surface: int in mesh.get_surface_count():
			triangles += mesh.surface_get_array_index_len(surface) / 3.0
			materials.append(mesh.surface_get_material(surface))
	var at := node.global_position
	return {
		"name": node.name,
		"position": [at.x, at.y, at.z],
		"extras": node.get_meta("extras", {}),
		"triangles": triangles,
		"isTextured": materials.any(_is_textured),
		"isColoured": materials.any(_is_coloured),
		"isSeeThrough": materials.any(_is_see_through),
		"floor": _floor_under(node) if triangles == 0 else null,
		"children": node.get_children().filter(_is_no_body).map(_describe),
	}


## The height at which something dropped from a node would land, or null.
func _floor_under(node: Node3D) -> Variant:
	var from := node.global_position
	var ray := PhysicsRayQueryParameters3D.create(from, from + Vector3.DOWN * 100)
	var hit := node.get_world_3d().direct_space_state.intersect_ray(ray)
	return null if hit.is_empty() else (hit["position"] as Vector3).y


func _is_textured(material: BaseMaterial3D) -> bool:
	return material.albedo_texture != null


func _is_coloured(material: BaseMaterial3D) -> bool:
	return material.vertex_color_use_as_albedo


func _is_see_through(material: BaseMaterial3D) -> bool:
	return material.albedo_color.a < 1


func _is_no_body(node: Node) -> bool:
	return node is not StaticBody3D
