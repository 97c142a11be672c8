// Where the map lies. A point is in cells from its north-west corner, and a spot is in metres.

uniform mat4 map_from_world;
uniform vec2 ground_corner;
uniform float ground_cell = 1.0;
uniform vec2 ground_cells;
uniform float sea_level;
// In the map's space, and the same while shadows are drawn.
uniform vec3 eye;
// It stands still in the editor, which would otherwise never stop redrawing.
uniform float seconds;

vec2 point_of(vec2 spot) {
	return (spot - ground_corner) / ground_cell;
}

float largest(vec3 values) {
	return max(values.x, max(values.y, values.z));
}

// 1 near the eye, easing to 0 over the last quarter of a reach.
float kept_size(float from_eye, float reach) {
	return 1.0 - smoothstep(0.75 * reach, reach, from_eye);
}

// A direction of the map's, as the camera has it.
vec3 in_view(vec3 way, mat4 view) {
	return normalize(mat3(view) * (way * mat3(map_from_world)));
}
