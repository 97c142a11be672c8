// Reads one material's textures at a pixel, without stretching or showing a repeat.

uniform highp sampler2DArray colourLayers;
uniform highp sampler2DArray detailLayers;
uniform float ambientTime;

#ifdef LARGE_LAYERS
  uniform highp sampler2DArray largeColourLayers;
  uniform highp sampler2DArray largeDetailLayers;
#endif

// With occlusion in its alpha.
vec4 colourTexel(vec2 uv, float layer, vec2 dx, vec2 dy) {
  #ifdef LARGE_LAYERS
    if (layer >= FIRST_LARGE) return textureGrad(largeColourLayers, vec3(uv, layer - FIRST_LARGE), dx, dy);
  #endif
  return textureGrad(colourLayers, vec3(uv, layer), dx, dy);
}

// The normal's x and y, the height and the roughness.
vec4 detailTexel(vec2 uv, float layer, vec2 dx, vec2 dy) {
  #ifdef LARGE_LAYERS
    if (layer >= FIRST_LARGE) return textureGrad(largeDetailLayers, vec3(uv, layer - FIRST_LARGE), dx, dy);
  #endif
  return textureGrad(detailLayers, vec3(uv, layer), dx, dy);
}

// Where a pixel lies on the ground.
struct Pixel {
  vec3 at;
  vec3 origin;   // `at` again, as a large part and a small one that is exact far from the world's origin
  vec3 near;
  vec3 dx;       // metres to the next pixel across
  vec3 dy;       // and down
  vec3 facing;
  float metres;  // that it covers
  vec2 bend;     // of the cell grid here, in cells
  float lively;  // 1 near the eye, and 0 where animation has faded out
};

struct Look {
  vec3 colour;
  float height;
  vec3 tilt;  // to add to the ground's normal
  float roughness;  // to multiply the material's
  float openness;
};

// Up to four reads of a texture, each turned and shifted by the hash of its key.
struct Reads {
  vec4 weights;
  ivec4 columns;
  ivec4 rows;
};

// One read for each cell, shared with the next over a quarter of a cell each side of their edge.
Reads cellReads(vec2 at, vec2 bend) {
  // Cells under a metre turn together, or no feature of the texture would be left whole.
  vec2 point = (at - groundCorner) / (groundCell * ceil(1.0 / groundCell)) + bend - 0.5;
  ivec2 first = ivec2(floor(point));
  vec4 weights = bilinear(clamp(fract(point) * 2.0 - 0.5, 0.0, 1.0));
  return Reads(weights, first.x + ivec4(0, 1, 0, 1), first.y + ivec4(0, 0, 1, 1));
}

// One read for each corner of a triangle, in a lattice whose corners are the middles of hexagons.
Reads hexReads(vec2 repeats) {
  vec2 skewed = mat2(1.0, 0.0, -0.57735, 1.1547) * repeats * 1.5;
  ivec2 first = ivec2(floor(skewed));
  vec2 within = fract(skewed);
  float past = within.x + within.y - 1.0;
  vec4 weights = past < 0.0 ? vec4(-past, within, 0.0) : vec4(0.0, 1.0 - within.yx, past);
  return Reads(weights, first.x + ivec4(0, 1, 0, 1), first.y + ivec4(0, 0, 1, 1));
}

// The shares of the projections from the side, from above and from the front. Most pixels take one.
vec3 projectionShares(vec3 facing) {
  vec3 squareness = abs(facing) * vec3(1.0, 0.95, 1.0);
  vec3 shares = max(squareness - max3(squareness) + 0.16, 0.0);
  return shares / (shares.x + shares.y + shares.z);
}

// Its columns are where a projection's image runs right and down in the world.
mat2x3 projectionAxes(int axis) {
  return mat2x3(axis == 0 ? vec3(0, 0, 1) : vec3(1, 0, 0), axis == 1 ? vec3(0, 0, 1) : vec3(0, -1, 0));
}

vec4 frameColour(Material material, vec2 uv, vec2 dx, vec2 dy, float seconds) {
  if (material.frames > 1.0) {
    float frame = mod(floor(seconds / material.frameTime), material.frames);
    // Kept a texel or more inside the frame, so that its neighbours do not bleed in.
    float inset = min(max(abs(dx.y) + abs(dy.y), material.frames / 512.0), 0.5);
    uv.y = (frame + clamp(fract(uv.y), inset, 1.0 - inset)) / material.frames;
    dx.y /= material.frames;
    dy.y /= material.frames;
  }
  return colourTexel(uv, material.layer, dx, dy);
}

