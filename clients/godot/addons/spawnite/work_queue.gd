@tool
extends RefCounted
## Jobs that each have a place, and are done nearest first.

var _spots: Dictionary[Variant, Vector2] = {}
## The negated distance and the key of each job, so that the nearest is last. Empty when stale.
var _order: Array[Array] = []


func add(key: Variant, spot: Vector2) -> void:
	if not _spots.has(key):
		_spots[key] = spot
		_order.clear()


func erase(key: Variant) -> void:
	_spots.erase(key)


func has(key: Variant) -> bool:
	return _spots.has(key)


func is_empty() -> bool:
	return _spots.is_empty()


func clear() -> void:
	_spots.clear()
	_order.clear()


func clear_where(is_unwanted: Callable) -> void:
	for key: Variant in _spots.keys().filter(is_unwanted):
		_spots.erase(key)


## Does one job at least, so that no queue waits for ever behind another.
func drain(near: Vector2, deadline: int, job: Callable) -> void:
	while not _spots.is_empty():
		job.call(take(near))
		if Time.get_ticks_usec() > deadline:
			return


## The key of the nearest job, which leaves the queue. There must be one.
func take(near: Vector2) -> Variant:
	if _order.is_empty():
		for key: Variant in _spots:
			_order.append([-near.distance_squared_to(_spots[key]), _order.size(), key])
		_order.sort()
	var key: Variant = _order.pop_back()[2]
	while not _spots.erase(key):
		key = _order.pop_back()[2]
	return key
