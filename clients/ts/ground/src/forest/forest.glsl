// Woods that are too far off for instances, as part of the ground's colour.

uniform highp sampler2DArray forestLayers;
uniform Sheet forestSheets[MOST_SHEETS];
uniform int forestSheetCount;
uniform vec4 crowns[MOST_CROWNS];  // for each kind, its colour and the square metres that it hides from above
uniform vec3 viewerEye;

// Trees to a square metre, and the sum of their crowns weighed by that.
struct Stand {
  float density;
  vec4 crown;
};

void addStand(inout Stand sum, int layer, vec2 point, float share) {
  Sheet sheet = forestSheets[layer];
  vec2 at = (point - 0.5) / sheet.stride - sheet.rect.xy;
  vec4 weights = bilinear(fract(at)) * share;
  for (int corner = 0; corner < 4; corner++) {
    vec2 place = clamp(floor(at) + vec2(corner & 1, corner >> 1), vec2(0.0), sheet.rect.zw - 1.0);
    vec3 bytes = floor(texelFetch(forestLayers, ivec3(place, layer), 0).rgb * 255.0 + 0.5);
    float density = weights[corner] * (bytes.x + 256.0 * bytes.y) / 10000.0;
    sum.density += density;
    sum.crown += density * crowns[min(int(bytes.z), MOST_CROWNS - 1)];
  }
}

Stand standAt(vec2 point) {
  Stand sum = Stand(0.0, vec4(0.0));
  float left = 1.0;
  for (int layer = forestSheetCount - 1; layer >= 0 && left > 0.0; layer--) {
    float share = left * (layer == 0 ? 1.0 : windowShare(forestSheets[layer], point));
    if (share > 0.0) addStand(sum, layer, point, share);
    left -= share;
  }
  return sum;
}

// Single crowns, clumps and glades. Each fades by itself as it shrinks under a pixel.
vec4 forestGrain(Pixel pixel) {
  const mat2 askew = mat2(0.8, 0.6, -0.6, 0.8);
  vec2 spot = pixel.at.xz;
  return 1.5 * noiseAt(askew * spot / 7.0) + 0.9 * noiseAt(spot / 23.0) + 0.55 * noiseAt(askew * spot / 79.0) + 0.3 * noiseAt(spot / 283.0);
}

// The forest's colour at a pixel, and how much of the ground it hides.
vec4 canopyAt(Pixel pixel, vec4 grain) {
  float drawn = 1.0 - standingShare(pixel.at, viewerEye);
  if (drawn == 0.0) return vec4(0.0);
  Stand stand = standAt(pointOf(pixel.at.xz));
  if (stand.density == 0.0) return vec4(0.0);
  vec4 crown = stand.crown / stand.density;
  // Seen from a low angle, each tree hides the ground behind it too.
  vec3 toEye = normalize(viewerEye - pixel.at);
  float slant = (abs(toEye.y) + 1.3 * length(toEye.xz)) * pixel.facing.y / max(dot(toEye, pixel.facing), 0.12);
  float hidden = 1.0 - exp(-stand.density * drawn * crown.w * slant);
  hidden = saturate(hidden + 1.6 * grain.x * sqrt(hidden * (1.0 - hidden)) * min(6.0 * hidden, 1.0));
  return vec4(crown.rgb * max(1.0 + 0.7 * grain.y, 0.2), hidden * smoothstep(0.0, 0.5, pixel.at.y - seaLevel));
}
