@tool
extends RefCounted
## Copies Godot's standard materials to ones that add baked light.

const TEMPLATE: Shader = preload("baked.gdshader")
const FIRST_LINE: String = "shader_type spatial;"

## Properties of BaseMaterial3D that the shader has as uniforms of the same name.
const COPIED: Array[StringName] = [
	&"albedo_color", &"albedo_texture", &"vertex_color_use_as_albedo", &"alpha_scissor_threshold",
	&"normal_enabled", &"normal_texture", &"normal_scale", &"uv1_scale", &"uv1_offset",
	&"roughness", &"roughness_texture", &"roughness_texture_channel",
	&"metallic", &"metallic_texture", &"metallic_texture_channel",
	&"ao_enabled", &"ao_texture", &"ao_texture_channel",
	&"emission_enabled", &"emission", &"emission_texture", &"emission_operator", &"emission_energy_multiplier",
]

var _shaders: Dictionary[String, Shader] = {}


func copy_of(plain: BaseMaterial3D, uses_probes: bool) -> ShaderMaterial:
	var material: ShaderMaterial = ShaderMaterial.new()
	material.resource_name = plain.resource_name
	material.shader = _shader_for(plain, uses_probes)
	for property: StringName in COPIED:
		material.set_shader_parameter(property, plain.get(property))
	return material


func _shader_for(plain: BaseMaterial3D, uses_probes: bool) -> Shader:
	var lines: PackedStringArray = [FIRST_LINE]
	if uses_probes:
		lines.append("#define PROBES")
	if plain.transparency == BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR:
		lines.append("#define CUT_OUT")
	elif plain.transparency != BaseMaterial3D.TRANSPARENCY_DISABLED:
		lines.append("#define BLENDED")
	if plain.cull_mode == BaseMaterial3D.CULL_DISABLED:
		lines.append("#define CULLING cull_disabled")
	if not plain.texture_repeat:
		lines.append("#define WRAPPING repeat_disable")
	if plain.texture_filter in [
		BaseMaterial3D.TEXTURE_FILTER_NEAREST,
		BaseMaterial3D.TEXTURE_FILTER_NEAREST_WITH_MIPMAPS,
		BaseMaterial3D.TEXTURE_FILTER_NEAREST_WITH_MIPMAPS_ANISOTROPIC,
	]:
		lines.append("#define FILTERING filter_nearest_mipmap")
	var head: String = "\n".join(lines)
	if not _shaders.has(head):
		var shader: Shader = Shader.new()
		shader.code = TEMPLATE.code.replace(FIRST_LINE, head)
		_shaders[head] = shader
	return _shaders[head]
