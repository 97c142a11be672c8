// Lays a patch on the map's heights, and shades it with the map's materials.
shader_type spatial;
render_mode diffuse_lambert;

#include "fields.gdshaderinc"
#include "sampling.gdshaderinc"
#include "blend.gdshaderinc"
#include "forest.gdshaderinc"
#include "wetness.gdshaderinc"

// These three are as patches.gd has them.
uniform vec3 patch_eye;
uniform float patch_reach;
uniform float wall_foot;
// A point near the eye, from which `near` is counted.
uniform vec2 origin_point;

varying vec3 near;
varying float hollow;
varying float wall_drop;

// Above 0 in a hollow and below it on a crest, within ±1.
float hollowness(vec2 point, float height, int level) {
	float reach = max(5.0, float(1 << level));
	float around = 0.0;
	for (int side = 0; side < 4; side++) {
		vec2 way = side < 2 ? vec2(reach, 0.0) : vec2(0.0, reach);
		around += height_from(level, point + ((side & 1) == 0 ? way : -way));
	}
	float bend = (around / 4.0 - height) / ground_cell * 5.0 / reach;
	return bend / (abs(bend) + 0.8);
}

// From the heights rather than the mesh, so that a coarse patch still shows fine relief.
vec3 ground_facing(vec2 point, float cells_across) {
	point = clamp(point, vec2(0.0), ground_cells);
	int level = level_at(point, 0);
	float reach = max(float(1 << level), cells_across);
	vec2 fall = vec2(0.0);
	for (int side = 0; side < 4; side++) {
		vec2 way = (side < 2 ? vec2(1.0, 0.0) : vec2(0.0, 1.0)) * ((side & 1) == 0 ? 1.0 : -1.0);
		fall -= way * height_from(level, point + way * reach);
	}
	fall /= (min(point + reach, ground_cells) - max(point - reach, 0.0)) * ground_cell;
	return normalize(vec3(fall.x, 1.0, fall.y));
}

Pixel pixel_at(vec3 from_origin) {
	vec2 origin_spot = ground_corner + origin_point * ground_cell;
	vec3 origin = vec3(origin_spot.x, 0.0, origin_spot.y);
	vec3 at = origin + from_origin;
	vec3 dx = dFdx(from_origin);
	vec3 dy = dFdy(from_origin);
	float metres = sqrt(length(cross(dx, dy)));
	vec2 point = origin_point + from_origin.xz / ground_cell;
	// It widens with distance as the levels do, so that their windows show no edge.
	float cells_across = max(0.5 * metres, distance(at.xz, eye.xz) / 250.0) / ground_cell;
	return Pixel(
		at, origin, from_origin, dx, dy, ground_facing(point, cells_across), metres,
		seam_bend(point) * (1.0 - smoothstep(0.3, 1.0, metres / ground_cell)),
		1.0 - smoothstep(20.0, 35.0, distance(at, eye)));
}

// Buttresses and gullies on steep ground, larger than any texture.
vec4 cragginess(Pixel pixel) {
	float side = smoothstep(-0.3, 0.3, abs(pixel.facing.x) - abs(pixel.facing.z));
	vec3 at = pixel.at * vec3(1.0, 0.45, 1.0) / 9.0;
	vec4 relief = mix(noise_at(at.xy), noise_at(at.zy), side);
	relief += mix(noise_at(at.xy / 5.7), noise_at(at.zy / 5.7), side).wzyx;
	return (0.8 * relief + 0.3 * clamp(relief * 10.0, -1.0, 1.0)) * (1.0 - smoothstep(0.68, 0.83, pixel.facing.y));
}

// Far woods, as a canopy on the ground.
void add_forest(Pixel pixel, inout Blend blend) {
	vec4 grain = noise_at(ASKEW * pixel.at.xz / 9.0) + noise_at(pixel.at.xz / 31.0).wzyx * 0.6;
	float share = tree_reach > 0.0 ? 1.0 - kept_size(distance(pixel.at, eye), tree_reach) : 0.0;
	if (share <= 0.0) {
		return;
	}
	int kind;
	vec4 crowns = crowns_at(point_of(pixel.at.xz), kind);
	// Seen from the side, each tree hides more of the ground.
	float slant = 1.0 / (abs(dot(normalize(eye - pixel.at), pixel.facing)) + 0.25);
	share *= 1.0 - exp(-crowns.a * slant * exp(2.5 * grain.x));
	blend.colour = mix(blend.colour, crowns.rgb / max(crowns.a, 1e-6) * (0.8 + 0.7 * grain.y), share);
	blend.tilt = mix(blend.tilt, vec3(grain.z, 0.0, grain.w), share);
	blend.roughness = mix(blend.roughness, 1.0, share);
}

