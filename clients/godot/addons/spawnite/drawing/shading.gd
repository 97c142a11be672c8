@tool
extends RefCounted
## Gives all of a terrain's materials the same uniforms. Global ones would need project settings.

const NoiseMap := preload("noise_map.gd")

var _values: Dictionary[StringName, Variant] = {&"noise_map": NoiseMap.texture()}
var _materials: Array[WeakRef] = []


func material(shader: Shader) -> ShaderMaterial:
	var made := ShaderMaterial.new()
	made.shader = shader
	for name: StringName in _values:
		made.set_shader_parameter(name, _values[name])
	_materials.assign(_materials.filter(func(it: WeakRef) -> bool: return it.get_ref() != null))
	_materials.append(weakref(made))
	return made


func share(name: StringName, value: Variant) -> void:
	if _values.has(name) and is_same(_values[name], value):
		return
	_values[name] = value
	for held: WeakRef in _materials:
		if held.get_ref():
			held.get_ref().set_shader_parameter(name, value)
