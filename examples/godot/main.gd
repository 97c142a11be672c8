extends Node3D
## Says where the player is, and starts it again if it drowns or falls off the map.

var _message := "WASD to walk, Shift to run, Space to jump. Drag to look."

@onready var _terrain: SpawniteTerrain = $Terrain
@onready var _player: CharacterBody3D = $Player
@onready var _where: Label = $Where


func _ready() -> void:
	await _terrain.loaded
	var lookout := _terrain.get_region("lookout")
	if lookout:
		lookout.body_entered.connect(_on_entered.bind(lookout))


func _physics_process(_delta: float) -> void:
	if not _terrain.is_loaded():
		return
	var at := _player.position
	var ground := _terrain.height_at(at.x, at.z)
	var has_drowned := _terrain.water_depth_at(at.x, at.z) > 2.0 and at.y < ground + 0.5
	if has_drowned or at.y < -100.0:
		_player.position = _terrain.get_prop(_terrain.start_marker).position
		_player.velocity = Vector3.ZERO
	var words := PackedStringArray([_terrain.material_at(at.x, at.z), "%.2f m" % ground])
	_where.text = " · ".join(words + _terrain.regions_at(at.x, at.z)) + "\n" + _message


func _on_entered(body: Node3D, region: Area3D) -> void:
	if body == _player:
		_message = region.get_meta("properties").message
