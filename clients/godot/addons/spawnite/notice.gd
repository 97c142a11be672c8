@tool
extends CanvasLayer
## A problem, written across the top of the game's window.


func _init(text: String) -> void:
	layer = 100
	var backing := StyleBoxFlat.new()
	backing.bg_color = Color(0.45, 0.06, 0.06, 0.92)
	backing.set_content_margin_all(12.0)
	var label := Label.new()
	label.text = text
	label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	label.add_theme_stylebox_override(&"normal", backing)
	label.set_anchors_preset(Control.PRESET_TOP_WIDE)
	add_child(label)
