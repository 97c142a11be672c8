extends CharacterBody3D
## Walks, runs and jumps, with a camera that is dragged round it.

const WALK := 4.5
const RUN := 9.0
const JUMP := 5.5
const RADIANS_A_PIXEL := 0.005

@onready var _arm: SpringArm3D = $Arm


func _ready() -> void:
	_arm.add_excluded_object(get_rid())


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion and event.button_mask != 0:
		_arm.rotation.y -= event.relative.x * RADIANS_A_PIXEL
		_arm.rotation.x = clampf(_arm.rotation.x - event.relative.y * RADIANS_A_PIXEL, -1.4, 0.6)


func _physics_process(delta: float) -> void:
	var way := Vector3(_held(KEY_D) - _held(KEY_A), 0.0, _held(KEY_S) - _held(KEY_W))
	way = way.normalized().rotated(Vector3.UP, _arm.rotation.y) * lerpf(WALK, RUN, _held(KEY_SHIFT))
	velocity = Vector3(way.x, velocity.y, way.z) + get_gravity() * delta
	if is_on_floor() and _held(KEY_SPACE):
		velocity.y = JUMP
	move_and_slide()


func _held(key: Key) -> float:
	return float(Input.is_physical_key_pressed(key))
