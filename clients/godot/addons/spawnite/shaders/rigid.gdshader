// A built-in shape, a fence or a bridge, coloured by its vertices.
shader_type spatial;
render_mode diffuse_lambert;

#include "map.gdshaderinc"
#include "colour.gdshaderinc"

uniform float reach = 1e9;

void vertex() {
	VERTEX *= kept_size(distance((map_from_world * MODEL_MATRIX[3]).xyz, eye), reach);
}

void fragment() {
	ALBEDO = for_renderer(COLOR.rgb);
	ROUGHNESS = 0.9;
	SPECULAR = 0.1;
}
