// The sea: surf along its shore, and deep water past the map's edge.
shader_type spatial;
render_mode cull_disabled, diffuse_lambert;

#include "fields.gdshaderinc"
#include "water.gdshaderinc"

// Whether it reaches the map's edge. If not, it is only lakes.
uniform bool is_open_sea;

const vec3 SHALLOW = vec3(0.06, 0.62, 0.54);
const vec3 DEEP = vec3(0.004, 0.145, 0.35);

varying vec3 at;

// Metres outside the map, and below 0 inside it.
float past_edge(vec2 spot) {
	vec2 half_size = ground_cells * ground_cell / 2.0;
	vec2 past = abs(spot - ground_corner - half_size) - half_size;
	return length(max(past, 0.0)) + min(max(past.x, past.y), 0.0);
}

// A lace along the water's edge, and lines of surf that run in toward it.
float foam_at(vec2 spot, float from_shore, float swell) {
	vec4 broad = noise_at(spot / 9.0);
	float lace = noise_at(spot / 0.8 + 0.05 * seconds).z;
	float blur = fwidth(from_shore);
	float lap = 0.55 + 0.3 * sin(seconds * 0.9 + broad.x * 9.0);
	float edge = 1.0 - smoothstep(lap - 0.15, lap + 0.15 + blur, from_shore + lace * 0.9);
	float wave = fract(from_shore / 2.6 + seconds * 0.143 + broad.y * 1.4 + lace * 0.1);
	float surf = smoothstep(0.0, 0.03 + blur / 2.6, wave) * (1.0 - smoothstep(0.0, 0.3, wave + lace * 0.35));
	surf *= (1.0 - smoothstep(1.5, 5.5, from_shore)) * smoothstep(-0.2, 0.2, broad.z);
	return max(edge, 0.8 * surf * swell) * 0.9 / (1.0 + 0.5 * blur);
}

void vertex() {
	at = (map_from_world * MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
}

void fragment() {
	float past = past_edge(at.xz);
	float ground = ground_height(at.xz);
	float bed = max(sea_level - ground, 0.0);
	float from_shore = metres_to_shore(at.xz, ground, bed) + max(past, 0.0);

	// The bed ends at the map's edge, so the water deepens there to hide it.
	float near_edge = smoothstep(-0.12, 0.0, past / min(min(ground_cells.x, ground_cells.y) * ground_cell, 2000.0));
	float depth = bed * (1.0 + 3.0 * near_edge) + (past > 0.0 ? 1.2 + past * 0.3 : 0.0);
	float opacity = past > 0.0 ? 1.0 : max(opacity_at(at, depth), pow(near_edge, 4.0) * min(bed, 1.0));
	float wet = past > 0.0 ? 1.0 : smoothstep(0.0, 0.12, from_shore);
	float marsh = marsh_at(at.xz) * (1.0 - smoothstep(0.0, 8.0, past));
	float swell = is_open_sea ? 1.0 - marsh : 0.0;
	float foam = foam_at(at.xz, from_shore, swell) * wet * (1.0 - marsh);
	vec3 tint = mix(SHALLOW, DEEP, 1.0 - exp(-depth * 0.33));
	Water water = finished(water_of(tint, opacity, foam, wet, wave_normal(at.xz, depth * swell)), at, depth, marsh);

	ALBEDO = for_renderer(water.colour);
	ALPHA = (past > 0.0 && !is_open_sea) ? 0.0 : water.opacity;
	NORMAL = in_view(water.normal, VIEW_MATRIX);
	ROUGHNESS = water_roughness(at.xz);
	SPECULAR = 0.3 * water.mirror;
}
