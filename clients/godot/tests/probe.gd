# gdlint: disable=max-public-methods
extends SceneTree
## Lets a test drive the engine. Each line that it is sent names one of these functions and its arguments,
## and is answered by a line of JSON. It uses the add-on only as a game does.

const Daylight := preload("res://addons/spawnite/daylight.gd")
const Terrain := preload("res://addons/spawnite/terrain.gd")

var terrain: Terrain
var player: CharacterBody3D
var camera: Camera3D
var changes := 0

var _test := StreamPeerTCP.new()
var _received := PackedByteArray()


func _initialize() -> void:
	OS.low_processor_usage_mode_sleep_usec = 1000
	_test.connect_to_host("127.0.0.1", OS.get_cmdline_user_args()[0].to_int())


func _process(_delta: float) -> bool:
	_test.poll()
	if _test.get_status() != StreamPeerTCP.STATUS_CONNECTED:
		return _test.get_status() != StreamPeerTCP.STATUS_CONNECTING
	_test.set_no_delay(true)
	if _test.get_available_bytes() > 0:
		_received.append_array(_test.get_data(_test.get_available_bytes())[1])
	if _received and _received[-1] == "\n".unicode_at(0):
		_answer(JSON.parse_string(_received.get_string_from_utf8()))
		_received.clear()
	return false


func _answer(call: Array) -> void:
	var result: Variant = await callv(call[0], call.slice(1))
	_test.put_data((JSON.stringify(_plain(result), "", false, true) + "\n").to_utf8_buffer())


## A GDScript expression, which can name this script's members.
func evaluate(source: String) -> Variant:
	var expression := Expression.new()
	expression.parse(source)
	return expression.execute([], self)


## Makes a scene, and gives its problem once the map has loaded or failed.
func open(settings: Dictionary) -> String:
	unload_current_scene()
	var scene := Node3D.new()
	player = CharacterBody3D.new()
	player.collision_layer = 2
	var shape := CollisionShape3D.new()
	shape.shape = CapsuleShape3D.new()
	shape.shape.radius = 0.3
	shape.position.y = 1.0
	player.add_child(shape)
	camera = Camera3D.new()
	camera.position.y = 1.7
	player.add_child(camera)
	terrain = Terrain.new()
	terrain.player = player
	terrain.region_mask = 2
	terrain.frame_budget = 50.0
	for key: String in settings:
		terrain.set(key, _setting(key, settings[key]))
	for node: Node in [terrain, player, Daylight.new()]:
		scene.add_child(node)
	root.add_child(scene)
	current_scene = scene
	return await _watch()


func close() -> void:
	unload_current_scene()


## The same for the game's main scene.
func play() -> String:
	change_scene_to_file(ProjectSettings.get_setting("application/run/main_scene"))
	await scene_changed
	terrain = current_scene.get_node("Terrain")
	player = terrain.player
	camera = root.get_camera_3d()
	return await _watch()


## In the editor: opens the main scene, and gives its problem.
func edit() -> String:
	var editor := Engine.get_singleton(&"EditorInterface")
	while not root.find_child("Spawnite", true, false) or editor.get_resource_filesystem().is_scanning():
		await process_frame
	editor.open_scene_from_path(ProjectSettings.get_setting("application/run/main_scene"))
	while not editor.get_edited_scene_root():
		await process_frame
	terrain = editor.get_edited_scene_root().get_node("Terrain")
	camera = editor.get_editor_viewport_3d(0).get_camera_3d()
	return await _watch()


## In the editor: presses one of the dock's buttons, if it has one that says this.
func click(text: String) -> bool:
	for button: Button in root.find_child("Spawnite", true, false).find_children("*", "Button", true, false):
		if button.text == text:
			button.pressed.emit()
			return true
	return false


func save() -> void:
	Engine.get_singleton(&"EditorInterface").save_scene_as("res://saved.tscn", false)


func settle() -> void:
	await process_frame
	await process_frame
	while not terrain.is_settled() and (terrain.is_loaded() or not terrain.problem):
		await process_frame
	await physics_frame
	await physics_frame


## Waits until `changed` has been emitted this many times in all.
func until_changes(count: float) -> void:
	while changes < count:
		await terrain.changed


func go_to(x: float, z: float) -> void:
	player.position = Vector3(x, 0.0, z)
	await settle()
	player.position.y = terrain.height_at(x, z) + 0.05


func look(from: Array, at: Array, fov: float) -> void:
	camera = Camera3D.new()
	camera.fov = fov
	camera.far = 20000.0
	current_scene.add_child(camera)
	camera.look_at_from_position(Vector3(from[0], from[1], from[2]), Vector3(at[0], at[1], at[2]))
	camera.make_current()


## The pixel at which a point is drawn.
func pixel_of(point: Array) -> Array:
	var pixel := camera.unproject_position(Vector3(point[0], point[1], point[2]))
	return [int(pixel.x), int(pixel.y)]


