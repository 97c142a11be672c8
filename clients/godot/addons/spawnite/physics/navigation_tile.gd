@tool
extends RefCounted
## All that one tile of the navigation mesh is baked from, so that another thread can do it.

const Surface := preload("surface.gd")
## Deeper water is not walked through.
const WADING_METRES := 0.5
const HEADROOM_METRES := 200.0

## With its border.
var area: Rect2
## The surface's north-west one.
var corner: Vector2
var surface: Surface
var water_levels: PackedFloat32Array
var solids: Array[NavigationMeshSourceGeometryData3D]


func bake(mesh: NavigationMesh) -> NavigationMesh:
	var geometry := NavigationMeshSourceGeometryData3D.new()
	for solid: NavigationMeshSourceGeometryData3D in solids:
		geometry.merge(solid)
	surface.drop_deeper_than(WADING_METRES, water_levels)
	var faces := surface.faces()
	if faces:
		geometry.add_faces(faces, Transform3D(Basis(), Vector3(corner.x, 0.0, corner.y)))
	var heights := Array(surface.heights)
	var low := snappedf(heights.min() - 1.0, mesh.cell_height)
	var size := Vector3(area.size.x, heights.max() + HEADROOM_METRES - low, area.size.y)
	mesh.filter_baking_aabb = AABB(Vector3(area.position.x, low, area.position.y), size)
	if geometry.has_data():
		NavigationServer3D.bake_from_source_geometry_data(mesh, geometry)
	return mesh
