// Reads one material's textures at a pixel, without stretching or showing a repeat.

// sRGB, with occlusion in its alpha.
uniform highp sampler2DArray colour_layers : filter_linear_mipmap_anisotropic, repeat_enable;
// The normal's x and y, the height and the roughness.
uniform highp sampler2DArray detail_layers : filter_linear_mipmap_anisotropic, repeat_enable;

// Where a pixel lies on the ground.
struct Pixel {
	vec3 at;
	// The same in two parts. Far from the map's middle, only `near` is as fine as a texel.
	vec3 origin;
	vec3 near;
	vec3 dx; // metres to the next pixel across
	vec3 dy;
	vec3 facing;
	float metres; // that it covers
	vec2 bend; // of the cell grid here
	float lively; // 1 near the eye, and 0 where animation has faded out
};

struct Look {
	vec3 colour;
	float height;
	vec3 tilt; // to add to the ground's normal
	float roughness;
	float openness; // to the sky
	float weight;
};

// A place in the image that is projected along an axis.
vec2 projected(vec3 at, int axis) {
	return vec2(axis == 0 ? at.z : at.x, axis == 1 ? at.z : -at.y);
}

vec3 unprojected(vec2 way, int axis) {
	return axis == 1 ? vec3(way.x, 0.0, way.y) : (axis == 0 ? vec3(0.0, -way.y, way.x) : vec3(way.x, -way.y, 0.0));
}

// One read for each cell, shared with the next over a quarter of a cell each side of their edge.
vec4 cell_reads(vec2 at, vec2 bend, out ivec2 first) {
	vec2 point = (at - ground_corner) / (ground_cell * ceil(1.0 / ground_cell)) + bend - 0.5;
	first = ivec2(floor(point));
	return bilinear(clamp(fract(point) * 2.0 - 0.5, 0.0, 1.0));
}

// One read for each corner of a triangle, in a lattice whose corners are the middles of hexagons.
vec4 hexagon_reads(vec2 repeats, out ivec2 first) {
	vec2 skewed = vec2(repeats.x - 0.57735 * repeats.y, 1.1547 * repeats.y) * 1.5;
	first = ivec2(floor(skewed));
	vec2 within = fract(skewed);
	float past = within.x + within.y - 1.0;
	return past < 0.0 ? vec4(-past, within, 0.0) : vec4(0.0, 1.0 - within.yx, past);
}

vec4 frame_colour(Material material, vec2 uv, vec2 dx, vec2 dy, float time) {
	if (material.frames > 1.0) {
		float frame = mod(floor(time / material.frame_time), material.frames);
		// Kept a texel or more inside the frame, so that its neighbours do not bleed in.
		float inset = min(max(abs(dx.y) + abs(dy.y), material.frames / 512.0), 0.5);
		uv.y = (frame + clamp(fract(uv.y), inset, 1.0 - inset)) / material.frames;
		dx.y /= material.frames;
		dy.y /= material.frames;
	}
	return textureGrad(colour_layers, vec3(uv, material.layer), dx, dy);
}

// Adds one projection's reads to `sum`. Where reads meet, the taller shows.
void read_projection(Material material, Pixel pixel, int axis, float share, float time, inout Look sum) {
	vec2 whole = projected(pixel.origin, axis) / material.tile;
	vec2 repeats = projected(pixel.near, axis) / material.tile - material.scroll * time;
	ivec2 first = ivec2(0);
	vec4 left = vec4(1.0, 0.0, 0.0, 0.0);
	if (material.has_hexagons) {
		left = hexagon_reads(whole + repeats, first);
	} else if (material.turns) {
		left = cell_reads(projected(pixel.at, axis), pixel.bend, first);
	}
	while (any(greaterThan(left, vec4(0.0)))) {
		int next = left.x > 0.0 ? 0 : (left.y > 0.0 ? 1 : (left.z > 0.0 ? 2 : 3));
		float weight = left[next] * share;
		left *= vec4(notEqual(ivec4(0, 1, 2, 3), ivec4(next)));

		vec4 chance = hash_of(first + ivec2(next & 1, next >> 1));
		vec2 heading = material.turns ? vec2(cos(chance.z * TAU), sin(chance.z * TAU)) : vec2(1.0, 0.0);
		mat2 turn = mat2(heading, vec2(-heading.y, heading.x));
		vec2 uv = turn * repeats + fract(turn * whole) + chance.xy;
		vec2 dx = turn * projected(pixel.dx, axis) / material.tile;
		vec2 dy = turn * projected(pixel.dy, axis) / material.tile;
		vec4 detail = textureGrad(detail_layers, vec3(uv, material.layer), dx, dy);
		vec4 colour = frame_colour(material, uv, dx, dy, time);

		weight *= pow(weight + detail.b + 0.1, 8.0);
		sum.colour += weight * colour.rgb;
		sum.openness += weight * colour.a;
		sum.roughness += weight * detail.a;
		sum.height += weight * detail.b;
		sum.tilt += weight * unprojected((detail.rg * 2.0 - 1.0) * turn, axis);
		sum.weight += weight;
	}
}

