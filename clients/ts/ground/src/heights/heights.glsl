// The ground's height, for any shader. A point is in cells from the map's north-west corner.

struct Sheet {
  vec2 corner;   // its first sample, in samples of its level
  vec2 samples;  // along each side; 0 where there is no such sheet
  float stride;  // cells from one sample to the next
};

uniform highp sampler2D overviewHeights;
uniform highp sampler2D detailHeights;
uniform Sheet overview;
uniform Sheet detail;
uniform vec2 groundCorner;  // the north-west one, in metres
uniform float groundCell;   // metres between points
uniform vec2 groundCells;   // columns and rows
uniform float seaLevel;

// Filtered by hand, since not every GPU filters 32-bit floats.
float sheetHeight(highp sampler2D heights, Sheet sheet, vec2 point) {
  vec2 index = clamp(floor(point / sheet.stride), sheet.corner, sheet.corner + sheet.samples - 2.0);
  vec2 start = index * sheet.stride;
  vec2 share = (point - start) / min(vec2(sheet.stride), groundCells - start);
  ivec2 texel = ivec2(index - sheet.corner);
  float northWest = texelFetch(heights, texel, 0).r;
  float northEast = texelFetch(heights, texel + ivec2(1, 0), 0).r;
  float southWest = texelFetch(heights, texel + ivec2(0, 1), 0).r;
  float southEast = texelFetch(heights, texel + ivec2(1, 1), 0).r;
  return mix(mix(northWest, northEast, share.x), mix(southWest, southEast, share.x), share.y);
}

// 1 inside the detail sheet, easing to 0 at its edges so that no step shows there.
float detailShare(vec2 point) {
  vec2 first = detail.corner * detail.stride;
  vec2 last = (detail.corner + detail.samples - 1.0) * detail.stride;
  vec2 atMapStart = step(first, vec2(0.0));
  vec2 atMapEnd = step(groundCells, last);
  vec2 inset = min(point - first + atMapStart * 1e5, last - point + atMapEnd * 1e5);
  return clamp(min(inset.x, inset.y) / (16.0 * overview.stride), 0.0, 1.0);
}

float heightAtPoint(vec2 point) {
  point = clamp(point, vec2(0.0), groundCells);
  float height = sheetHeight(overviewHeights, overview, point);
  if (detail.samples.x == 0.0) return height;
  return mix(height, sheetHeight(detailHeights, detail, point), detailShare(point));
}

vec2 pointOf(vec2 spot) {
  return (spot - groundCorner) / groundCell;
}

vec2 spotOf(vec2 point) {
  return groundCorner + point * groundCell;
}

// In metres, at [x, z] in metres. Off the map, the height of its nearest edge.
float groundHeight(vec2 spot) {
  return heightAtPoint(pointOf(spot));
}
