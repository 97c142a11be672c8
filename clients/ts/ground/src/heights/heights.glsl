// The ground's height, for any shader. A point is in cells from the map's north-west corner.

#define MOST_SHEETS 8

// Sheet 0 covers the map. Each after it is a finer window, and has the layer of its own number.
struct Sheet {
  vec4 rect;     // its first sample and how many it has each way, in samples of its level
  float stride;  // cells from one sample to the next
};

uniform highp sampler2DArray heightLayers;
uniform Sheet heightSheets[MOST_SHEETS];
uniform int heightSheetCount;
uniform vec2 groundCorner;  // the north-west one, in metres
uniform float groundCell;   // metres between points
uniform vec2 groundCells;   // columns and rows
uniform float seaLevel;

// Filtered by hand, since not every GPU filters 32-bit floats.
float sheetHeight(Sheet sheet, int layer, vec2 point) {
  vec2 index = clamp(floor(point / sheet.stride), sheet.rect.xy, sheet.rect.xy + sheet.rect.zw - 2.0);
  vec2 start = index * sheet.stride;
  vec2 share = (point - start) / min(vec2(sheet.stride), groundCells - start);
  ivec3 texel = ivec3(index - sheet.rect.xy, layer);
  float northWest = texelFetch(heightLayers, texel, 0).r;
  float northEast = texelFetch(heightLayers, texel + ivec3(1, 0, 0), 0).r;
  float southWest = texelFetch(heightLayers, texel + ivec3(0, 1, 0), 0).r;
  float southEast = texelFetch(heightLayers, texel + ivec3(1, 1, 0), 0).r;
  return mix(mix(northWest, northEast, share.x), mix(southWest, southEast, share.x), share.y);
}

// 1 inside a window, easing to 0 at its edges so that no step shows there.
float windowShare(Sheet sheet, vec2 point) {
  vec2 at = point / sheet.stride - sheet.rect.xy;
  vec2 atMapStart = step(sheet.rect.xy, vec2(0.0));
  vec2 atMapEnd = step(groundCells, (sheet.rect.xy + sheet.rect.zw) * sheet.stride);
  vec2 inset = min(at + atMapStart * 1e4, sheet.rect.zw - 1.0 - at + atMapEnd * 1e4);
  return clamp(10.0 * min(inset.x, inset.y) / max(sheet.rect.z, sheet.rect.w), 0.0, 1.0);
}

#ifdef ONE_SHEET
  float heightAtPoint(vec2 point) {
    return sheetHeight(heightSheets[0], 0, clamp(point, vec2(0.0), groundCells));
  }

  float strideAtPoint(vec2 point) {
    return heightSheets[0].stride;
  }
#else
  // It has no steps, so patches that share their corners leave no cracks.
  float heightAtPoint(vec2 point) {
    point = clamp(point, vec2(0.0), groundCells);
    float height = 0.0;
    float left = 1.0;
    for (int layer = heightSheetCount - 1; layer >= 0 && left > 0.0; layer--) {
      Sheet sheet = heightSheets[layer];
      float share = left * (layer == 0 ? 1.0 : windowShare(sheet, point));
      if (share > 0.0) height += share * sheetHeight(sheet, layer, point);
      left -= share;
    }
    return height;
  }

  // The cells between the heights that are known round a point.
  float strideAtPoint(vec2 point) {
    float stride = heightSheets[0].stride;
    for (int layer = 1; layer < heightSheetCount; layer++) {
      stride = mix(stride, heightSheets[layer].stride, windowShare(heightSheets[layer], point));
    }
    return stride;
  }
#endif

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
