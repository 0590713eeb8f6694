shader_type spatial;
// Baked light, with the sums that `tilewright preview` does. It goes out as emission, so Godot's lights add to it.
// baked_material.gd defines the macros that pick a variant.

#ifndef CULLING
#define CULLING cull_back
#endif
#ifndef WRAPPING
#define WRAPPING repeat_enable
#endif
#ifndef FILTERING
#define FILTERING filter_linear_mipmap_anisotropic
#endif

render_mode ambient_light_disabled, CULLING;

uniform vec4 albedo_color : source_color = vec4(1.0);
uniform sampler2D albedo_texture : source_color, hint_default_white, FILTERING, WRAPPING;
uniform bool vertex_color_use_as_albedo = false;
uniform float alpha_scissor_threshold = 0.5;
uniform bool normal_enabled = false;
uniform sampler2D normal_texture : hint_normal, FILTERING, WRAPPING;
uniform float normal_scale = 1.0;
uniform vec3 uv1_scale = vec3(1.0);
uniform vec3 uv1_offset = vec3(0.0);
uniform float roughness = 1.0;
uniform sampler2D roughness_texture : hint_default_white, FILTERING, WRAPPING;
uniform int roughness_texture_channel = 0;
uniform float metallic = 0.0;
uniform sampler2D metallic_texture : hint_default_white, FILTERING, WRAPPING;
uniform int metallic_texture_channel = 0;
uniform bool ao_enabled = false;
uniform sampler2D ao_texture : hint_default_white, FILTERING, WRAPPING;
uniform int ao_texture_channel = 0;
uniform bool emission_enabled = false;
uniform vec4 emission : source_color = vec4(0.0);
uniform sampler2D emission_texture : source_color, hint_default_black, FILTERING, WRAPPING;
uniform int emission_operator = 0;
uniform float emission_energy_multiplier = 1.0;

uniform vec4 flicker_amounts = vec4(0.0);
uniform mat3 level_to_world = mat3(1.0);

#ifdef PROBES
uniform vec3 probe_cube[6];
uniform vec4 probe_shares = vec4(0.0);
#else
uniform sampler2D page_irradiance : filter_linear, repeat_disable;
uniform sampler2D page_direction : filter_linear, repeat_disable;
uniform sampler2D page_flicker : filter_linear, repeat_disable;
uniform vec4 page_rect = vec4(0.0, 0.0, 1.0, 1.0);
#endif

varying flat vec4 waves;

// By BaseMaterial3D.TextureChannel.
float channel_of(vec4 texel, int channel) {
	if (channel > 3) {
		return (texel.r + texel.g + texel.b) / 3.0;
	}
	return dot(texel, vec4(equal(ivec4(channel), ivec4(0, 1, 2, 3))));
}

// As much of the light as has a direction is a beam, with a highlight, and the rest is ambient.
vec3 reflectance(vec3 base, float rough, float metal, float occlusion, vec3 face, vec3 bump, vec3 to_viewer,
		vec3 direction) {
	float size = max(length(direction), 0.0001);
	float focused = min(size, 1.0);
	vec3 to_light = direction / size;
	float cosine = max(dot(face, to_light), 0.0);
	float strength = focused / max(cosine, 0.2);

	float lit = cosine > 0.0 ? max(dot(bump, to_light), 0.0) : 0.0;
	float seen = max(dot(bump, to_viewer), 0.02);
	vec3 halfway = normalize(to_viewer + to_light);
	float width = mix(1.0, max(rough * rough, 0.02), focused);
	float aligned = dot(bump, halfway);
	float spread = aligned * aligned * (width * width - 1.0) + 1.0;
	float highlight = width * width / (PI * spread * spread) * 0.5 / mix(2.0 * lit * seen, lit + seen, width);
	float grazing = max(1.0 - dot(halfway, to_viewer), 0.0);
	vec3 fresnel = mix(mix(vec3(0.04), base, metal), vec3(1.0), pow(grazing, 5.0));
	float aperture = clamp(cosine + 2.0 * occlusion * occlusion - 1.0, 0.25, 1.0);
	vec3 beam = (base * ((1.0 - metal) / PI) + fresnel * highlight) * (lit * aperture * strength);
	return beam + base * (occlusion * (1.0 - strength * cosine) / PI);
}

void vertex() {
	UV = UV * uv1_scale.xy + uv1_offset.xy;
	vec4 times = vec4(TIME) + 17.3 * vec4(0.0, 1.0, 2.0, 3.0);
	vec4 wave = 0.5 * sin(times * 7.1) + 0.3 * sin(times * 13.7) + 0.2 * sin(times * 23.3);
	waves = max(flicker_amounts * wave, vec4(-1.0));
}

void fragment() {
	vec4 base = albedo_color * texture(albedo_texture, UV);
	if (vertex_color_use_as_albedo) {
		base *= COLOR;
	}
	ALBEDO = base.rgb;
#ifdef BLENDED
	ALPHA = base.a;
#endif
#ifdef CUT_OUT
	ALPHA = base.a;
	ALPHA_SCISSOR_THRESHOLD = alpha_scissor_threshold;
#endif
	ROUGHNESS = roughness * channel_of(texture(roughness_texture, UV), roughness_texture_channel);
	METALLIC = metallic * channel_of(texture(metallic_texture, UV), metallic_texture_channel);
	float occlusion = ao_enabled ? channel_of(texture(ao_texture, UV), ao_texture_channel) : 1.0;

	// Godot would apply NORMAL_MAP only after this function. A compressed normal map has no blue.
	vec3 face = normalize(NORMAL);
	vec3 bump = face;
	if (normal_enabled) {
		vec2 slope = texture(normal_texture, UV).rg * 2.0 - 1.0;
		float rise = sqrt(max(1.0 - dot(slope, slope), 0.0));
		bump = normalize((TANGENT * slope.x + BINORMAL * slope.y) * normal_scale + face * rise);
	}
	NORMAL = bump;

	mat3 to_view = mat3(VIEW_MATRIX) * level_to_world;
#ifdef PROBES
	vec3 n = transpose(to_view) * face;
	vec3 luminance = vec3(0.2126, 0.7152, 0.0722);
	mat3 along = mat3(probe_cube[0], probe_cube[2], probe_cube[4]);
	mat3 against = mat3(probe_cube[1], probe_cube[3], probe_cube[5]);
	vec3 incident = along * (n * max(n, vec3(0.0))) + against * (n * min(n, vec3(0.0)));
	vec3 ahead = transpose(along) * luminance;
	vec3 behind = transpose(against) * luminance;
	vec3 direction = (ahead - behind) / max(dot(ahead + behind, vec3(1.0)), 0.000001);
	vec4 shares = probe_shares;
#else
	vec2 place = page_rect.xy + UV2 * page_rect.zw;
	vec3 incident = texture(page_irradiance, place).rgb;
	vec3 direction = texture(page_direction, place).rgb * 2.0 - 1.0;
	vec4 shares = texture(page_flicker, place);
#endif
	incident *= max(1.0 + dot(shares, waves), 0.0);
	EMISSION = incident * reflectance(base.rgb, ROUGHNESS, METALLIC, occlusion, face, bump, VIEW, to_view * direction);
	if (emission_enabled) {
		vec3 glow = texture(emission_texture, UV).rgb;
		EMISSION += (emission_operator == 0 ? emission.rgb + glow : emission.rgb * glow) * emission_energy_multiplier;
	}
}
