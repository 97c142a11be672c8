// Weighs the materials of the four cells round a pixel, so that the taller texture shows at a seam.

struct Blend {
	vec3 colour;
	vec3 tilt;
	float height;
	float roughness;
	float openness;
	float wet;
	float natural; // 0 on the grid, which takes no variation
};

// Any material that still has a share, or -1.
int next_material(Cells cells, vec4 base_shares, vec4 overlay_shares) {
	ivec4 bases = (cells.bases + 1) * ivec4(greaterThan(base_shares, vec4(0.0)));
	ivec4 left = max(bases, (cells.overlays + 1) * ivec4(greaterThan(overlay_shares, vec4(0.0))));
	return max(max(left.x, left.y), max(left.z, left.w)) - 1;
}

float seam_weight(Material material, float share, float height, float metres_per_pixel) {
	// A plain colour has no heights to break its seam up, so it keeps a soft one.
	float sharpness = (material.layer < 0.0 && !material.is_grid) ? 5.0 : material.sharpness;
	// From afar every height averages to a half, and a sharp seam would erase the smaller share.
	sharpness = mix(sharpness, 3.0, smoothstep(0.04, 0.45, metres_per_pixel));
	return pow(max(share + height, 0.4), sharpness) * smoothstep(0.0, 0.12, share);
}

// Rock that is mixed with soil stands out in outcrops: the share from which it shows, and how crisply.
vec2 outcrop_at(Pixel pixel) {
	vec2 at = pixel.at.xz + pixel.at.y * vec2(0.6, -0.8);
	float relief = noise_at(at / 6.0).x + 0.7 * noise_at(at.yx / 2.3).y;
	return vec2(0.5 - 0.9 * relief, 16.0 * smoothstep(0.03, 0.15, pixel.metres));
}

Blend blend_at(Pixel pixel) {
	Cells cells = cells_around(point_of(pixel.at.xz) + pixel.bend);
	vec4 overlay_shares = cells.weights * cells.blends;
	vec4 base_shares = cells.weights - overlay_shares;
	Blend sum = Blend(vec3(0.0), vec3(0.0), 0.0, 0.0, 0.0, 0.0, 0.0);
	float total = 1e-30;
	vec2 outcrop = outcrop_at(pixel);
	int index = next_material(cells, base_shares, overlay_shares);
	while (index >= 0) {
		vec4 as_base = vec4(equal(cells.bases, ivec4(index)));
		vec4 as_overlay = vec4(equal(cells.overlays, ivec4(index)));
		float share = dot(base_shares, as_base) + dot(overlay_shares, as_overlay);
		base_shares *= 1.0 - as_base;
		overlay_shares *= 1.0 - as_overlay;

		Material material = material_of(index);
		Look look = look_of(material, pixel);
		float weight = seam_weight(material, share, look.height, pixel.metres);
		if (material.is_craggy) {
			weight *= exp2(outcrop.y * (share - outcrop.x));
		}
		sum.colour += weight * look.colour;
		sum.tilt += weight * look.tilt;
		sum.height += weight * look.height;
		// A smooth material, such as mud, shines most in its hollows.
		sum.roughness += weight * material.roughness * (material.roughness < 0.65 ? 0.5 + look.height : look.roughness);
		sum.openness += weight * look.openness;
		sum.wet += material.is_wet ? weight : 0.0;
		sum.natural += material.is_grid ? 0.0 : weight;
		total += weight;
		index = next_material(cells, base_shares, overlay_shares);
	}
	return Blend(
		sum.colour / total, sum.tilt / total, sum.height / total, sum.roughness / total,
		sum.openness / total, sum.wet / total, sum.natural / total);
}
