shader_type spatial;
// A soft disc that faces the camera. A particle's scale is its radius, and its colour is sRGB.
render_mode unshaded, blend_add, depth_draw_never, cull_disabled, skip_vertex_transform;

void vertex() {
	VERTEX = MODELVIEW_MATRIX[3].xyz + VERTEX * length(MODEL_MATRIX[0].xyz);
}

void fragment() {
	ALBEDO = OUTPUT_IS_SRGB ? COLOR.rgb : pow(COLOR.rgb, vec3(2.2));
	ALPHA = 0.6 * COLOR.a * (1.0 - smoothstep(0.0, 0.5, length(UV - 0.5)));
}