// The cut earth under the map's edge: dark soil over beds of rock.
vec3 wall_colour(vec3 at, float drop) {
	vec2 along = vec2(at.x + at.z, at.y);
	float bed = sharp_noise_at(vec2(along.x / 37.0, along.y / 1.3 + 4.0 * sharp_noise_at(along / 40.0).x)).x;
	vec3 rock = mix(vec3(0.12, 0.09, 0.07), vec3(0.25, 0.21, 0.17), clamp(0.5 + 0.9 * bed, 0.0, 1.0));
	return mix(vec3(0.11, 0.07, 0.04), rock, smoothstep(0.5, 0.9, drop));
}

void vertex() {
	mat4 placed = map_from_world * MODEL_MATRIX;
	float stride = round(length(placed[0].xyz) / ground_cell);
	vec2 corner = round(point_of(placed[3].xz));
	// Every other vertex slides onto its neighbour as the patch nears the end of its reach.
	float reached = length(vec3(corner + VERTEX.xz * stride - patch_eye.xz, patch_eye.y)) / (patch_reach * stride);
	vec2 slid = VERTEX.xz - mod(VERTEX.xz, 2.0) * clamp((reached - 0.78) / 0.18, 0.0, 1.0);
	vec2 within = min(slid * stride, ground_cells - corner);
	vec2 point = corner + within;
	float height = height_from(0, point);
	hollow = IN_SHADOW_PASS ? 0.0 : hollowness(point, height, level_at(point, 0));

	// A patch has a hem, which hangs down where it lies on the map's edge.
	bool is_on_edge = any(equal(point, vec2(0.0))) || any(equal(point, ground_cells));
	wall_drop = (VERTEX.y < 0.0 && is_on_edge) ? height - wall_foot : 0.0;
	height -= wall_drop;
	vec2 from_origin = (corner - origin_point + within) * ground_cell;
	near = vec3(from_origin.x, height, from_origin.y);
	VERTEX = vec3(within.x / stride, height, within.y / stride);
}

void fragment() {
	Pixel pixel = pixel_at(near);
	Blend blend = blend_at(pixel);
	vec4 crags = cragginess(pixel) * blend.natural;
	blend.tilt += 0.4 * crags.xyz;
	blend.colour *= mix(vec3(1.0), macro_tint(pixel.at.xz), blend.natural) * (1.0 + 0.14 * crags.y);
	add_forest(pixel, blend);
	vec3 colour = blend.colour * (1.0 + 0.9 * caustics(pixel)) * (1.0 - 0.25 * tide_damp(pixel));
	// Wetting deepens a colour as well as darkening it.
	colour *= mix(vec3(1.0), 0.55 + 0.15 * colour / (largest(colour) + 1e-4), blend.wet);

	// Water lies in the texture's hollows, and levels them.
	float raised = blend.height + 0.7 * noise_at(pixel.at.xz / 2.7).x;
	float puddle = blend.wet * mix(0.9, 0.35, smoothstep(0.25, 0.6, raised));
	vec3 tilt = blend.tilt * (1.0 - 0.85 * puddle);
	if (puddle * pixel.lively > 0.0) {
		tilt.xz += rain_tilt(pixel.at.xz) * puddle * pixel.lively;
	}
	if (wall_drop > 0.01) {
		colour = wall_colour(pixel.at, wall_drop);
		tilt = vec3(0.0);
	} else if (is_hole(origin_point + near.xz / ground_cell)) {
		discard;
	}
	ALBEDO = for_renderer(colour);
	NORMAL = in_view(pixel.facing + tilt - pixel.facing * dot(tilt, pixel.facing), VIEW_MATRIX);
	// Under the sea it is the water that shines.
	ROUGHNESS = max(mix(blend.roughness, 0.12, puddle), smoothstep(0.0, 0.05, sea_level - pixel.at.y));
	SPECULAR = 0.4 * (1.0 - smoothstep(0.4, 0.85, ROUGHNESS));
	AO = min(blend.openness * (1.0 - 0.55 * hollow), 1.0);
}
