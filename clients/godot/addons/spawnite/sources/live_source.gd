@tool
extends "source.gd"
## Follows a map on the game's daemon, and finds the daemon again whenever it has gone.

enum State { CONNECTING, OPEN, ABSENT, REFUSED }

const Daemon := preload("daemon.gd")
const DraftChoice := preload("draft_choice.gd")
const Folders := preload("../folders.gd")
const Frame := preload("../ground/frame.gd")
const Request := preload("request.gd")
const RETRY_MS := 500
const MOST_MESSAGE_BYTES := 1 << 26
const PLACES := "regions,paths,views,groups,properties"
## These channels come for the whole map, whatever the view.
const WHOLE_MAP := {"level": 13, "channels": ["prop-changes", "features", "waters"]}

var state := State.CONNECTING

var _map: String
var _drafts: DraftChoice
var _daemon: Daemon
var _socket: WebSocketPeer
var _retry_at := 0
## Each request under way, with what takes its answer.
var _requests: Dictionary[Request, Callable] = {}
var _batch: Batch
## The number of the last request for views, and whether it is unanswered.
var _ref := 0
var _is_asking := false
var _views: Dictionary[String, View] = {}
var _view_requests := []
var _asked_views: Dictionary[String, View] = {}
var _has_greeted := false
var _awaits_models := false
var _places_are_stale := false
var _awaits_places := false


func _init(map: String, shows_unsaved: bool) -> void:
	_map = map
	_drafts = DraftChoice.new(shows_unsaved)
	_find_daemon()


func is_idle() -> bool:
	return state == State.OPEN and not _is_asking


func show(grid: Grid, views: Dictionary[String, View]) -> void:
	hold(grid, views)
	_ask_for_views()


## Notes the views that another source gave, so that this one starts from them.
func hold(grid: Grid, views: Dictionary[String, View]) -> void:
	_views = views
	_view_requests = views.values().map(func(view: View) -> Dictionary: return view.to_request(grid))


func poll(deadline: int) -> void:
	for request: Request in _requests.keys():
		if _requests.has(request) and request.poll():
			var take := _requests[request]
			_requests.erase(request)
			take.call(request)
	if _socket:
		_poll_socket(deadline)
	elif _requests.is_empty() and Time.get_ticks_msec() >= _retry_at:
		_find_daemon()


func triangles_of(model: Dictionary) -> PackedByteArray:
	var request := _daemon.ask("/models/triangles?name=" + str(model.name).uri_encode())
	request.wait()
	return request.body if request.status == 200 else PackedByteArray()


func _route(rest: String) -> String:
	return "/maps/%s/%s" % [_map.uri_encode(), rest]


func _draft_query() -> String:
	return "&draft=" + _drafts.shown.uri_encode() if _drafts.shown else ""


func _find_daemon() -> void:
	_daemon = Daemon.new()
	if _daemon.has_address():
		_requests[_daemon.ask("/health")] = _on_health
	else:
		_close(State.ABSENT)


func _close(as_state: State, why := "") -> void:
	state = as_state
	problem = why
	_socket = null
	_requests.clear()
	_retry_at = Time.get_ticks_msec() + RETRY_MS


func _refuse(refusal: Dictionary) -> void:
	var why: String = refusal.get("detail", "the daemon gave no reason")
	_close(State.REFUSED, 'The map "%s" cannot be shown: %s' % [_map, why])


func _on_health(request: Request) -> void:
	if _daemon.is_healthy(request.json()):
		# Asked over HTTP first, since a socket cannot say why it was refused.
		_requests[_daemon.ask(_route("presence"))] = _on_presence
	else:
		_close(State.ABSENT)


func _on_presence(request: Request) -> void:
	if request.status == 0:
		_close(State.ABSENT)
	elif request.status != 200:
		_refuse(request.json())
	else:
		_drafts.start(request.json().get("peers", []))
		_batch = Batch.new()
		_batch.is_fresh = true
		_ask_for_models()
		_ask_for_places()


