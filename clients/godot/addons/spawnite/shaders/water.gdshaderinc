// What all water shares: its waves, and its colour by depth.

struct Water {
	vec3 colour;
	float opacity;
	vec3 normal;
	float mirror; // how much of it can reflect: none under foam or at the water's edge
};

// Swell, chop and ripples, each drifting its own way.
vec3 wave_normal(vec2 spot, float depth) {
	// Two chops take turns over long distances, or the noise's repeat would show in rows.
	vec4 weather = sharp_noise_at(spot / 43.0);
	vec2 across = spot * ASKEW + 5.0 * weather.xy;
	vec2 aslant = mat2(vec2(0.96, -0.28), vec2(0.28, 0.96)) * spot + 5.0 * weather.zw;
	float turn = smoothstep(-0.3, 0.3, weather.z);
	vec2 tilt = 0.04 * noise_at((across - vec2(0.9 * seconds, 0.0)) / vec2(17.0, 37.0)).xy;
	tilt += 0.17 * sqrt(turn) * noise_at((across - vec2(0.6 * seconds, 0.0)) / vec2(2.3, 5.0)).zw;
	tilt += 0.17 * sqrt(max(1.0 - turn, 0.0)) * noise_at((aslant - vec2(0.7 * seconds, 0.0)) / vec2(3.1, 5.9)).xy;
	tilt += 0.16 * noise_at((spot + vec2(0.25, -0.3) * seconds) / vec2(0.7, 1.1)).yx;
	return normalize(vec3(tilt * mix(0.4, 1.0, smoothstep(0.0, 1.5, depth)), 1.0).xzy);
}

// Judged by how steeply the bed falls.
float metres_to_shore(vec2 spot, float ground, float depth) {
	vec2 rise = vec2(ground_height(spot + vec2(1.0, 0.0)), ground_height(spot + vec2(0.0, 1.0))) - ground;
	return depth / clamp(length(rise), 0.07, 1.0);
}

float opacity_at(vec3 at, float depth) {
	return 1.0 - exp(-depth * 0.36 * (1.0 + 0.6 / (abs(normalize(eye - at).y) + 0.25)));
}

Water water_of(vec3 tint, float opacity, float foam, float wet, vec3 normal) {
	float cover = mix(opacity, 1.0, foam);
	return Water(mix(tint * opacity, vec3(0.85), foam) / max(cover, 1e-4), cover, normal, wet * (1.0 - foam));
}

// How much of the bed round a spot is mud.
float marsh_at(vec2 spot) {
	Cells cells = cells_around(point_of(spot));
	float mud = 0.0;
	for (int corner = 0; corner < 4; corner++) {
		mud += cells.weights[corner] * mix(muddiness(cells.bases[corner]), muddiness(cells.overlays[corner]), cells.blends[corner]);
	}
	return smoothstep(0.0, 0.6, mud);
}

// Water over mud is still, and dark with peat. Any water hides its bed where it reflects the sky.
Water finished(Water water, vec3 at, float depth, float marsh) {
	water.colour = mix(water.colour, vec3(0.04, 0.09, 0.05), marsh);
	water.opacity = mix(water.opacity, max(water.opacity, 0.96 * opacity_at(at, depth * 22.0)), marsh);
	water.normal = normalize(water.normal * vec3(1.0 - 0.7 * marsh, 1.0, 1.0 - 0.7 * marsh));
	float grazing = pow(max(1.0 - abs(dot(water.normal, normalize(eye - at))), 0.0), 5.0);
	float reflected = water.mirror * mix(0.03, 0.75, grazing);
	// Godot dims a clear surface's reflections, so the sky is in its colour too. That is lit, and dark at night.
	vec3 sky = clear_sky(abs(reflect(normalize(at - eye), water.normal).y) + 0.04);
	vec3 colour = mix(water.colour * water.opacity, 0.45 * sky, reflected);
	water.opacity = mix(water.opacity, 1.0, reflected);
	water.colour = colour / max(water.opacity, 1e-4);
	return water;
}

// Waves under a pixel spread the sun's glitter.
float water_roughness(vec2 spot) {
	return mix(0.14, 0.34, smoothstep(0.02, 1.0, length(fwidth(spot))));
}
