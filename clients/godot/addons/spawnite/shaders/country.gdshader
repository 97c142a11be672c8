// Woods and fields past the map's edge, a little dimmed so that the edge can still be told.
shader_type spatial;
render_mode diffuse_lambert, specular_disabled;

#include "map.gdshaderinc"
#include "colour.gdshaderinc"
#include "noise.gdshaderinc"

varying vec2 spot;
varying vec3 facing;

void vertex() {
	spot = VERTEX.xz;
	facing = NORMAL;
}

void fragment() {
	vec2 turned = ASKEW * spot;
	float patches = noise_at(turned / 310.0).x + 0.5 * noise_at(spot / 83.0).y;
	float green = clamp(6.0 * (COLOR.g - COLOR.r) / (COLOR.g + 0.01), 0.0, 1.0);
	// A wood thins out into single trees. From afar they average to its shade.
	float crowns = noise_at(turned / 7.0).z + 0.6 * noise_at(spot / 11.0).w;
	float wooded = green * smoothstep(-0.2, 0.3, patches + 0.55 * crowns);
	vec3 wood = vec3(0.5, 0.68, 0.66) * (1.0 - 0.9 * noise_at(turned / 5.0).x);
	ALBEDO = for_renderer(0.9 * COLOR.rgb * mix(vec3(1.0 + 0.2 * patches), wood, wooded));
	SPECULAR = 0.0;

	// Spurs and gullies finer than the mesh, deepest where it is steep.
	vec2 tilt = noise_at(spot / 130.0).xz + 0.6 * noise_at(turned / 41.0).yw;
	NORMAL = in_view(facing + vec3(tilt.x, 0.0, tilt.y) * (0.45 + 2.0 * length(facing.xz)), VIEW_MATRIX);
}
