@tool
extends VBoxContainer
## Starts and stops the game's daemon, opens its editor, and builds.

const Daemon := preload("../sources/daemon.gd")
const Program := preload("program.gd")
const Request := preload("../sources/request.gd")
const Terrain := preload("../terrain.gd")
const CHECK_MS := 1000
## A daemon that nothing follows any more, Godot included, stops after this.
const IDLE_EXIT_SECONDS := 600

var _status := Label.new()
var _printed := Label.new()
var _start: Button
var _daemon: Daemon
var _is_running := false
var _health: Request
var _check_at := 0
var _running: Program
var _opens_when_up := false


func _init() -> void:
	add_child(_status)
	_add_button(
		"Open the map editor", "Opens this scene's map in the browser. Edits show here at once.", _open
	)
	_start = _add_button("Start the daemon", "While it runs, maps are live here and in the game.", _toggle)
	_add_button(
		"Build", "Writes the saved maps to public/terrain, for a game with no daemon.", _run.bind("build")
	)
	for label: Label in [_status, _printed]:
		label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
		label.custom_minimum_size.x = 160.0
	add_child(_printed)


func _process(_delta: float) -> void:
	if _running and _running.poll():
		_printed.text = _running.output
		_opens_when_up = _opens_when_up and _running.is_ok
		_running = null
		_check_at = 0
	if _health and _health.poll():
		_show(_daemon.is_healthy(_health.json()))
		_health = null
	if not _health and Time.get_ticks_msec() >= _check_at and (is_visible_in_tree() or _check_at == 0):
		_check_at = Time.get_ticks_msec() + CHECK_MS
		_daemon = Daemon.new()
		if _daemon.has_address():
			_health = _daemon.ask("/health")
		else:
			_show(false)


func _add_button(text: String, tip: String, action: Callable) -> Button:
	var button := Button.new()
	button.text = text
	button.tooltip_text = tip
	button.pressed.connect(action)
	add_child(button)
	return button


func _show(is_running: bool) -> void:
	_is_running = is_running
	_status.text = "The daemon is running, so maps are live." if is_running else "No daemon is running."
	_start.text = "Stop the daemon" if is_running else "Start the daemon"
	if is_running and _opens_when_up:
		_opens_when_up = false
		OS.shell_open(_daemon.editor_url(_shown_map()))


func _run(command: String, flags: PackedStringArray = []) -> void:
	if not _running:
		_printed.text = "Running spawnited %s…" % command
		_running = Program.new(command, flags)


func _toggle() -> void:
	if _is_running:
		_run("stop")
	else:
		_run("start", ["--detach", "--idle-exit", str(IDLE_EXIT_SECONDS)])


func _open() -> void:
	_opens_when_up = true
	_check_at = 0
	if not _is_running:
		_toggle()


func _shown_map() -> String:
	var root := EditorInterface.get_edited_scene_root()
	for node: Node in root.find_children("*", "Node3D") + [root] if root else []:
		if node is Terrain:
			return node.map
	return ""
