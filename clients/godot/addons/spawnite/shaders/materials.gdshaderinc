// A material's settings, from its row of the table that material_table.gd writes.

uniform highp sampler2D material_table : filter_nearest;

const float FAILED = -2.0;

struct Material {
	vec3 tint;
	float layer; // under 0 for a plain colour
	vec3 swatch;
	float roughness;
	float tile;
	float bumps;
	float sharpness;
	bool is_craggy;
	bool turns;
	bool has_hexagons;
	bool is_wet;
	bool is_grid;
	vec2 scroll;
	float frames;
	float frame_time;
};

vec4 setting(int index, int texel) {
	return texelFetch(material_table, ivec2(texel, index), 0);
}

Material material_of(int index) {
	vec4 tint = setting(index, 0);
	vec4 plain = setting(index, 1);
	vec4 shape = setting(index, 2);
	vec4 flags = setting(index, 3);
	vec4 motion = setting(index, 4);
	return Material(
		tint.rgb, tint.a, plain.rgb, plain.a, shape.x, shape.y, shape.z, shape.w > 0.0,
		flags.x > 0.0, flags.y > 0.0, flags.z > 0.0, flags.w > 0.0, motion.xy, motion.z, motion.w);
}

// Its grass's colour and height.
vec4 cover_look(int index) {
	return setting(index, 5);
}

// Its grass's density and sway.
vec2 cover_growth(int index) {
	return setting(index, 6).xy;
}

float muddiness(int index) {
	return setting(index, 6).z;
}
