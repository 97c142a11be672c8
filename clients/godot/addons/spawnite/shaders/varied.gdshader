// Makes each copy of a built-in plant or rock its own, and moves it in the wind.
// Its mesh has metres of sway and of flutter in UV, and the range of seeds that have a part in UV2.
// CUSTOM0 is the point that a part grows about and how freely, and CUSTOM1 its rare colour and whether it casts a shadow.
shader_type spatial;
render_mode diffuse_lambert, specular_disabled;

#include "map.gdshaderinc"
#include "colour.gdshaderinc"

uniform float reach = 1e9;

const vec3 DOWNWIND = vec3(0.86, 0.0, 0.5);

varying vec3 tinted;
varying float leafy;

// Four numbers from -1 to 1, for a copy and a point of its model.
vec4 rolls(float seed, vec3 point) {
	uint bits = uint(seed * 16777216.0) + uint(dot(abs(point), vec3(731.0, 1373.0, 2591.0)));
	bits = (bits ^ (bits >> 13u)) * 1935289751u;
	bits = (bits ^ (bits >> 15u)) * 739982445u;
	bits ^= bits >> 16u;
	return vec4((uvec4(bits) >> uvec4(0u, 8u, 16u, 24u)) & uvec4(255u)) / 127.5 - 1.0;
}

vec3 regrown(vec3 point, float seed, vec4 clump, float sway) {
	vec4 roll = rolls(seed, clump.xyz) * clump.w;
	vec3 shift = roll.xyz * vec3(0.3, 0.2, 0.3) * min(length(clump.xyz), 1.5);
	point = clump.xyz + shift + (point - clump.xyz) * (1.0 + 0.2 * roll.w);
	roll = rolls(seed, vec3(0.1));
	point.xz = point.xz * (1.0 + 0.1 * roll.xy) + roll.zw * sway * 2.5;
	return point;
}

// Gusts roll across the map, and each leaf trembles within them.
vec3 blown(vec3 point, float seed, mat4 placed, vec2 freedom) {
	float along = dot(placed[3].xyz, DOWNWIND);
	float gust = 0.6 + 0.4 * sin(seconds * 0.5 - along * 0.05);
	float sway = 0.4 + sin(seconds * 1.3 - along * 0.2 + seed * 2.0);
	vec3 flutter = sin(seconds * vec3(2.9, 2.3, 3.4) + point.yzx * 2.7 + seed * 40.0);
	return point + gust * (normalize(DOWNWIND * mat3(placed)) * sway * freedom.x + flutter * freedom.y);
}

// Most copies lean a little toward the rare colour, and a few, in drifts, go all the way.
vec3 colour_of(vec3 usual, vec3 rare, float seed, vec3 place) {
	vec4 roll = rolls(seed, vec3(0.2));
	float drift = sin(place.x * 0.045 + 2.0 * sin(place.z * 0.037));
	float share = 0.06 * (roll.x + 1.0) + 0.88 * smoothstep(0.84, 0.98, roll.y + 0.12 * drift);
	return mix(usual, rare, share) * (1.0 + 0.16 * roll.z) * (1.0 + vec3(0.07, 0.0, -0.05) * roll.w);
}

void vertex() {
	mat4 placed = map_from_world * MODEL_MATRIX;
	float seed = dot(INSTANCE_CUSTOM.xyz, vec3(65536.0, 256.0, 1.0)) / 16777216.0;
	bool is_shown = seed >= UV2.x && seed < UV2.y && (!IN_SHADOW_PASS || CUSTOM1.w > 0.5);
	float size = is_shown ? kept_size(distance(placed[3].xyz, eye), reach) : 0.0;
	VERTEX = blown(regrown(VERTEX, seed, CUSTOM0, UV.x), seed, placed, UV) * size;
	tinted = colour_of(COLOR.rgb, CUSTOM1.rgb, seed, placed[3].xyz);
	leafy = sign(UV.y);
}

void fragment() {
	ALBEDO = for_renderer(tinted);
	SPECULAR = 0.0;
	// Light comes through leaves, so their shade is brighter than a wall's.
	BACKLIGHT = vec3(0.22, 0.25, 0.12) * leafy;
}
