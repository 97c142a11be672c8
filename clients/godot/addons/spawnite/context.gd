@tool
extends RefCounted
## What the parts of a terrain share. All places are in the map's own space.

const Bodies := preload("physics/bodies.gd")
const Library := preload("models/library.gd")
const Placements := preload("models/placements.gd")
const Sampler := preload("ground/sampler.gd")
const Shading := preload("drawing/shading.gd")
const Store := preload("ground/store.gd")
const Windows := preload("ground/windows.gd")

var store := Store.new()
var sampler := Sampler.new(store)
var shading := Shading.new()
var library := Library.new(store, shading)
var placements := Placements.new(store, library)
var bodies := Bodies.new()
var windows: Windows

var eye := Vector3.ZERO
var player := Vector3.ZERO
## The node that `player` is the place of, unless that is the camera.
var player_node: Node3D
## The camera's far plane.
var far := 4000.0

var collision_distance := 96.0
var navigation_mesh: NavigationMesh
var region_mask := 1
var grass_distance := 28.0
var shows_surroundings := true
var type_scenes: Dictionary[String, PackedScene] = {}


func eye_spot() -> Vector2:
	return Vector2(eye.x, eye.z)


func player_spot() -> Vector2:
	return Vector2(player.x, player.z)
