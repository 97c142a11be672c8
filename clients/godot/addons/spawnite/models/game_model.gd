@tool
## Reads one of the game's models, from its glTF file or from a scene that stands for it.

const Folders := preload("../folders.gd")
const Model := preload("model.gd")
## Godot reads no mesh that needs one of these.
const UNREAD_EXTENSIONS: Array[String] = [
	"KHR_draco_mesh_compression",
	"EXT_meshopt_compression",
	"KHR_meshopt_compression",
	"KHR_mesh_quantization",
]
const SHADOW_METRES := 600.0
const GLB_JSON_START := 20


## `triangles` gives the model's triangles as the daemon read them, for a file that Godot cannot read.
static func from_file(entry: Dictionary, triangles: Callable) -> Model:
	var path := Folders.PUBLIC.path_join(entry.path)
	if not FileAccess.file_exists(path):
		return placeholder("%s is missing: put the file back, or use another model." % path)
	var required: Array = json_of(path).get("extensionsRequired", [])
	var unread := UNREAD_EXTENSIONS.filter(required.has)
	if not unread.is_empty():
		var plain := _from_triangles(triangles.call(entry))
		plain.problem = (
			"%s needs %s, which Godot does not read, so it has no materials: " % [path, unread[0]]
			+ "save it uncompressed, or give it a scene in model_scenes."
		)
		return plain
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	state.handle_binary_image_mode = GLTFState.HANDLE_BINARY_IMAGE_MODE_EMBED_AS_UNCOMPRESSED
	var is_read := document.append_from_file(path, state) == OK
	var root: Node = document.generate_scene(state) if is_read else null
	if not root:
		return placeholder("%s is not a glTF file that Godot can read: export it again." % path)
	var model := _flattened(root)
	model.idle = _idle_of(root, entry.get("idle"))
	if model.idle and not Engine.is_editor_hint():
		model.scene = PackedScene.new()
		model.scene.pack(root)
	root.free()
	return model


static func from_scene(scene: PackedScene) -> Model:
	var root := scene.instantiate()
	var model := _flattened(root)
	root.free()
	return model


## A pink cube, which nobody takes for a real model.
static func placeholder(problem: String) -> Model:
	var tool := SurfaceTool.new()
	tool.append_from(BoxMesh.new(), 0, Transform3D(Basis(), Vector3.UP / 2.0))
	var model := _of_mesh(_coloured(tool, Color.MAGENTA))
	model.faces.clear()
	model.problem = problem
	return model


## The JSON of a .gltf or a .glb.
static func json_of(path: String) -> Dictionary:
	var bytes := FileAccess.get_file_as_bytes(path)
	if bytes.size() > GLB_JSON_START and bytes.slice(0, 4) == "glTF".to_ascii_buffer():
		bytes = bytes.slice(GLB_JSON_START, GLB_JSON_START + bytes.decode_u32(12))
	var is_json := "{".unicode_at(0) in bytes.slice(0, 64)
	return Folders.parse(bytes.get_string_from_utf8()) if is_json else {}


static func _from_triangles(packed: PackedByteArray) -> Model:
	var bytes := packed.decompress_dynamic(-1, FileAccess.COMPRESSION_GZIP) if packed else packed
	if bytes.size() < 4:
		return placeholder("")
	var first_index := 4 + 12 * bytes.decode_u32(0)
	var points := bytes.slice(4, first_index).to_float32_array()
	var indices := bytes.slice(first_index).to_int32_array()
	# Godot's front faces go clockwise.
	indices.reverse()
	var tool := SurfaceTool.new()
	tool.begin(Mesh.PRIMITIVE_TRIANGLES)
	for index: int in indices:
		tool.add_vertex(Vector3(points[3 * index], points[3 * index + 1], points[3 * index + 2]))
	tool.generate_normals()
	return _of_mesh(_coloured(tool, Color.GRAY))


static func _coloured(tool: SurfaceTool, colour: Color) -> ArrayMesh:
	var material := StandardMaterial3D.new()
	material.albedo_color = colour
	tool.set_material(material)
	return tool.commit()


static func _of_mesh(mesh: Mesh) -> Model:
	var model := Model.new()
	model.add_level(mesh, SHADOW_METRES, true)
	model.add_level(mesh, INF, false)
	model.bounds = mesh.get_aabb()
	model.faces = mesh.get_faces()
	return model


## All of a scene's meshes as one, with a surface for each material, and levels of detail.
static func _flattened(root: Node) -> Model:
	var tools: Dictionary[Material, SurfaceTool] = {}
	_gather(root, Transform3D.IDENTITY, tools)
	if tools.is_empty():
		return placeholder('"%s" has no mesh: give it one, or use another model.' % root.name)
	var merged := ImporterMesh.new()
	for material: Material in tools:
		var arrays := tools[material].commit_to_arrays()
		arrays[Mesh.ARRAY_BONES] = null
		arrays[Mesh.ARRAY_WEIGHTS] = null
		merged.add_surface(Mesh.PRIMITIVE_TRIANGLES, arrays, [], {}, material)
	merged.generate_lods(60.0, 25.0, [])
	return _of_mesh(merged.get_mesh())


static func _gather(node: Node, above: Transform3D, tools: Dictionary) -> void:
	var placed: Transform3D = above * node.transform if node is Node3D else above
	var mesh: Mesh
	if node is MeshInstance3D:
		mesh = node.mesh
	elif node is ImporterMeshInstance3D and node.mesh:
		mesh = node.mesh.get_mesh()
	for surface: int in mesh.get_surface_count() if mesh else 0:
		if mesh is ArrayMesh and mesh.surface_get_primitive_type(surface) != Mesh.PRIMITIVE_TRIANGLES:
			continue
		var material := mesh.surface_get_material(surface)
		if node is MeshInstance3D:
			material = node.get_active_material(surface)
		# Appending a surface without indices to one with them would lose it.
		var indexed := SurfaceTool.new()
		indexed.create_from(mesh, surface)
		indexed.index()
		tools.get_or_add(material, SurfaceTool.new()).append_from(indexed.commit(), 0, placed)
	for child: Node in node.get_children():
		_gather(child, placed, tools)


## The animation that is asked for; or one called idle; or the only one, if it ends as it begins.
static func _idle_of(root: Node, asked: Variant) -> String:
	var players := root.find_children("*", "AnimationPlayer", true, false)
	if players.is_empty() or (asked is bool and not asked):
		return ""
	var player: AnimationPlayer = players[0]
	var names := player.get_animation_list()
	var chosen := ""
	for name: String in names:
		if name == asked if asked is String else name.containsn("idle"):
			chosen = name
			break
	if not chosen and asked is not String and names.size() == 1:
		chosen = names[0] if _ends_as_it_begins(player.get_animation(names[0])) else ""
	if chosen:
		player.get_animation(chosen).loop_mode = Animation.LOOP_LINEAR
		player.autoplay = chosen
	return chosen


static func _ends_as_it_begins(animation: Animation) -> bool:
	for track: int in animation.get_track_count():
		var first: Variant = animation.track_get_key_value(track, 0)
		var last: Variant = animation.track_get_key_value(track, animation.track_get_key_count(track) - 1)
		if first is Quaternion and first.angle_to(last) > 0.01:
			return false
		if first is Vector3 and first.distance_to(last) > 0.01:
			return false
	return true
