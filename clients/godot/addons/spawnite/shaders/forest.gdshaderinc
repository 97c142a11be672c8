// How thickly trees stand, where they are too far off to be sent one by one.

uniform highp sampler2DArray forest_pages : filter_nearest;
// Each kind's colour and the square metres that one of it hides, and under that its width and height.
uniform highp sampler2D kind_table : filter_nearest;
// Where trees have shrunk away. 0 on a map that is small enough to draw them all.
uniform float tree_reach;

const int FIRST_FOREST_LEVEL = 2;

// The canopy's colour, weighted by its area over each square metre, and that area. `common_kind` is a kind that is there.
vec4 crowns_at(vec2 point, out int common_kind) {
	common_kind = 0;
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
			common_kind = bytes.r + bytes.g > 0.0 ? int(bytes.b) : common_kind;
			missing += bytes.a;
		}
		if (missing == 0.0) {
			return sum;
		}
	}
	return vec4(0.0);
}
