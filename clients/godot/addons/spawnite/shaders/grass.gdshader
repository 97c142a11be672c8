// Grows each blade from its number and the ground under it. grass.gd has the same constants.
shader_type spatial;
render_mode cull_disabled, diffuse_lambert, specular_disabled;

#include "fields.gdshaderinc"

uniform float reach = 28.0;
// Blades lie flat round these feet.
uniform vec3 feet = vec3(0.0, -1e6, 0.0);

const float PATCH_METRES = 6.0;
const float FULL_METRES = 6.0;
const float MOST_BLADES = 15840.0;
const int BLADES_EACH = 256;
const vec2 WIND = vec2(0.8, 0.6);

varying vec3 blade_colour;
varying vec3 blade_facing;

// The covers of the cells' materials, each counted by its share and by how thick it grows.
vec4 mixed_cover(Cells cells, out float sway) {
	bool is_even = cells.bases == cells.bases.xxxx && cells.blends == vec4(0.0);
	int count = is_even ? 1 : 8;
	vec4 look = vec4(0.0);
	float total = 1e-6;
	sway = 0.0;
	for (int at = 0; at < count; at++) {
		int cell = at & 3;
		int index = at < 4 ? cells.bases[cell] : cells.overlays[cell];
		float share = at < 4 ? 1.0 - cells.blends[cell] : cells.blends[cell];
		vec2 growth = cover_growth(index);
		share *= (is_even ? 1.0 : cells.weights[cell]) * growth.x;
		look += share * cover_look(index);
		sway += share * growth.y;
		total += share;
	}
	sway /= total;
	return look / total;
}

// Gusts roll across the field, and each blade flutters in them.
vec2 wind_lean(vec2 spot, float random) {
	float gust = sharp_noise_at((spot - WIND * seconds * 2.2) / 7.0).z;
	return WIND * (0.16 + 0.6 * gust + 0.09 * sin(seconds * 3.1 + dot(spot, WIND) * 1.7 + random * 2.5));
}

void vertex() {
	// The mesh holds each corner's place across its blade and along it, and the blade's number.
	float across = VERTEX.x;
	float along = VERTEX.y;
	int number = INSTANCE_ID * BLADES_EACH + int(VERTEX.z);
	vec4 chance = hash_of(ivec2(number, 1));
	// However many of the first blades are taken, they cover the patch evenly.
	vec2 even = vec2(uint(number) * uvec2(3242174889u, 2447445414u)) / 4294967296.0;
	vec2 within = fract(even + chance.xy * 0.03) * PATCH_METRES;
	vec2 spot = round((map_from_world * MODEL_MATRIX[3]).xz / PATCH_METRES) * PATCH_METRES + within;
	vec2 point = point_of(spot);
	vec3 root = vec3(spot.x, ground_height(spot), spot.y);
	Cells cells = cells_around(point + seam_bend(point));
	float sway;
	vec4 cover = mixed_cover(cells, sway);

	// A blade that its distance and its cover do not keep shrinks away.
	float from_eye = distance(root, eye);
	float kept = pow(FULL_METRES / max(from_eye, FULL_METRES), 1.25);
	float needed = 2.0 * (float(number) + 0.5) / MOST_BLADES / kept;
	float size = 1.0 - smoothstep(0.8, 1.0, needed / max(dot(cells.weights, cells.covers), 1e-4));
	size *= kept_size(from_eye, reach) * smoothstep(-0.05, 0.1, root.y - sea_level);
	size *= smoothstep(0.35, 0.95, dot(cells.weights, step(0.005, cells.covers)));
	if (point != clamp(point, vec2(0.0), ground_cells) || is_hole(point)) {
		size = 0.0;
	}
	vec4 clump = sharp_noise_at(spot / 1.3);
	float height = cover.a * size * mix(0.45, 1.0, clamp(0.25 + 0.55 * chance.z + clump.x, 0.0, 1.0));
	float width = (0.012 + 0.045 * cover.a) * size * min(inversesqrt(kept), 3.0);
	vec2 lean = (chance.yx - 0.5) * 1.1 + clump.zw * 0.7 + wind_lean(spot, chance.w) * sway;
	vec3 away = root - feet;
	float trodden = 1.0 - smoothstep(0.35, 0.9, length(away));
	lean = mix(lean, away.xz / (length(away.xz) + 1e-4) * 5.0, trodden * trodden);

	// Turned partly to the eye, so that none is seen edge on.
	vec2 to_eye = normalize(eye.xz - spot + 1e-4);
	vec2 side = normalize(vec2(to_eye.y, -to_eye.x) + (chance.zw - 0.5) * 1.6) * across * width;
	vec3 stem = normalize(vec3(lean * along, 1.0).xzy) * height * along;
	VERTEX = vec3(within.x + side.x, root.y - 0.02, within.y + side.y) + stem;
	NORMAL = vec3(0.0, 1.0, 0.0);

	// Lit as the ground is, so that the field has no edge where the blades end.
	vec2 rise = vec2(ground_height(spot + vec2(0.5, 0.0)), ground_height(spot + vec2(0.0, 0.5))) - root.y;
	blade_facing = normalize(vec3(-rise.x, 0.5, -rise.y)) + 0.25 * along * vec3(lean.x, 0.0, lean.y) / (1.0 + length(lean));
	blade_colour = cover.rgb * (1.0 + 0.3 * (chance.w - 0.5) + clump.y * vec3(0.45, 0.22, 0.0)) * macro_tint(spot);
	blade_colour *= mix(vec3(0.55, 0.62, 0.6), vec3(1.5, 1.36, 1.2), along);
}

void fragment() {
	ALBEDO = for_renderer(blade_colour);
	NORMAL = in_view(blade_facing, VIEW_MATRIX);
	SPECULAR = 0.0;
}