## Nothing is drawn until this is called, since drawing in software is slow.
func picture(path: String) -> void:
	await settle()
	RenderingServer.force_draw(false)
	root.get_texture().get_image().save_png(path)


func sample(spots: Array) -> Array:
	return spots.map(
		func(spot: Array) -> Dictionary:
			return {
				"height": terrain.height_at(spot[0], spot[1]),
				"material": terrain.material_at(spot[0], spot[1]),
				"depth": terrain.water_depth_at(spot[0], spot[1]),
				"regions": terrain.regions_at(spot[0], spot[1]),
			}
	)


## What a ray from the sky meets at each spot, if anything. With a `part`, it passes through all others.
func rays(spots: Array, part: String) -> Array:
	return spots.map(
		func(spot: Array) -> Variant: return ray([spot[0], 200, spot[1]], [spot[0], -100, spot[1]], part)
	)


func ray(from: Array, to: Array, part := "") -> Variant:
	var query := PhysicsRayQueryParameters3D.create(
		Vector3(from[0], from[1], from[2]), Vector3(to[0], to[1], to[2]), 1
	)
	var hit := root.world_3d.direct_space_state.intersect_ray(query)
	while hit and part and hit.collider.get_meta("part") != part:
		query.exclude = query.exclude + Array([hit.rid], TYPE_RID, &"", null)
		hit = root.world_3d.direct_space_state.intersect_ray(query)
	return {"at": hit.position, "part": hit.collider.get_meta("part", "")} if hit else null


## Moves the player, and lets it fall for a second in which it is not paused. Gives where it ends.
func drop_at(x: float, z: float, y: float) -> Vector3:
	await process_frame
	player.position = Vector3(x, y, z)
	await physics_frame
	await physics_frame
	while not player.can_process():
		await physics_frame
	return (await walk(x, z, 1.0))[-1]


func press(key: String) -> void:
	var event := InputEventKey.new()
	event.physical_keycode = OS.find_keycode_from_string(key)
	event.pressed = true
	Input.parse_input_event(event)


## Walks the player toward a spot under gravity, for some seconds of the game's time. Gives its trail.
func walk(x: float, z: float, seconds: float) -> Array:
	var trail := []
	await physics_frame
	for _step: int in int(seconds * Engine.physics_ticks_per_second):
		var way := Vector3(x - player.position.x, 0.0, z - player.position.z).limit_length(0.5) * 10.0
		player.velocity = Vector3(way.x, player.velocity.y - 9.8 / Engine.physics_ticks_per_second, way.z)
		player.move_and_slide()
		trail.append(player.position)
	player.velocity = Vector3.ZERO
	return trail


## How many copies of each kind are drawn.
func instances() -> Dictionary:
	var counts := {}
	for node: MultiMeshInstance3D in _under("Scatter", "MultiMeshInstance3D"):
		counts[node.name] = counts.get(node.name, 0) + node.multimesh.instance_count
	return counts


func count(part: String, type: String) -> int:
	return _under(part, type).size()


func route(from: Array, to: Array) -> PackedVector3Array:
	var ends := [from, to].map(
		func(spot: Array) -> Vector3: return Vector3(spot[0], terrain.height_at(spot[0], spot[1]), spot[1])
	)
	return NavigationServer3D.map_get_path(root.world_3d.navigation_map, ends[0], ends[1], true)


## How many polygons a game gets by baking the scene's static colliders itself.
func bake() -> int:
	var mesh := NavigationMesh.new()
	mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	mesh.filter_baking_aabb = AABB(player.position, Vector3.ZERO).grow(12.0)
	var geometry := NavigationMeshSourceGeometryData3D.new()
	NavigationServer3D.parse_source_geometry_data(mesh, geometry, current_scene)
	NavigationServer3D.bake_from_source_geometry_data(mesh, geometry)
	return mesh.get_polygon_count()


## The nodes that saving the scene would keep.
func saved_nodes() -> int:
	terrain.owner = current_scene
	var packed := PackedScene.new()
	packed.pack(current_scene)
	return packed.get_state().get_node_count()


func _under(part: String, type: String) -> Array[Node]:
	return terrain.get_node(part).find_children("*", type, true, false)


func _watch() -> String:
	changes = 0
	terrain.changed.connect(func() -> void: changes += 1)
	RenderingServer.render_loop_enabled = false
	while not (terrain.is_loaded() or terrain.problem):
		await process_frame
	return terrain.problem


static func _setting(key: String, value: Variant) -> Variant:
	if key == "navigation_mesh":
		return NavigationMesh.new()
	if key.ends_with("_scenes"):
		var scenes: Dictionary[String, PackedScene] = {}
		for name: String in value:
			scenes[name] = load(value[name])
		return scenes
	return value


static func _plain(value: Variant) -> Variant:
	if value is Vector3:
		return [value.x, value.y, value.z]
	if value is Array or value is PackedVector3Array:
		return Array(value).map(_plain)
	if value is Dictionary:
		var plain := {}
		for key: Variant in value:
			plain[key] = _plain(value[key])
		return plain
	return null if value is float and is_nan(value) else value
