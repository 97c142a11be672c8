// A lake or a river: calmer than the sea, with no surf. A river's current carries its ripples and its foam.
shader_type spatial;
render_mode cull_disabled, diffuse_lambert;

#include "fields.gdshaderinc"
#include "water.gdshaderinc"

// As flow_map.gd paints it, and read at UV.
uniform sampler2D flow_map : filter_linear, repeat_disable;
uniform bool has_flow;

const vec3 SHALLOW = vec3(0.07, 0.48, 0.43);
const vec3 DEEP = vec3(0.003, 0.1, 0.22);
const float FASTEST = 8.0;
const float DRIFT_SECONDS = 1.8;

varying vec3 at;

// Fine noise, smeared along the heading into streaks.
vec4 streaks_at(vec2 spot, vec2 heading) {
	vec4 sum = vec4(0.0);
	for (int tap = 0; tap < 4; tap++) {
		sum += noise_at((spot + heading * 0.33 * float(tap)) / 0.75);
	}
	return sum / 2.4;
}

// Noise that drifts for ever would shear apart on a bend. So two copies take turns, each starting again unseen.
vec4 drifting_at(vec2 spot, vec2 heading, float speed) {
	vec2 ages = fract(seconds / DRIFT_SECONDS + noise_at(spot / 11.0).x + vec2(0.0, 0.5)) - 0.5;
	vec2 drift = heading * min(speed, 3.5) * DRIFT_SECONDS;
	vec2 shares = sqrt(1.0 - 2.0 * abs(ages));
	return shares.x * streaks_at(spot - drift * ages.x, heading) + shares.y * streaks_at(spot + 17.3 - drift * ages.y, heading);
}

void vertex() {
	at = (map_from_world * MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
}

void fragment() {
	vec2 spot = at.xz;
	vec2 slope = UV2;
	float ground = ground_height(spot);
	float depth = max(at.y - ground, 0.0);
	float from_shore = metres_to_shore(spot, ground, depth);
	float wet = smoothstep(0.0, 0.12, from_shore);

	vec4 flow = has_flow ? texture(flow_map, UV) : vec4(0.5, 0.5, 0.0, 0.0);
	vec2 heading = flow.xy * 2.0 - 1.0;
	float moving = smoothstep(0.02, 1.0, length(heading));
	float speed = flow.z * FASTEST;
	vec4 drifting = drifting_at(spot, heading, speed);
	float broken = mix(0.36, 0.0, smoothstep(0.0, 3.5, speed));
	float flecks = mix(0.35, 0.65, smoothstep(0.3, 3.0, speed)) * smoothstep(broken - 0.1, broken + 0.3, drifting.z);
	// Slow, deep water is smooth, as where a river passes through a lake.
	flecks *= 1.0 - smoothstep(1.0, 2.5, depth - 4.0 * speed);
	float churn = flow.w * smoothstep(-0.25, 0.25, drifting.w + 0.7 * flow.w - 0.35);

	// A baked river has no current. Its streaks run down the surface's own height.
	float rush = smoothstep(0.03, 0.3, length(slope));
	float streaks = noise_at(spot / 0.7 + vec2(0.0, 2.2 * at.y + 1.3 * seconds)).z;
	float rapids = 0.75 * rush * (1.0 - smoothstep(-0.25, 0.25, streaks + 0.3 - 0.3 * rush));

	float lace = 1.0 - smoothstep(0.05, 0.3, from_shore + 0.4 * noise_at(spot / 0.8 + 0.05 * seconds).z);
	float white = mix(rapids, max(flecks, 0.95 * churn), moving);
	float marsh = marsh_at(spot) * (1.0 - moving);
	float foam = max(white, 0.35 * lace) * (1.0 - marsh) * wet / (1.0 + 0.5 * fwidth(from_shore));
	vec3 ripples = normalize(vec3(drifting.xy * (0.13 + 0.04 * min(speed, 3.0)) - slope, 1.0).xzy);
	vec3 normal = normalize(mix(wave_normal(spot * 1.6, 0.0), ripples, moving));
	vec3 tint = mix(SHALLOW, DEEP, 1.0 - exp(-depth * 0.43));
	Water water = finished(water_of(tint, opacity_at(at, depth * 1.5), foam, wet, normal), at, depth, marsh);

	ALBEDO = for_renderer(water.colour);
	ALPHA = at.y > sea_level ? water.opacity : 0.0;
	NORMAL = in_view(water.normal, VIEW_MATRIX);
	ROUGHNESS = water_roughness(spot);
	SPECULAR = 0.3 * water.mirror;
}
