@tool
extends RefCounted
## The address that the game's daemon left in its folder. A killed one leaves it behind.

const Folders := preload("../folders.gd")
const Request := preload("request.gd")

var headers := PackedStringArray()

var _host := ""
var _port := 0
var _pid := 0
var _token := ""


func _init() -> void:
	var file := Folders.read_json(Folders.DAEMON_FILE)
	var found := RegEx.create_from_string("^http://(.+):(\\d+)/?$").search(str(file.get("url")))
	if not found:
		return
	_host = found.get_string(1)
	_port = found.get_string(2).to_int()
	_pid = str(file.get("pid")).to_int()
	if file.get("token") is String:
		_token = file.token
		headers.append("Authorization: Bearer " + _token)


func has_address() -> bool:
	return _port > 0


## Whether an answer to `/health` is this daemon's, and not that of another game's on the same port.
func is_healthy(health: Dictionary) -> bool:
	return str(health.get("pid")).to_int() == _pid and not health.get("stopping")


func ask(route: String) -> Request:
	return Request.new(_host.trim_prefix("[").trim_suffix("]"), _port, route, headers)


func socket_url(route: String) -> String:
	return "ws://%s:%d%s" % [_host, _port, route]


## The editor's address, for a person to open.
func editor_url(map: String) -> String:
	var query := PackedStringArray()
	if map:
		query.append("map=" + map.uri_encode())
	if _token:
		query.append("token=" + _token.uri_encode())
	return "http://%s:%d/%s" % [_host, _port, "?" + "&".join(query) if query else ""]
