// The control texture: what each cell shows.

uniform sampler2D overviewCells;
uniform sampler2D detailCells;
uniform Sheet cellOverview;
uniform Sheet cellDetail;
uniform vec4 fillRect;    // a fill being previewed: its first point and its last
uniform int fillMaterial; // or −1

const int HOLE = 255;

// The four cells whose middles lie round a point: north-west, north-east, south-west, south-east.
struct Cells {
  vec4 weights;
  ivec4 bases;
  ivec4 overlays;
  vec4 blends;
  vec4 covers;
};

bool inDetailCells(vec2 point) {
  vec2 at = point / cellDetail.stride - cellDetail.corner;
  return all(greaterThanEqual(at, vec2(0.0))) && all(lessThan(at, cellDetail.samples));
}

// The four bytes of the cell that holds a point.
ivec4 cellAt(vec2 point) {
  point = clamp(point, vec2(0.5), groundCells - 0.5);
  if (fillMaterial >= 0 && point == clamp(point, fillRect.xy, fillRect.zw)) {
    return ivec4(fillMaterial, fillMaterial, 0, int(coverOf(fillMaterial).density * 100.0));
  }
  vec4 texel = inDetailCells(point)
    ? texelFetch(detailCells, ivec2(point / cellDetail.stride - cellDetail.corner), 0)
    : texelFetch(overviewCells, ivec2(point / cellOverview.stride - cellOverview.corner), 0);
  return ivec4(texel * 255.0 + 0.5);
}

vec4 bilinear(vec2 share) {
  return vec4(1.0 - share.x, share.x, 1.0 - share.x, share.x) * vec4(1.0 - share.yy, share.yy);
}

// How far noise bends the grid at a point, in cells, so that no seam runs straight.
vec2 seamBend(vec2 point) {
  return sharpNoiseAt(point / 1.9).zw * 0.65;
}

Cells cellsAround(vec2 point) {
  float stride = inDetailCells(point) ? cellDetail.stride : cellOverview.stride;
  vec2 at = (point - 0.5) / stride;
  vec2 first = floor(at) * stride + 0.5;
  ivec4 a = cellAt(first);
  ivec4 b = cellAt(first + vec2(stride, 0.0));
  ivec4 c = cellAt(first + vec2(0.0, stride));
  ivec4 d = cellAt(first + stride);
  ivec4 covers = ivec4(a.w, b.w, c.w, d.w);
  return Cells(
    bilinear(fract(at)), ivec4(a.x, b.x, c.x, d.x), ivec4(a.y, b.y, c.y, d.y),
    vec4(a.z, b.z, c.z, d.z) / 100.0, vec4(covers) * vec4(notEqual(covers, ivec4(HOLE))) / 100.0);
}

bool isHole(vec2 point) {
  return cellAt(point).w == HOLE;
}
