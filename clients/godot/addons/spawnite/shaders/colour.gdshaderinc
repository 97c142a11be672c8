// Colours are linear in all of these shaders.

vec3 from_srgb(vec3 colour) {
	return colour * (colour * (colour * 0.305306 + 0.682171) + 0.012523);
}

// At the sine of an angle over the horizon.
vec3 clear_sky(float up) {
	return mix(vec3(0.565, 0.76, 0.888), vec3(0.028, 0.254, 0.745), 1.0 - exp(-4.2 * up));
}

// The Compatibility renderer takes a shader's colours as sRGB.
vec3 for_renderer(vec3 colour) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	return max(1.055 * pow(max(colour, vec3(0.0)), vec3(1.0 / 2.4)) - 0.055, vec3(0.0));
#else
	return colour;
#endif
}
