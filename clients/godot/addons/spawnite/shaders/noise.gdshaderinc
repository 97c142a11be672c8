uniform sampler2D noise_map : filter_linear_mipmap, repeat_enable;

// Noise is read at two angles, so that its repeats never line up.
const mat2 ASKEW = mat2(vec2(0.8, 0.6), vec2(-0.6, 0.8));

// Four noises, each mostly within ±0.5, whose largest features are a unit across.
vec4 noise_at(vec2 at) {
	return texture(noise_map, at / 8.0) * 2.0 - 1.0;
}

// The same unfiltered, for a vertex or a loop.
vec4 sharp_noise_at(vec2 at) {
	return textureLod(noise_map, at / 8.0, 0.0) * 2.0 - 1.0;
}

// Four unrelated numbers from 0 to 1 for each pair of integers.
vec4 hash_of(ivec2 key) {
	uint bits = (uint(key.x) * 2654435761u) ^ (uint(key.y) * 2246822507u);
	bits = (bits ^ (bits >> 15u)) * 739982445u;
	bits ^= bits >> 13u;
	return vec4((bits * uvec4(695872825u, 3266489909u, 668265263u, 374761393u)) >> 8u) / 16777216.0;
}

// Broad patches, lighter and warmer or darker and cooler, that the ground and its grass share.
vec3 macro_tint(vec2 spot) {
	vec4 broad = sharp_noise_at(spot / 47.0);
	vec4 fine = sharp_noise_at(ASKEW * spot / 9.0);
	float warmth = broad.y * 0.9 + fine.y * 0.45;
	return (1.0 + broad.x * 0.22 + fine.x * 0.2) * (1.0 + warmth * vec3(0.24, 0.06, -0.16));
}
