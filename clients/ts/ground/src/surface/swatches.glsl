// Each cell's plain colour: its material's swatch, mixed with its overlay's.

uniform sampler2D overviewCells;
uniform sampler2D detailCells;
uniform Sheet cellOverview;
uniform Sheet cellDetail;
uniform sampler2D swatches;

vec3 cellColour(sampler2D cells, Sheet sheet, vec2 index) {
  ivec2 texel = ivec2(clamp(index, vec2(0.0), sheet.samples - 1.0));
  ivec3 cell = ivec3(texelFetch(cells, texel, 0).rgb * 255.0 + 0.5);
  vec3 base = texelFetch(swatches, ivec2(cell.r, 0), 0).rgb;
  return mix(base, texelFetch(swatches, ivec2(cell.g, 0), 0).rgb, float(cell.b) / 100.0);
}

// Blended from one cell's middle to the next's.
vec3 sheetColour(sampler2D cells, Sheet sheet, vec2 point) {
  vec2 at = (point - 0.5) / sheet.stride - sheet.corner;
  vec2 index = floor(at);
  vec2 share = at - index;
  vec3 north = mix(cellColour(cells, sheet, index), cellColour(cells, sheet, index + vec2(1, 0)), share.x);
  vec3 south = mix(cellColour(cells, sheet, index + vec2(0, 1)), cellColour(cells, sheet, index + 1.0), share.x);
  return mix(north, south, share.y);
}

vec3 swatchColour(vec2 point) {
  // Grey, for a store that follows no materials.
  if (cellOverview.samples.x == 0.0) return vec3(0.35);
  vec2 inDetail = point / cellDetail.stride - cellDetail.corner;
  if (all(greaterThanEqual(inDetail, vec2(0.0))) && all(lessThan(inDetail, cellDetail.samples))) {
    return sheetColour(detailCells, cellDetail, point);
  }
  return sheetColour(overviewCells, cellOverview, point);
}
