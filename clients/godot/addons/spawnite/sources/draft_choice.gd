@tool
extends RefCounted
## Chooses whose unsaved work to show: that of the editor that opened the map last.

## What games are called among those on a map, and so how they tell one another from editors.
const ACTOR := "game"
## An editor that reloads its page is back within this, and the ground need not flicker.
const ABSENCE_MS := 2000

## The draft's name, or empty for the saved map.
var shown := ""

var _is_on: bool
var _drafts := PackedStringArray()
var _left_at := 0


func _init(is_on: bool) -> void:
	_is_on = is_on


## Chooses for a new connection.
func start(peers: Array) -> void:
	see(peers)
	if has_moved():
		shown = _latest()


func see(peers: Array) -> void:
	var was_there := shown in _drafts
	_drafts.clear()
	for peer: Dictionary in peers:
		if _is_on and peer.get("draft") and peer.actor != ACTOR:
			_drafts.append(peer.draft)
	if was_there and not shown in _drafts:
		_left_at = Time.get_ticks_msec()


## Whether another draft should be shown now.
func has_moved() -> bool:
	if _latest() == shown:
		return false
	return not shown or shown in _drafts or Time.get_ticks_msec() - _left_at > ABSENCE_MS


func _latest() -> String:
	return _drafts[-1] if _drafts else ""
