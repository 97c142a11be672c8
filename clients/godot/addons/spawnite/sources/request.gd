@tool
extends RefCounted
## One GET from the daemon. It needs no scene tree, so it can be waited for within a frame.

const Folders := preload("../folders.gd")
const TIMEOUT_MS := 60_000

## 0 if no answer came.
var status := 0
var body := PackedByteArray()

var _client := HTTPClient.new()
var _route: String
var _headers: PackedStringArray
var _is_sent := false
var _is_done := false
var _started := Time.get_ticks_msec()


func _init(host: String, port: int, route: String, headers: PackedStringArray) -> void:
	_route = route
	_headers = headers
	_is_done = _client.connect_to_host(host, port) != OK


## Whether it is over.
func poll() -> bool:
	if _is_done:
		return true
	_client.poll()
	match _client.get_status():
		HTTPClient.STATUS_RESOLVING, HTTPClient.STATUS_CONNECTING, HTTPClient.STATUS_REQUESTING:
			_is_done = Time.get_ticks_msec() - _started > TIMEOUT_MS
		HTTPClient.STATUS_BODY:
			status = _client.get_response_code()
			_read_body()
		HTTPClient.STATUS_CONNECTED:
			_is_done = _is_sent or _client.request(HTTPClient.METHOD_GET, _route, _headers) != OK
			_is_sent = true
		_:
			_is_done = true
	return _is_done


func wait() -> void:
	while not poll():
		OS.delay_usec(500)


func json() -> Dictionary:
	return Folders.parse(body.get_string_from_utf8())


func _read_body() -> void:
	while _client.get_status() == HTTPClient.STATUS_BODY:
		var chunk := _client.read_response_body_chunk()
		if chunk.is_empty():
			return
		body.append_array(chunk)
	_is_done = true
