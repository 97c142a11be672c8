@tool
class_name SpawniteTerrain
extends Node3D
## A map made with spawnited: drawn, solid and live.
##
## It follows the game's daemon if one runs, and otherwise loads what [code]spawnite build[/code] wrote.
## Places are in this node's own space, which is the map's: metres, with x east and z south.

## The ground round the player is solid, and the map's props, regions and paths are there.
signal loaded
## The map was edited, and the scene has followed.
signal changed
## All that can be seen from here has arrived, and the colliders and the navigation mesh are built.
signal settled
## The map cannot be shown as it is. While nothing is connected to this, the problem is shown on screen.
signal failed(problem: String)

const Folders := preload("folders.gd")
const Footing := preload("physics/footing.gd")
const Notice := preload("notice.gd")
const Places := preload("ground/places.gd")
const Session := preload("session.gd")
## Before there is anything to play, frames may as well be long.
const LOADING_BUDGET_MS := 50.0
const EDITOR_EYE_METRES := 15.0

## The map's name: that of its file in src/maps, without ".json".
@export var map := "":
	set(value):
		map = value
		_restart()
## What the ground is solid round, or the camera if this is empty. It is paused until its ground has come.
@export var player: Node3D
## The marker or the prop that the player is put on when the map loads.
@export var start_marker := ""
## Whether to show what the editor has not saved yet.
@export var shows_unsaved := true:
	set(value):
		shows_unsaved = value
		_restart()

@export_group("Scenes")
## Scenes of yours, by the name of the model or the kind that each stands for.
@export var model_scenes: Dictionary[String, PackedScene] = {}:
	set(value):
		model_scenes = value
		_restart()
## Scenes of yours for props and markers, by the [code]type[/code] in their properties.
@export var type_scenes: Dictionary[String, PackedScene] = {}:
	set(value):
		type_scenes = value
		_restart()

@export_group("Physics")
## How far round the player the ground and its scatter are solid. It reaches 384 cells at most.
@export_range(0.0, 384.0, 1.0, "or_greater", "suffix:m") var collision_distance := 96.0
@export_flags_3d_physics var collision_layer := 1:
	set(value):
		collision_layer = value
		_restart()
## The layers of the bodies that regions notice.
@export_flags_3d_physics var region_mask := 1:
	set(value):
		region_mask = value
		_restart()
## With one, a navigation mesh of its settings is baked wherever the ground is solid.
@export var navigation_mesh: NavigationMesh

@export_group("Drawing")
@export_range(0.0, 60.0, 1.0, "suffix:m") var grass_distance := 28.0
## Whether there is country past the map's edge. It is only scenery.
@export var shows_surroundings := true
## The time in each frame that streaming aims to keep within.
@export_range(1.0, 50.0, 0.5, "suffix:ms") var frame_budget := 4.0

## What is wrong and how to fix it, or else empty.
var problem := ""

var _session: Session
var _notice: Notice
var _is_stale := true
var _is_loaded := false
var _is_settled := false
var _is_edited := false
var _has_placed_player := false
var _seconds := 0.0


func _init() -> void:
	# Before the player, which must not take a step on ground that is not there.
	process_physics_priority = -1000


func _exit_tree() -> void:
	_close()


func _process(delta: float) -> void:
	if _is_stale:
		_open()
	if not _session:
		return
	var budget := frame_budget if _is_loaded else maxf(frame_budget, LOADING_BUDGET_MS)
	var deadline := Time.get_ticks_usec() + int(budget * 1000.0)
	_look(delta)
	_session.receive(deadline)
	if not _has_placed_player and _session.context.store.grid:
		_place_player()
	_session.work(deadline)
	_announce()


func _physics_process(_delta: float) -> void:
	if Engine.is_editor_hint() or not (_session or _is_stale):
		return
	if _is_stale:
		_open()
	if _session:
		var is_waiting := _has_player() and not (_is_loaded and _session.has_footing(_spot_of(player)))
		_session.footing.hold(player if is_waiting else null)


func _validate_property(property: Dictionary) -> void:
	if property.name == "map" and Engine.is_editor_hint():
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ",".join(Folders.map_names())


func _get_configuration_warnings() -> PackedStringArray:
	return [problem] if problem else []


func is_loaded() -> bool:
	return _is_loaded


func is_settled() -> bool:
	return _is_settled


## Whether it follows a daemon now.
func is_live() -> bool:
	return _session != null and _session.feed.is_live()


## The map from its north-west corner, in x and z.
func get_bounds() -> Rect2:
	return _session.context.store.grid.bounds() if _has_grid() else Rect2()


## The map's own properties.
func get_map_properties() -> Dictionary:
	var properties: Variant = _session.context.store.places.get("properties") if _session else null
	return properties if properties else {}


## A prop or a marker by its name, or null.
func get_prop(prop_name: String) -> Node3D:
	return _session.parts.Props.node_of(prop_name) if _session else null


func get_region(region_name: String) -> Area3D:
	return _session.parts.Regions.node_of(region_name) if _session else null


## A road, a river, a line or one of the map's paths by its name, or null.
func get_course(course_name: String) -> Path3D:
	if not _session:
		return null
	var feature: Path3D = _session.parts.Features.node_of(course_name)
	return feature if feature else _session.parts.Paths.node_of(course_name)


## NAN off the map. Far from the camera and the player it comes from coarser ground.
func height_at(x: float, z: float) -> float:
	return _session.context.sampler.height_at(x, z) if _is_on_map(x, z) else NAN