// The shares of the projections from the side, from above and from the front. Most pixels take one.
vec3 projection_shares(vec3 facing) {
	vec3 squareness = abs(facing) * vec3(1.0, 0.95, 1.0);
	vec3 shares = max(squareness - largest(squareness) + 0.16, 0.0);
	return shares / (shares.x + shares.y + shares.z);
}

// Drawn out downhill and leaning, as rock weathers and as no wall is laid.
Pixel leaning(Pixel pixel) {
	mat3 lean = mat3(vec3(1.0, 0.3, 0.0), vec3(0.0, 0.55, 0.0), vec3(0.0, -0.25, 1.0));
	pixel.origin = lean * pixel.origin;
	pixel.near = lean * pixel.near;
	pixel.dx = lean * pixel.dx;
	pixel.dy = lean * pixel.dy;
	return pixel;
}

Look textured_look(Material material, Pixel pixel) {
	Look sum = Look(vec3(0.0), 0.0, vec3(0.0), 0.0, 0.0, 1e-20);
	vec3 shares = projection_shares(pixel.facing);
	// An animation fades out by blending into the material at rest.
	float moving = (material.scroll != vec2(0.0) || material.frames > 1.0) ? pixel.lively : 0.0;
	// A rock face is also read from a much larger copy, whose crags hide the small one's repeats.
	float large = 0.0;
	if (material.is_craggy) {
		large = mix(0.4, 0.75, smoothstep(0.03, 0.2, pixel.metres));
		large *= (1.0 - smoothstep(0.8, 0.92, pixel.facing.y)) * (1.0 - moving);
		if (!material.turns) {
			pixel.near += 3.5 * sharp_noise_at((pixel.at.xz + pixel.at.y * vec2(0.7, -0.6)) / 70.0).xyz;
		}
	}
	vec3 passes = vec3(moving, 1.0 - moving - large, large);
	while (any(greaterThan(passes, vec3(0.0)))) {
		int pass = passes.x > 0.0 ? 0 : (passes.y > 0.0 ? 1 : 2);
		if (pass == 2) {
			material.tile *= 5.3;
			material.turns = false;
			material.has_hexagons = false;
			pixel = leaning(pixel);
		}
		vec3 left = shares * passes[pass];
		while (any(greaterThan(left, vec3(0.0)))) {
			int axis = left.y > 0.0 ? 1 : (left.x > 0.0 ? 0 : 2);
			read_projection(material, pixel, axis, left[axis], pass == 0 ? seconds : 0.0, sum);
			left *= vec3(notEqual(ivec3(0, 1, 2), ivec3(axis)));
		}
		passes *= vec3(notEqual(ivec3(0, 1, 2), ivec3(pass)));
	}
	return Look(
		from_srgb(sum.colour / sum.weight) * material.tint, sum.height / sum.weight,
		sum.tilt / sum.weight * material.bumps, sum.roughness / sum.weight, sum.openness / sum.weight, 1.0);
}

// How much of a pixel lies on lines at whole values of `at`.
float line_share(vec2 at, vec2 per_pixel, float width) {
	vec2 drawn = max(vec2(width), per_pixel);
	vec2 off = 2.0 * abs(fract(at + 0.5) - 0.5);
	vec2 on = 1.0 - smoothstep(drawn - 1.5 * per_pixel, drawn + 1.5 * per_pixel + 1e-6, off);
	on = mix(on * width / drawn, vec2(width), smoothstep(0.3, 0.7, per_pixel));
	return max(on.x, on.y);
}

Look look_of(Material material, Pixel pixel) {
	Look look = Look(material.swatch, 0.5, vec3(0.0), 1.0, 1.0, 1.0);
	if (material.layer >= 0.0) {
		look = textured_look(material, pixel);
	} else if (material.layer == FAILED) {
		vec2 square = floor(pixel.at.xz);
		look.colour = mix(look.colour, vec3(0.8, 0.1, 0.6), 0.6 * mod(square.x + square.y, 2.0));
	}
	if (material.is_grid) {
		vec2 per_pixel = (abs(pixel.dx.xz) + abs(pixel.dy.xz)) / material.tile;
		look.colour *= 1.0 - 0.55 * line_share(pixel.at.xz / material.tile, per_pixel, 0.04);
	}
	return look;
}
