// The control texture: what each cell shows.

uniform highp sampler2DArray cellLayers;
uniform Sheet cellSheets[MOST_SHEETS];
uniform int cellSheetCount;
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

// The finest sheet at a point. Materials cannot be averaged, so a window ends raggedly instead.
int cellLayerAt(vec2 point) {
  #ifndef ONE_SHEET
    for (int layer = cellSheetCount - 1; layer > 0; layer--) {
      float share = windowShare(cellSheets[layer], point);
      if (share == 1.0) return layer;
      if (share > 0.0 && share > 0.5 + sharpNoiseAt(point / cellSheets[layer].stride / 9.0).x) return layer;
    }
  #endif
  return 0;
}

// The four bytes of the cell that holds a point.
ivec4 cellAt(int layer, vec2 point) {
  point = clamp(point, vec2(0.5), groundCells - 0.5);
  if (fillMaterial >= 0 && point == clamp(point, fillRect.xy, fillRect.zw)) {
    return ivec4(fillMaterial, fillMaterial, 0, int(coverOf(fillMaterial).density * 100.0));
  }
  Sheet sheet = cellSheets[layer];
  vec2 place = clamp(point / sheet.stride - sheet.rect.xy, vec2(0.0), sheet.rect.zw - 1.0);
  vec4 texel = texelFetch(cellLayers, ivec3(place, layer), 0);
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
  int layer = cellLayerAt(point);
  float stride = cellSheets[layer].stride;
  #ifndef ONE_SHEET
    if (stride > 1.0) point += seamBend(point / stride) * stride;
  #endif
  vec2 at = (point - 0.5) / stride;
  vec2 first = floor(at) * stride + 0.5;
  ivec4 a = cellAt(layer, first);
  ivec4 b = cellAt(layer, first + vec2(stride, 0.0));
  ivec4 c = cellAt(layer, first + vec2(0.0, stride));
  ivec4 d = cellAt(layer, first + stride);
  ivec4 covers = ivec4(a.w, b.w, c.w, d.w);
  return Cells(
    bilinear(fract(at)), ivec4(a.x, b.x, c.x, d.x), ivec4(a.y, b.y, c.y, d.y),
    vec4(a.z, b.z, c.z, d.z) / 100.0, vec4(covers) * vec4(notEqual(covers, ivec4(HOLE))) / 100.0);
}

bool isHole(vec2 point) {
  return cellAt(cellLayerAt(point), point).w == HOLE;
}
