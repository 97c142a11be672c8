// The ground round the eye, as clipmap.gd lays it out: a window of each level, wrapped over 3 × 3 layers.

uniform highp sampler2DArray height_pages : filter_nearest;
uniform highp sampler2DArray cell_pages : filter_nearest;
// Of each level, the first point and the last that can be read.
uniform vec4 windows[12];
uniform int top_level;
uniform bool has_holes;

const int HOLE = 255;
// What stands for a sample that is not held, so that the next level is tried.
const int NO_CELL = 254;
const float NO_HEIGHT = -1e8;

// The four cells whose middles lie round a point: north-west, north-east, south-west, south-east.
struct Cells {
	vec4 weights;
	ivec4 bases;
	ivec4 overlays;
	vec4 blends;
	vec4 covers;
};

ivec3 texel_of(ivec2 index, int level) {
	ivec2 page = (index >> 8) % 3;
	return ivec3(index & ivec2(255), level * 9 + page.y * 3 + page.x);
}

vec4 bilinear(vec2 share) {
	return vec4(1.0 - share.x, share.x, 1.0 - share.x, share.x) * vec4(1.0 - share.yy, share.yy);
}

// The first level from `level` on whose window has a point.
int level_at(vec2 point, int level) {
	point = clamp(point, vec2(0.0), ground_cells);
	while (level < top_level && point != clamp(point, windows[level].xy, windows[level].zw)) {
		level++;
	}
	return level;
}

// Off the map, that of its nearest edge.
float height_from(int first_level, vec2 point) {
	point = clamp(point, vec2(0.0), ground_cells);
	for (int level = level_at(point, first_level); level <= top_level; level = level_at(point, level + 1)) {
		float stride = float(1 << level);
		ivec2 index = ivec2(min(point, ground_cells - 0.5)) >> level;
		vec2 start = vec2(index) * stride;
		vec4 corners = vec4(
			texelFetch(height_pages, texel_of(index, level), 0).r,
			texelFetch(height_pages, texel_of(index + ivec2(1, 0), level), 0).r,
			texelFetch(height_pages, texel_of(index + ivec2(0, 1), level), 0).r,
			texelFetch(height_pages, texel_of(index + ivec2(1, 1), level), 0).r);
		if (all(greaterThan(corners, vec4(NO_HEIGHT)))) {
			return dot(corners, bilinear((point - start) / min(vec2(stride), ground_cells - start)));
		}
	}
	return 0.0;
}

float ground_height(vec2 spot) {
	return height_from(0, point_of(spot));
}

ivec4 cell_of(ivec2 index, int level) {
	ivec2 last = (ivec2(ground_cells) - 1) >> level;
	return ivec4(texelFetch(cell_pages, texel_of(clamp(index, ivec2(0), last), level), 0) * 255.0 + 0.5);
}

Cells cells_around(vec2 point) {
	point = clamp(point, vec2(0.5), ground_cells - 0.5);
	for (int level = level_at(point, 0); level <= top_level; level = level_at(point, level + 1)) {
		vec2 at = (point - 0.5) / float(1 << level);
		ivec4 a = cell_of(ivec2(at), level);
		ivec4 b = cell_of(ivec2(at) + ivec2(1, 0), level);
		ivec4 c = cell_of(ivec2(at) + ivec2(0, 1), level);
		ivec4 d = cell_of(ivec2(at) + ivec2(1, 1), level);
		ivec4 covers = ivec4(a.w, b.w, c.w, d.w);
		if (!any(equal(covers, ivec4(NO_CELL)))) {
			return Cells(
				bilinear(fract(at)), ivec4(a.x, b.x, c.x, d.x), ivec4(a.y, b.y, c.y, d.y),
				vec4(ivec4(a.z, b.z, c.z, d.z)) / 100.0,
				vec4(covers) * vec4(notEqual(covers, ivec4(HOLE))) / 100.0);
		}
	}
	return Cells(vec4(0.25), ivec4(0), ivec4(0), vec4(0.0), vec4(0.0));
}

bool is_hole(vec2 point) {
	if (!has_holes) {
		return false;
	}
	for (int level = level_at(point, 0); level <= top_level; level = level_at(point, level + 1)) {
		int cover = cell_of(ivec2(point) >> level, level).w;
		if (cover != NO_CELL) {
			return cover == HOLE;
		}
	}
	return false;
}

// How far noise bends the grid at a point, in cells, so that no seam runs straight.
vec2 seam_bend(vec2 point) {
	return sharp_noise_at(point / 1.9).zw * 0.65;
}
