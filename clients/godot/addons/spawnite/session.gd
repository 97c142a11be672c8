@tool
extends RefCounted
## One map while a terrain shows it: its source, and the parts that follow it.

## The map itself has changed, and the parts have heard.
signal edited
## The ground has risen over the player by this many metres.
signal player_buried(metres: float)

const Change := preload("ground/change.gd")
const Context := preload("context.gd")
const Feed := preload("sources/feed.gd")
const Footing := preload("physics/footing.gd")
const Part := preload("part.gd")
const Windows := preload("ground/windows.gd")
## By the names of their nodes, in the order in which they get a frame's time.
const PARTS: Dictionary[String, GDScript] = {
	"Clipmap": preload("drawing/clipmap.gd"),
	"Materials": preload("drawing/material_table.gd"),
	"Colliders": preload("physics/colliders.gd"),
	"Props": preload("objects/props.gd"),
	"Bridges": preload("objects/bridges.gd"),
	"Regions": preload("objects/regions.gd"),
	"Features": preload("objects/features.gd"),
	"Paths": preload("objects/paths.gd"),
	"Ground": preload("drawing/patches.gd"),
	"Surroundings": preload("drawing/surroundings.gd"),
	"Waters": preload("drawing/waters.gd"),
	"Grass": preload("drawing/grass.gd"),
	"Scatter": preload("drawing/scatter.gd"),
	"Woods": preload("drawing/woods.gd"),
	"Navigation": preload("physics/navigation.gd"),
}
## Those that a game may use, or would miss, in its first frame.
const FIRST_PARTS: Array[String] = ["Materials", "Props", "Bridges", "Paths"]
## How far round the player the ground must be solid for it to move.
const FOOTING_CELLS := 4.0

var context := Context.new()
var feed: Feed
var footing := Footing.new()
var parts: Dictionary[String, Part] = {}


func _init(map: String, shows_unsaved: bool) -> void:
	feed = Feed.new(context.store, map, shows_unsaved)
	feed.changing.connect(footing.before_change.bind(context))
	feed.changed.connect(_apply)
	context.library.triangles = feed.triangles_of
	for name: String in PARTS:
		parts[name] = PARTS[name].new(context)
		parts[name].name = name
	parts.Navigation.colliders = parts.Colliders


## Takes in what has come, until a time in microseconds.
func receive(deadline: int) -> void:
	feed.poll(deadline)


## Follows the eye and the player, until a time in microseconds.
func work(deadline: int) -> void:
	if not context.windows:
		return
	context.windows.move(context.eye_spot(), context.player_spot(), context.collision_distance)
	feed.want(context.windows.views)
	context.shading.share(&"eye", context.eye)
	for part: Part in parts.values():
		part.follow()
		part.work(deadline)


func has_footing(spot: Vector2) -> bool:
	if not context.windows:
		return false
	var area := Rect2(spot, Vector2.ZERO).grow(
		minf(FOOTING_CELLS * context.store.grid.cell, context.collision_distance)
	)
	return context.collision_distance <= 0.0 or parts.Colliders.has_ground(area)


## Whether there is enough to play on.
func has_started() -> bool:
	return (
		context.store.views.has("start")
		and has_footing(context.player_spot())
		and FIRST_PARTS.all(func(name: String) -> bool: return parts[name].is_idle())
	)


## Whether all that a game can touch is as the last edit left it.
func has_followed() -> bool:
	return parts.Colliders.is_idle() and has_started()


func is_settled() -> bool:
	return (
		context.windows != null
		and feed.holds(context.windows.views)
		and parts.values().all(func(part: Part) -> bool: return part.is_idle())
	)


func _apply(change: Change) -> void:
	if not context.store.grid:
		return
	if change.fields.has(&"grid"):
		context.windows = Windows.new(context.store.grid)
	context.library.apply(change)
	context.placements.apply(change)
	for part: Part in parts.values():
		part.apply(change)
	var lift := footing.lift_after_change(context)
	if change.is_edit and lift > 0.0:
		player_buried.emit(lift)
	if change.is_edit:
		edited.emit()
