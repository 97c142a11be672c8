@tool
extends EditorPlugin
## Adds the dock, and puts the build into exported games. The nodes work without it.

const Dock := preload("editor/dock.gd")
const Exporter := preload("editor/exporter.gd")
const Program := preload("editor/program.gd")

var _dock: EditorDock
var _exporter: Exporter


func _enter_tree() -> void:
	Program.add_setting()
	_dock = EditorDock.new()
	_dock.name = "Spawnite"
	_dock.title = "Spawnite"
	_dock.default_slot = EditorDock.DOCK_SLOT_LEFT_UR
	_dock.add_child(Dock.new())
	add_dock(_dock)
	_exporter = Exporter.new()
	add_export_plugin(_exporter)


func _exit_tree() -> void:
	remove_export_plugin(_exporter)
	remove_dock(_dock)
	_dock.queue_free()
