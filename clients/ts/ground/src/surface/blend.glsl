// Weighs the materials of the four cells round a pixel, so that the taller texture shows at a seam.

struct Blend {
  vec3 colour;
  vec3 tilt;
  float height;
  float roughness;
  float openness;
  float wet;
  float natural;  // 0 on the grid, which takes no variation
};

// Any material that still has a share, or −1.
int nextMaterial(Cells cells, vec4 baseShares, vec4 overlayShares) {
  ivec4 bases = (cells.bases + 1) * ivec4(greaterThan(baseShares, vec4(0.0)));
  ivec4 left = max(bases, (cells.overlays + 1) * ivec4(greaterThan(overlayShares, vec4(0.0))));
  return max(max(left.x, left.y), max(left.z, left.w)) - 1;
}

float seamWeight(float share, float height, float sharpness, float metresPerPixel) {
  // From afar every height averages to a half, and a sharp seam would erase the smaller share.
  sharpness = mix(sharpness, 3.0, smoothstep(0.04, 0.45, metresPerPixel));
  // Eased in, or a tall texture would stop dead where its share ends.
  return pow(max(share + height, 0.4), sharpness) * smoothstep(0.0, 0.12, share);
}

// Where a soft rule mixes rock with soil, the rock stands out in outcrops. From afar the two would otherwise smear together.
// This gives the share from which rock shows at a pixel, and how crisply.
vec2 outcropAt(Pixel pixel) {
  #ifdef VARIED
    vec2 at = pixel.at.xz + pixel.at.y * vec2(0.6, -0.8);
    float relief = noiseAt(at / 6.0).x + 0.7 * noiseAt(at.yx / 2.3).y;
    return vec2(0.5 - 0.9 * relief, 16.0 * smoothstep(0.03, 0.15, pixel.metres));
  #else
    return vec2(0.0);
  #endif
}

Blend blendAt(Pixel pixel) {
  Cells cells = cellsAround(pointOf(pixel.at.xz) + pixel.bend);
  vec4 overlayShares = cells.weights * cells.blends;
  vec4 baseShares = cells.weights - overlayShares;
  Blend sum = Blend(vec3(0.0), vec3(0.0), 0.0, 0.0, 0.0, 0.0, 0.0);
  float total = 1e-35;
  vec2 outcrop = outcropAt(pixel);
  for (int index; (index = nextMaterial(cells, baseShares, overlayShares)) >= 0;) {
    vec4 asBase = vec4(equal(cells.bases, ivec4(index)));
    vec4 asOverlay = vec4(equal(cells.overlays, ivec4(index)));
    float share = dot(baseShares, asBase) + dot(overlayShares, asOverlay);
    baseShares *= 1.0 - asBase;
    overlayShares *= 1.0 - asOverlay;

    Material material = materialOf(index);
    Look look = lookOf(material, pixel);
    // A plain colour has no heights to break its seam up, so it keeps a soft one.
    float weight = seamWeight(share, look.height, material.layer < 0.0 && !material.grid ? 5.0 : material.sharpness, pixel.metres);
    if (material.craggy) weight *= exp2(outcrop.y * (share - outcrop.x));
    sum.colour += weight * look.colour;
    sum.tilt += weight * look.tilt;
    sum.height += weight * look.height;
    // A smooth material, such as mud, shines most in its hollows.
    sum.roughness += weight * material.roughness * (material.roughness < 0.65 ? 0.5 + look.height : look.roughness);
    sum.openness += weight * look.openness;
    sum.wet += weight * float(material.wet);
    sum.natural += weight * float(!material.grid);
    total += weight;
  }
  return Blend(
    sum.colour / total, sum.tilt / total, sum.height / total, sum.roughness / total, sum.openness / total,
    sum.wet / total, sum.natural / total);
}
