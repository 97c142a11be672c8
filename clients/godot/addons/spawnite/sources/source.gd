@tool
extends RefCounted
## Where a map's ground comes from: the daemon or a build.

@warning_ignore("unused_signal")
signal sent(batch: Batch)

const Batch := preload("../ground/batch.gd")
const Grid := preload("../ground/grid.gd")
const View := preload("../ground/view.gd")

## What is wrong, with its cause and its fix, or else empty.
var problem := ""


## Whether it has answered all that it was asked, and can be asked for more.
func is_idle() -> bool:
	return false


## Whether it has also sent all that it sends unasked.
func is_done() -> bool:
	return is_idle()


## Asks for these views, in place of those before. One batch answers.
func show(_grid: Grid, _views: Dictionary[String, View]) -> void:
	pass


## Works until it has nothing to do, or until a time in microseconds.
func poll(_deadline: int) -> void:
	pass


## The triangles that the daemon read from one of the game's models, packed as a build has them.
func triangles_of(_model: Dictionary) -> PackedByteArray:
	return PackedByteArray()