## The name of the cell's material. It is empty off the map.
func material_at(x: float, z: float) -> String:
	var index := _session.context.sampler.cell_at(x, z).x if _is_on_map(x, z) else -1
	return _session.context.store.materials[index].name if index >= 0 else ""


## Metres of sea, lake or river over the ground: 0 where it is dry, and NAN off the map.
func water_depth_at(x: float, z: float) -> float:
	var height := height_at(x, z)
	if is_nan(height):
		return NAN
	return maxf(_session.context.sampler.water_level_at(Vector2(x, z)) - height, 0.0)


## The names of the regions that hold a spot.
func regions_at(x: float, z: float) -> PackedStringArray:
	var regions := Places.shown(_session.context.store.places, "regions") if _session else {}
	return regions.keys().filter(
		func(key: String) -> bool: return Places.contains(regions[key], Vector2(x, z))
	)


func _has_grid() -> bool:
	return _session != null and _session.context.store.grid != null


func _is_on_map(x: float, z: float) -> bool:
	return _has_grid() and _session.context.sampler.is_on_map(Vector2(x, z))


func _has_player() -> bool:
	return is_instance_valid(player) and player.is_inside_tree() and not Engine.is_editor_hint()


func _spot_of(node: Node3D) -> Vector2:
	var at := to_local(node.global_position)
	return Vector2(at.x, at.z)


func _restart() -> void:
	_is_stale = true


func _open() -> void:
	_close()
	_is_stale = false
	if not map:
		_report("SpawniteTerrain has no map: set its Map to the name of a file in src/maps.")
		return
	if not FileAccess.file_exists(Folders.BUILT_IN.path_join("index.json")):
		var fix := (
			"enable the Spawnite plugin, and export again" if Folders.is_exported() else "run `spawnite init`"
		)
		_report("The add-on's models and textures are missing: %s." % fix)
		return
	_session = Session.new(map, shows_unsaved)
	_session.edited.connect(func() -> void: _is_edited = true)
	_session.player_buried.connect(_lift_player)
	var context := _session.context
	context.library.scenes = model_scenes
	context.type_scenes = type_scenes
	context.bodies.layer = collision_layer
	context.region_mask = region_mask
	for part: Node in _session.parts.values():
		add_child(part, false, INTERNAL_MODE_BACK)


func _close() -> void:
	if _session:
		_session.footing.hold(null)
		for part: Node in _session.parts.values():
			# Its name is free for the next at once.
			part.name = "Closed"
			part.queue_free()
	_session = null
	_is_stale = true
	_is_loaded = false
	_is_settled = false
	_is_edited = false
	_has_placed_player = false


func _camera() -> Camera3D:
	if Engine.is_editor_hint():
		return Engine.get_singleton(&"EditorInterface").get_editor_viewport_3d(0).get_camera_3d()
	return get_viewport().get_camera_3d()


## The editor's camera starts at the origin, which is often under the ground, where nothing shows.
func _unearth_camera() -> void:
	var eye := _session.context.eye
	var depth := height_at(eye.x, eye.z) - eye.y
	if depth > 0.0:
		_camera().global_position += global_basis.y * (depth + EDITOR_EYE_METRES)


func _look(delta: float) -> void:
	var context := _session.context
	var camera := _camera()
	if not Engine.is_editor_hint():
		_seconds += delta
	context.player_node = player if _has_player() else null
	var watcher: Node3D = camera if camera else context.player_node
	if watcher:
		context.eye = to_local(watcher.global_position)
	context.player = to_local(player.global_position) if _has_player() else context.eye
	context.far = camera.far if camera else context.far
	context.collision_distance = collision_distance
	context.navigation_mesh = null if Engine.is_editor_hint() else navigation_mesh
	context.grass_distance = grass_distance
	context.shows_surroundings = shows_surroundings
	context.shading.share(&"seconds", _seconds)
	context.shading.share(&"map_from_world", Projection(global_transform.affine_inverse()))


## Done before any ground is asked for, so that the first to come is the ground that is needed.
func _place_player() -> void:
	_has_placed_player = true
	if not start_marker or not _has_player():
		return
	var prop: Dictionary = _session.context.store.props.get(start_marker, {})
	if prop:
		Footing.teleport(player, to_global(Vector3(prop.position[0], prop.position[1], prop.position[2])))
		_look(0.0)
	else:
		push_error(
			'The map "%s" has no marker "%s": place one, or change Start Marker.' % [map, start_marker]
		)


func _lift_player(metres: float) -> void:
	if _has_player():
		player.global_position += global_basis.y * metres
		_session.context.player.y += metres


## A listener may change the map or free the node, so all is worked out before any signal goes.
func _announce() -> void:
	var signals: Array[Signal] = []
	if not _is_loaded and _session.has_started():
		_is_loaded = true
		_is_edited = false
		signals.append(loaded)
		if Engine.is_editor_hint():
			_unearth_camera()
	if _is_loaded and _is_edited and _session.has_followed():
		_is_edited = false
		_is_settled = false
		signals.append(changed)
	var was_settled := _is_settled
	_is_settled = _is_loaded and _session.is_settled()
	if _is_settled and not was_settled:
		signals.append(settled)
	_report(_session.feed.problem())
	for each: Signal in signals:
		each.emit()


func _report(text: String) -> void:
	if text == problem:
		return
	problem = text
	update_configuration_warnings()
	if _notice:
		_notice.queue_free()
		_notice = null
	if not text or (Engine.is_editor_hint() and not map):
		return
	push_error(text)
	if not Engine.is_editor_hint() and not failed.has_connections():
		_notice = Notice.new(text)
		add_child(_notice, false, INTERNAL_MODE_BACK)
	failed.emit(text)