func _ask_for_places() -> void:
	_places_are_stale = false
	_awaits_places = true
	_requests[_daemon.ask(_route("fields?keys=" + PLACES + _draft_query()))] = _on_places


func _on_places(request: Request) -> void:
	_awaits_places = false
	var batch := Batch.new() if _socket and not _batch.is_fresh else _batch
	if request.status == 200:
		batch.messages.append({"type": "places", "value": request.json().get("fields", {})})
	if not _socket:
		_open_socket()
	elif batch != _batch:
		sent.emit(batch)


func _open_socket() -> void:
	_socket = WebSocketPeer.new()
	_socket.inbound_buffer_size = MOST_MESSAGE_BYTES
	_socket.max_queued_packets = 1 << 14
	_socket.handshake_headers = _daemon.headers
	_has_greeted = false
	var query := "ws?grids=none&presence=true&actor=" + DraftChoice.ACTOR + _draft_query()
	if _socket.connect_to_url(_daemon.socket_url(_route(query))) != OK:
		_close(State.ABSENT)


func _ask_for_views() -> void:
	_ref += 1
	_is_asking = true
	var views := [WHOLE_MAP] + _view_requests
	_socket.send_text(JSON.stringify({"type": "ground", "ref": _ref, "views": views}))
	_asked_views = _views


func _poll_socket(deadline: int) -> void:
	_socket.poll()
	if _socket.get_ready_state() == WebSocketPeer.STATE_CLOSED:
		_close(State.ABSENT)
		return
	if _socket.get_ready_state() == WebSocketPeer.STATE_OPEN and not _has_greeted:
		_has_greeted = true
		_ask_for_views()
	while _socket and not _awaits_models and _socket.get_available_packet_count() > 0:
		var packet := _socket.get_packet()
		if _socket.was_string_packet():
			_read(Folders.parse(packet.get_string_from_utf8()))
		else:
			_batch.frames.append(Frame.parse(packet))
		if Time.get_ticks_usec() > deadline:
			break
	if _socket and _drafts.has_moved():
		_close(State.CONNECTING)
		_find_daemon()
	elif _socket and _places_are_stale and not _awaits_places:
		_ask_for_places()


func _read(message: Dictionary) -> void:
	var type: String = message.get("type", "")
	match type:
		"ground":
			_finish_batch(message)
		"ground-grid" when not _batch.is_fresh:
			# The views that the daemon holds are of the old grid, so start again with none.
			hold(null, {})
			_close(State.CONNECTING)
			_find_daemon()
		"ground-models":
			_ask_for_models()
		"snapshot", "draft":
			_places_are_stale = true
		"delta":
			_places_are_stale = _places_are_stale or not message.get("ops", []).is_empty()
		"presence":
			_drafts.see(message.peers)
		"status":
			# A file that breaks later leaves the ground as it last was.
			if message.get("problem") and _batch.is_fresh and not _places_are_stale:
				_refuse(message.problem)
		"error":
			# Views that suited another grid may be refused, so the next try starts with none.
			hold(null, {})
			_refuse(message.problem)
		_:
			if type.begins_with("ground-"):
				_batch.messages.append(message)


## The socket's frames wait meanwhile, so that no prop comes before its model.
func _ask_for_models() -> void:
	_awaits_models = true
	_requests[_daemon.ask("/models")] = _on_models


func _on_models(request: Request) -> void:
	var models := {}
	for model: Dictionary in request.json().get("models", []):
		models[model.name] = model
	_batch.messages.append({"type": "models", "value": models})
	_awaits_models = false


func _finish_batch(message: Dictionary) -> void:
	var batch := _batch
	_batch = Batch.new()
	batch.messages.append(message)
	if message.get("ref") == float(_ref):
		_is_asking = false
		batch.has_views = true
		batch.views = _asked_views
	state = State.OPEN
	problem = ""
	sent.emit(batch)
