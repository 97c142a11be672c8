@tool
class_name SpawniteDaylight
extends Node3D
## A sun, a sky and haze, as spawnited's editor has them, for a scene that has none of its own.

const NoiseMap := preload("drawing/noise_map.gd")
const SKY_SHADER := preload("shaders/sky.gdshader")
## In the south-west, and low enough that gentle slopes differ in brightness.
const TOWARD_SUN := Vector3(-0.68, 0.6, 0.42)

## The distance over which the haze hides about two thirds of what is behind it.
@export_range(100.0, 20000.0, 10.0, "or_greater", "exp", "suffix:m") var haze_distance := 6000.0:
	set(value):
		haze_distance = value
		environment.fog_density = 1.0 / value

var sun := DirectionalLight3D.new()
var environment := Environment.new()


func _init() -> void:
	# The Compatibility renderer adds a light with shadows to the rest in sRGB, which is far brighter.
	var is_compatibility := RenderingServer.get_current_rendering_method() == "gl_compatibility"
	sun.basis = Basis.looking_at(-TOWARD_SUN)
	sun.light_color = Color("#fff0d6")
	sun.light_energy = 0.25 if is_compatibility else 1.08
	sun.shadow_enabled = true
	sun.directional_shadow_max_distance = 250.0
	add_child(sun, false, INTERNAL_MODE_BACK)

	var sky := ShaderMaterial.new()
	sky.shader = SKY_SHADER
	sky.set_shader_parameter(&"noise_map", NoiseMap.texture())
	environment.sky = Sky.new()
	environment.sky.sky_material = sky
	environment.sky.radiance_size = Sky.RADIANCE_SIZE_64
	environment.background_mode = Environment.BG_SKY
	environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	environment.ambient_light_color = Color("#c0d4f0")
	environment.ambient_light_energy = 0.62
	environment.fog_enabled = true
	environment.fog_light_color = Color("#b8d6ee")
	environment.fog_density = 1.0 / haze_distance
	environment.fog_sky_affect = 0.0
	var world := WorldEnvironment.new()
	world.environment = environment
	add_child(world, false, INTERNAL_MODE_BACK)
