@tool
extends RefCounted
## Something that can stand on the ground: a built-in kind or shape, or one of the game's models.

## Nearest first, each with the metres out to which it is drawn, and whether it casts a shadow.
var meshes: Array[Mesh] = []
var reaches: Array[float] = []
var shadows: Array[bool] = []
var bounds := AABB()
## The share by which a copy may be taller or shorter.
var stretch := 0.0
## Its mean colour, linear, for woods too far off to draw tree by tree.
var colour := Color(0.06, 0.18, 0.04)
## The shader of a built-in. The game's models keep their own materials.
var shader: Shader
## The corners of each convex piece of its solid part, and of its leaves.
var solid: Array[PackedVector3Array] = []
var foliage: Array[PackedVector3Array] = []
## A game's model is solid where its triangles are.
var faces := PackedVector3Array()
## What a prop of it is, if that is more than a mesh, and the animation that it plays.
var scene: PackedScene
var idle := ""
## Why it is not drawn as its file has it.
var problem := ""

var _hull := PackedVector3Array()


func add_level(mesh: Mesh, reach: float, casts_shadow: bool) -> void:
	meshes.append(mesh)
	reaches.append(reach)
	shadows.append(casts_shadow)


func level_at(metres: float) -> int:
	return mini(reaches.bsearch(metres), meshes.size() - 1)


## The corners of the convex hull of its triangles.
func hull() -> PackedVector3Array:
	if _hull.is_empty() and not faces.is_empty():
		_hull = meshes[0].create_convex_shape().points
	return _hull
