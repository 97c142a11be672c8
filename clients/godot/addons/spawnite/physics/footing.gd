@tool
extends RefCounted
## Keeps the player from falling through ground that has yet to arrive, or that rose over it.

const Context := preload("../context.gd")
## A body's origin is taken to be at most this far over its feet.
const MOST_ORIGIN_METRES := 1.2
## One this far under the ground is in a hole or a tunnel, and is left there.
const BURIED_METRES := 0.3

var _held: Node3D
var _held_mode := Node.PROCESS_MODE_INHERIT
var _ground_before := NAN


## Stops a node's processing, and gives back that of the one before. Null holds none.
func hold(node: Node3D) -> void:
	if is_instance_valid(_held) and _held != node:
		_held.process_mode = _held_mode
	if node and node != _held:
		_held_mode = node.process_mode
		node.process_mode = Node.PROCESS_MODE_DISABLED
	_held = node


## A kinematic body would otherwise stay where it was for one more step, and set off the areas there.
static func teleport(node: Node3D, to: Vector3) -> void:
	node.global_position = to
	node.reset_physics_interpolation()
	if node is PhysicsBody3D:
		var mode := PhysicsServer3D.body_get_mode(node.get_rid())
		PhysicsServer3D.body_set_mode(node.get_rid(), PhysicsServer3D.BODY_MODE_STATIC)
		node.force_update_transform()
		PhysicsServer3D.body_set_mode(node.get_rid(), mode)


func before_change(context: Context) -> void:
	_ground_before = NAN
	if context.store.grid and context.sampler.is_on_map(context.player_spot()):
		_ground_before = context.sampler.height_at(context.player.x, context.player.z)


## The metres by which the player must rise to stand on the ground as it did before.
func lift_after_change(context: Context) -> float:
	var ground := context.sampler.height_at(context.player.x, context.player.z)
	var clearance := context.player.y - _ground_before
	if not (ground > _ground_before and clearance > -BURIED_METRES):
		return 0.0
	return maxf(ground + clampf(clearance, 0.0, MOST_ORIGIN_METRES) - context.player.y, 0.0)
