@tool
extends "named.gd"
## A path along each road, river and line.

const TOOLS: Array[String] = ["road", "river", "line"]


func apply(change: Change) -> void:
	if change.fields.has(&"grid"):
		_discard_others(store.features)
	for feature_name: String in change.features:
		var feature: Dictionary = store.features.get(feature_name, {})
		if feature.get("tool", "") not in TOOLS or feature.hidden:
			_discard(_nodes, feature_name)
			continue
		var path: Path3D = node_of(feature_name) if node_of(feature_name) else Path3D.new()
		var curve := Curve3D.new()
		for point: Array in feature.centerline:
			curve.add_point(Vector3(point[0], point[1], point[2]))
		path.curve = curve
		path.set_meta(&"tool", feature.tool)
		_keep(feature_name, path, feature)
