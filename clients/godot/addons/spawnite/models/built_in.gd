@tool
## Reads the models that come with spawnited.

const Folders := preload("../folders.gd")
const Model := preload("model.gd")
const RIGID := preload("../shaders/rigid.gdshader")
const VARIED := preload("../shaders/varied.gdshader")
## The index counts each level's reach in this many metres, which is how far small scatter shows.
const REACH_METRES := 60.0


static func read_index() -> Dictionary:
	return Folders.read_json(Folders.BUILT_IN.path_join("index.json"))


## Null if its file does not load.
static func read(entry: Dictionary) -> Model:
	var meshes := meshes_of(entry.file)
	if meshes.is_empty():
		return null
	var model := Model.new()
	model.shader = VARIED if entry.varies else RIGID
	model.stretch = entry.stretch
	model.bounds = meshes[0].get_aabb()
	model.colour = _mean_colour(meshes[0])
	for level: Dictionary in entry.levels:
		var reach: float = INF if level.until == null else level.until * REACH_METRES
		model.add_level(meshes[int(level.mesh)], reach, level.castsShadow)
	for index: float in entry.solid:
		model.solid.append(corners_of(meshes[int(index)]))
	for index: float in entry.foliage:
		model.foliage.append(corners_of(meshes[int(index)]))
	return model


static func meshes_of(file: String) -> Array[Mesh]:
	var state := GLTFState.new()
	var bytes := FileAccess.get_file_as_bytes(Folders.BUILT_IN.path_join(file))
	var meshes: Array[Mesh] = []
	if bytes and GLTFDocument.new().append_from_buffer(bytes, "", state) == OK:
		for mesh: GLTFMesh in state.get_meshes():
			meshes.append(mesh.mesh.get_mesh())
	return meshes


static func corners_of(mesh: Mesh) -> PackedVector3Array:
	return mesh.surface_get_arrays(0)[Mesh.ARRAY_VERTEX]


## Of its upper part, which is what shows from afar.
static func _mean_colour(mesh: Mesh) -> Color:
	var arrays := mesh.surface_get_arrays(0)
	var sum := Color(0, 0, 0, 0)
	var least := mesh.get_aabb().get_center().y
	for at: int in arrays[Mesh.ARRAY_VERTEX].size():
		if arrays[Mesh.ARRAY_VERTEX][at].y > least:
			sum += arrays[Mesh.ARRAY_COLOR][at]
	return sum / maxf(sum.a, 1.0)
