@tool
extends RefCounted
## Work on another thread, which is polled for. The work must touch nothing that others change.

var _id: int
## The work holds this and not the task, so a task that nobody wants any more is freed.
var _results := []


func _init(work: Callable) -> void:
	_id = WorkerThreadPool.add_task(_run.bind(work, _results))


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		WorkerThreadPool.wait_for_task_completion(_id)


func is_done() -> bool:
	return WorkerThreadPool.is_task_completed(_id)


func result() -> Variant:
	return _results[0] if _results else null


static func _run(work: Callable, results: Array) -> void:
	results.append(work.call())
