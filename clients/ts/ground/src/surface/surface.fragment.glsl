// Colours the ground by its materials' swatches.

varying vec3 vGround;
varying vec3 vFacing;
varying vec3 vRelief;

vec3 fromSrgb(float red, float green, float blue) {
  return pow(vec3(red, green, blue) / 255.0, vec3(2.2));
}

float latticeValue(vec2 corner) {
  uvec2 bits = uvec2(ivec2(corner) + 32768) * uvec2(1597334673u, 3812015801u);
  return float(((bits.x ^ bits.y) * 1597334673u) >> 8) / 16777216.0 - 0.5;
}

// From −0.5 to 0.5, fading to 0 where its features are smaller than a pixel.
float mottle(float metres, float metresPerPixel) {
  vec2 at = mat2(0.8, 0.6, -0.6, 0.8) * vGround.xz / metres;
  vec2 corner = floor(at);
  vec2 share = smoothstep(0.0, 1.0, at - corner);
  float north = mix(latticeValue(corner), latticeValue(corner + vec2(1, 0)), share.x);
  float south = mix(latticeValue(corner + vec2(0, 1)), latticeValue(corner + 1.0), share.x);
  return mix(north, south, share.y) * (1.0 - smoothstep(0.2, 0.6, metresPerPixel / metres));
}

// From the heights rather than the mesh, so that a coarse patch still shows fine relief.
vec3 groundNormal(float metresPerPixel) {
  if (vFacing.y < 0.5) return vFacing;
  vec2 point = pointOf(vGround.xz);
  float cell = groundSize / groundCells;
  float stride = detail.samples.x == 0.0 ? overview.stride : mix(overview.stride, detail.stride, detailShare(point));
  vec2 reach = vec2(max(stride, 0.5 * metresPerPixel / cell), 0.0);
  vec2 fall = vec2(
    heightAtPoint(point - reach) - heightAtPoint(point + reach),
    heightAtPoint(point - reach.yx) - heightAtPoint(point + reach.yx));
  vec2 run = (min(point + reach.x, groundCells) - max(point - reach.x, 0.0)) * cell;
  return normalize(vec3(fall.x / run.x, 1.0, fall.y / run.y));
}

// Lights a gentle slope as if it were steeper, so that the first dab on flat ground shows.
vec3 emphasised(vec3 facing) {
  return normalize(vec3(facing.xz * (1.0 + 0.9 * pow(max(facing.y, 0.0), 8.0)), facing.y).xzy);
}

// 1 on a line at each whole value, a pixel wide. Lines fade out as they crowd together.
float linesAt(float value) {
  float perPixel = fwidth(value);
  float line = 1.0 - smoothstep(0.0, 1.2, abs(fract(value + 0.5) - 0.5) / max(perPixel, 1e-6));
  return line * (1.0 - smoothstep(0.05, 0.17, perPixel));
}

vec3 landColour(float metresPerPixel) {
  float broad = mottle(23.0, metresPerPixel);
  float fine = mottle(3.1, metresPerPixel) + 0.7 * mottle(0.9, metresPerPixel) + 0.5 * mottle(0.23, metresPerPixel);
  return swatchColour(pointOf(vGround.xz)) * (1.0 + broad * 0.16 + fine * 0.11);
}

// The cut earth under the map's edge.
vec3 wallColour() {
  vec3 soil = mix(fromSrgb(112.0, 88.0, 64.0), fromSrgb(150.0, 128.0, 102.0), smoothstep(0.0, 3.0, vRelief.z));
  return soil * (1.0 + 0.05 * sin(vGround.y * 3.0));
}

// Contours midway between whole metres, where flat ground seldom lies, and a grid every ten cells.
float surveyLines(float steepness) {
  float contours = linesAt(vGround.y - 0.5) * smoothstep(0.0001, 0.002, steepness);
  vec2 squares = vGround.xz * groundCells / groundSize / 10.0;
  return max(0.16 * contours, 0.09 * max(linesAt(squares.x), linesAt(squares.y)));
}

vec3 groundColour(vec3 facing, float metresPerPixel) {
  float steepness = 1.0 - facing.y;
  vec3 land = landColour(metresPerPixel) * (1.0 - surveyLines(steepness));
  return vFacing.y < 0.5 ? wallColour() : land * (1.0 - 0.3 * clamp(vRelief.y, -1.0, 1.0));
}
