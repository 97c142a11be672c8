// What water does to the ground: rain's rings, the damp above the tide line, and light on the sea bed.

// The tilt of the rings that drops leave. Each square of each of two lattices holds one at a time.
vec2 rain_tilt(vec2 spot) {
	vec2 tilt = vec2(0.0);
	for (int lattice = 0; lattice < 2; lattice++) {
		vec2 at = spot / 0.55 + float(lattice) * 31.37;
		ivec2 square = ivec2(floor(at));
		float drops = seconds * 0.9 + hash_of(square).x;
		vec2 from = fract(at) - 0.35 - 0.3 * hash_of(square + int(drops) * 7).yz;
		float age = fract(drops);
		float past = length(from) - 0.3 * age;
		tilt += from / (length(from) + 1e-4) * sin(past * 75.0) * (1.0 - smoothstep(0.0, 0.075, abs(past))) * (1.0 - age);
	}
	return tilt * 0.55;
}

float tide_damp(Pixel pixel) {
	return 1.0 - smoothstep(0.08, 0.3, pixel.at.y - sea_level);
}

// The bright net that waves focus onto a shallow bed.
float caustics(Pixel pixel) {
	float depth = max(sea_level - pixel.at.y, 0.0);
	float strength = smoothstep(0.0, 0.4, depth) * exp(-depth * 0.45) * (1.0 - smoothstep(0.05, 0.3, pixel.metres));
	if (strength <= 0.0) {
		return 0.0;
	}
	vec2 at = pixel.at.xz / 1.5;
	float crossing = sharp_noise_at(at + seconds * vec2(0.09, 0.05)).z + sharp_noise_at(at * 0.8 - seconds * 0.07).w;
	return strength * pow(max(1.0 - 2.5 * abs(crossing), 0.0), 5.0);
}
