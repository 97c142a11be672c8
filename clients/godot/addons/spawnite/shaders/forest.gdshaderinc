// Woods too far off to draw tree by tree, as a canopy on the ground.

uniform highp sampler2DArray forest_pages : filter_nearest;
// Each kind's colour, and the square metres that one of it hides.
uniform highp sampler2D kind_table : filter_nearest;
// Where trees have shrunk away. 0 on a map that is small enough to draw them all.
uniform float tree_reach;

const int FIRST_FOREST_LEVEL = 2;

// The canopy's colour, weighted by its area over each square metre, and that area.
vec4 crowns_at(vec2 point) {
	for (int level = level_at(point, FIRST_FOREST_LEVEL); level <= top_level; level = level_at(point, level + 1)) {
		vec2 at = max(point / float(1 << level) - 0.5, 0.0);
		ivec2 last = (ivec2(ground_cells) - 1) >> level;
		vec4 weights = bilinear(fract(at));
		vec4 sum = vec4(0.0);
		float missing = 0.0;
		for (int corner = 0; corner < 4; corner++) {
			ivec2 index = min(ivec2(at) + ivec2(corner & 1, corner >> 1), last);
			vec4 bytes = round(texelFetch(forest_pages, texel_of(index, level), 0) * 255.0);
			vec4 kind = texelFetch(kind_table, ivec2(int(bytes.b), 0), 0);
			sum += vec4(kind.rgb, 1.0) * kind.a * weights[corner] * (bytes.r + 256.0 * bytes.g) / 10000.0;
			missing += bytes.a;
		}
		if (missing == 0.0) {
			return sum;
		}
	}
	return vec4(0.0);
}

void add_forest(Pixel pixel, inout Blend blend) {
	vec4 grain = noise_at(ASKEW * pixel.at.xz / 9.0) + noise_at(pixel.at.xz / 31.0).wzyx * 0.6;
	float share = tree_reach > 0.0 ? 1.0 - kept_size(distance(pixel.at, eye), tree_reach) : 0.0;
	if (share <= 0.0) {
		return;
	}
	vec4 crowns = crowns_at(point_of(pixel.at.xz));
	// Seen from the side, each tree hides more of the ground.
	float slant = 1.0 / (abs(dot(normalize(eye - pixel.at), pixel.facing)) + 0.25);
	share *= 1.0 - exp(-crowns.a * slant * exp(2.5 * grain.x));
	blend.colour = mix(blend.colour, crowns.rgb / max(crowns.a, 1e-6) * (0.8 + 0.7 * grain.y), share);
	blend.tilt = mix(blend.tilt, vec3(grain.z, 0.0, grain.w), share);
	blend.roughness = mix(blend.roughness, 1.0, share);
}
