// Far trees as flat shapes that face the eye: one at most in each square of a lattice that is fixed to the map.
shader_type spatial;
render_mode cull_disabled, diffuse_lambert, specular_disabled, shadows_disabled;

#include "fields.gdshaderinc"
#include "forest.gdshaderinc"

// Metres along a side of a square, and from the eye to where this ring's trees have grown in and shrunk away.
uniform float spacing;
uniform vec2 ring;

const vec3 LEAF = vec3(0.14, 0.36, 0.04);

varying vec3 tree_colour;
varying vec3 tree_facing;

void vertex() {
	// The mesh holds each corner's square, and in UV its place across the tree and up it.
	vec2 corner = round((map_from_world * MODEL_MATRIX[3]).xz / spacing);
	vec4 chance = hash_of(ivec2(corner + VERTEX.xz));
	vec2 within = (VERTEX.xz + chance.xy) * spacing;
	vec2 spot = corner * spacing + within;
	vec2 point = point_of(spot);
	vec3 root = vec3(spot.x, ground_height(spot), spot.y);
	int kind;
	vec4 crowns = crowns_at(point, kind);
	float trees = crowns.a / max(texelFetch(kind_table, ivec2(kind, 0), 0).a, 0.01) * spacing * spacing;
	vec2 size = texelFetch(kind_table, ivec2(kind, 1), 0).xy;
	// A slender tree is widest near its foot, and a broad one higher up.
	float waist = mix(0.2, 0.68, smoothstep(0.6, 0.85, size.x / max(size.y, 0.01)));
	size *= vec2(1.15, 1.0) * (0.75 + 0.5 * chance.w) * pow(vec2(clamp(trees, 1.0, 9.0)), vec2(0.5, 0.25));
	float from_eye = distance(root, eye);
	size *= (1.0 - kept_size(from_eye, ring.x)) * kept_size(from_eye, ring.y);
	if (chance.z >= trees || point != clamp(point, vec2(0.0), ground_cells)) {
		size = vec2(0.0);
	}

	vec3 to_eye = normalize(eye - root);
	vec3 side = normalize(vec3(to_eye.z, 0.0, -to_eye.x) + 1e-5);
	float up = UV.x == 0.0 ? UV.y : waist;
	VERTEX = vec3(within.x, root.y, within.y) + side * UV.x * size.x + cross(to_eye, side) * up * size.y;
	tree_facing = to_eye * 0.6 + side * UV.x * 1.6 + vec3(0.0, 0.3 + up, 0.0);
	vec4 tint = hash_of(ivec2(chance.xy * 4096.0));
	// Only the commonest kind is known, so some trees lean toward a plain leaf green for the others.
	tree_colour = mix(crowns.rgb / max(crowns.a, 1e-6), LEAF, 0.7 * tint.y * tint.y) * mix(0.65, 1.25, up) * (0.8 + 0.5 * tint.x);
}

void fragment() {
	ALBEDO = for_renderer(tree_colour);
	NORMAL = in_view(tree_facing, VIEW_MATRIX);
	SPECULAR = 0.0;
}
