// Freshly painted cells jump and settle.

// Repeats every 256 cells. Red is when a cell's pop starts; green is which repeat it is in, times 256,
// plus its cover before the stroke in hundredths.
uniform highp sampler2D paintPops;
uniform bool popping;
uniform float wallTime;

const float LONG_AGO = 1000.0;

// The seconds since a cell's pop began, below 0 while it waits, and its old cover.
vec2 popOf(ivec2 cell) {
  vec2 texel = texelFetch(paintPops, cell & 255, 0).rg;
  int mark = int(texel.g);
  if (mark >> 8 != (cell.y >> 8) * 256 + (cell.x >> 8)) return vec2(LONG_AGO, 0.0);
  return vec2(wallTime - texel.r, float(mark & 255) / 100.0);
}

float cellLift(ivec2 cell) {
  float t = popOf(max(cell, 0)).x / 0.28;
  return t > 0.0 && t < 1.0 ? 0.8 * exp(-5.0 * t) * sin(3.0 * PI * t) : 0.0;
}

// In metres. At a corner, the mean of the four cells round it.
float popLift(vec2 point) {
  if (!popping) return 0.0;
  ivec2 cell = ivec2(floor(point - 0.5));
  vec4 lifts = vec4(cellLift(cell), cellLift(cell + ivec2(1, 0)), cellLift(cell + ivec2(0, 1)), cellLift(cell + 1));
  return dot(lifts, bilinear(fract(point - 0.5)));
}