// Adds one projection's reads to `sum`. Where reads meet, the taller shows.
void readProjection(Material material, Pixel pixel, mat2x3 axes, float share, float seconds, inout Look sum, inout float total) {
  vec2 at = pixel.at * axes;
  vec2 repeats = at / material.tile - material.scroll * seconds;
  vec2 originRepeats = pixel.origin * axes / material.tile;
  vec2 nearRepeats = pixel.near * axes / material.tile - material.scroll * seconds;
  Reads reads = Reads(vec4(1, 0, 0, 0), ivec4(0), ivec4(0));
  bool turns = false;
  #ifdef VARIED
    turns = material.rotate;
    if (material.hexTiling) reads = hexReads(repeats);
    else if (turns) reads = cellReads(at, pixel.bend);
  #endif
  for (vec4 left = reads.weights; any(greaterThan(left, vec4(0.0)));) {
    int next = left.x > 0.0 ? 0 : left.y > 0.0 ? 1 : left.z > 0.0 ? 2 : 3;
    float weight = left[next] * share;
    left *= vec4(notEqual(ivec4(0, 1, 2, 3), ivec4(next)));

    vec4 chance = hashOf(ivec2(reads.columns[next], reads.rows[next]));
    vec2 heading = turns ? vec2(cos(chance.z * PI2), sin(chance.z * PI2)) : vec2(1, 0);
    mat2 turn = mat2(heading, -heading.y, heading.x);
    vec2 uv = fract(turn * originRepeats) + turn * nearRepeats + chance.xy;
    vec2 dx = turn * (pixel.dx * axes) / material.tile;
    vec2 dy = turn * (pixel.dy * axes) / material.tile;
    vec4 detail = detailTexel(uv, material.layer, dx, dy);
    vec4 colour = frameColour(material, uv, dx, dy, seconds);

    weight *= pow(weight + detail.b + 0.1, 8.0);
    sum.colour += weight * colour.rgb;
    sum.openness += weight * colour.a;
    sum.roughness += weight * detail.a;
    sum.height += weight * detail.b;
    sum.tilt += weight * (axes * ((detail.rg * 2.0 - 1.0) * turn));
    total += weight;
  }
}

// How much of a rock face is read from a much larger copy of its texture, whose crags hide the small one's repeats.
float largeShare(Material material, Pixel pixel) {
  #ifdef VARIED
    if (material.craggy) return mix(0.4, 0.75, smoothstep(0.03, 0.2, pixel.metres)) * (1.0 - smoothstep(0.8, 0.92, pixel.facing.y));
  #endif
  return 0.0;
}

Look texturedLook(Material material, Pixel pixel) {
  Look sum = Look(vec3(0.0), 0.0, vec3(0.0), 0.0, 0.0);
  float total = 1e-20;
  vec3 shares = projectionShares(pixel.facing);
  // An animation fades out by blending into the material at rest.
  float moving = material.scroll != vec2(0.0) || material.frames > 1.0 ? pixel.lively : 0.0;
  float large = largeShare(material, pixel) * (1.0 - moving);
  // Bent, so that no two repeats line up.
  #ifdef VARIED
    if (material.craggy && !material.rotate) {
      vec3 bend = 3.5 * sharpNoiseAt((pixel.at.xz + pixel.at.y * vec2(0.7, -0.6)) / 70.0).xyz;
      pixel.at += bend;
      pixel.near += bend;
    }
  #endif
  for (vec3 passes = vec3(moving, 1.0 - moving - large, large); any(greaterThan(passes, vec3(0.0)));) {
    int pass = passes.x > 0.0 ? 0 : passes.y > 0.0 ? 1 : 2;
    if (pass == 2) {
      material.tile *= 5.3;
      material.rotate = material.hexTiling = false;
      // Drawn out downhill and leaning, as rock weathers and as no wall is laid.
      const mat3 lean = mat3(1.0, 0.3, 0.0, 0.0, 0.55, 0.0, 0.0, -0.25, 1.0);
      pixel.at = lean * pixel.at;
      pixel.origin = lean * pixel.origin;
      pixel.near = lean * pixel.near;
      pixel.dx = lean * pixel.dx;
      pixel.dy = lean * pixel.dy;
    }
    for (vec3 left = shares * passes[pass]; any(greaterThan(left, vec3(0.0)));) {
      int axis = left.y > 0.0 ? 1 : left.x > 0.0 ? 0 : 2;
      readProjection(material, pixel, projectionAxes(axis), left[axis], pass == 0 ? ambientTime : 0.0, sum, total);
      left *= vec3(notEqual(ivec3(0, 1, 2), ivec3(axis)));
    }
    passes *= vec3(notEqual(ivec3(0, 1, 2), ivec3(pass)));
  }
  return Look(
    sum.colour / total * material.tint, sum.height / total, sum.tilt / total * material.bumps,
    sum.roughness / total, sum.openness / total);
}

// How much of a pixel lies on lines at whole values of `at`, each `width` wide and at least a faint pixel.
float lineShare(vec2 at, vec2 perPixel, float width) {
  vec2 drawn = max(vec2(width), perPixel);
  vec2 on = 1.0 - smoothstep(drawn - 1.5 * perPixel, drawn + 1.5 * perPixel + 1e-6, 2.0 * abs(fract(at + 0.5) - 0.5));
  on = mix(on * width / drawn, vec2(width), smoothstep(0.3, 0.7, perPixel));
  return max(on.x, on.y);
}

Look lookOf(Material material, Pixel pixel) {
  Look look = Look(material.swatch, 0.5, vec3(0.0), 1.0, 1.0);
  if (material.layer >= 0.0) look = texturedLook(material, pixel);
  if (material.layer == FAILED) {
    vec2 square = floor(pixel.at.xz);
    look.colour = mix(look.colour, vec3(0.8, 0.1, 0.6), 0.6 * mod(square.x + square.y, 2.0));
  }
  if (material.grid) {
    vec2 perPixel = (abs(pixel.dx.xz) + abs(pixel.dy.xz)) / material.tile;
    look.colour *= 1.0 - 0.55 * lineShare(fract(pixel.origin.xz / material.tile) + pixel.near.xz / material.tile, perPixel, 0.04);
  }
  return look;
}
