@tool
extends RefCounted
## What a source sends at one time, after which the ground is whole.

const Frame := preload("frame.gd")
const View := preload("view.gd")

## The ground channel's text frames, and two that a source makes: `places` and `models`.
var messages: Array[Dictionary] = []
var frames: Array[Frame] = []
## Whether it takes the place of all that was held.
var is_fresh := false
## Whether it only adds to what is held of a map that has not changed.
var is_streamed := false
## Whether it answers a request for `views`, so that what they do not cover can go.
var has_views := false
var views: Dictionary[String, View] = {}
