// A clear sky with the sun and a layer of fair-weather cloud.
shader_type sky;

#include "colour.gdshaderinc"
#include "noise.gdshaderinc"

float cloudiness(vec2 at) {
	return noise_at(at).x + 0.6 * noise_at(at * 0.31).y + 0.3 * noise_at(at * 3.7).z + 0.08 * noise_at(at * 11.0).w;
}

void sky() {
	float up = max(EYEDIR.y, 0.0);
	float near = max(dot(EYEDIR, LIGHT0_DIRECTION), 0.0);
	float glow = 0.16 * pow(near, 10.0) + 0.4 * pow(near, 200.0) + 2.0 * smoothstep(0.9996, 0.9998, near);
	vec3 colour = clear_sky(up) + vec3(1.0, 0.88, 0.66) * glow * smoothstep(0.0, 0.1, up);

	vec2 at = EYEDIR.xz / (up + 0.16) * 0.8;
	float thickness = cloudiness(at);
	float shade = 0.05 + thickness + 3.0 * (cloudiness(at * 1.025 + LIGHT0_DIRECTION.xz * 0.06) - thickness);
	vec3 cloud = mix(vec3(1.0, 0.98, 0.95), vec3(0.66, 0.74, 0.87), clamp(shade, 0.0, 1.0));
	colour = mix(colour, cloud, 0.95 * smoothstep(0.1, 0.3, thickness) * smoothstep(0.0, 0.14, up));
	// Well under the horizon it shows only through holes, where a pale blue would pass for ice.
	COLOR = for_renderer(mix(colour, vec3(0.012, 0.014, 0.02), smoothstep(0.27, 0.5, -EYEDIR.y)));
}
