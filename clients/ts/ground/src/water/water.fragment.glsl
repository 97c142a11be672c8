// What all water shares: its waves, its colour by depth, and its light.

uniform vec3 shallowColour;
uniform vec3 deepColour;
uniform float ambientTime;
uniform vec3 viewOrigin;
varying vec3 vNear;  // from the view's origin
#define vWater (vNear + viewOrigin)

struct Water {
  vec3 colour;
  float opacity;
  vec3 normal;
  float roughness;
  float mirror;  // how much of it can reflect: none under foam or at the water's edge
};

// Swell, chop and ripples, each drifting its own way. Each fades by itself as it shrinks under a pixel.
vec3 waveNormal(vec2 spot, float depth) {
  float time = ambientTime;
  // Two chops take turns over long distances, or the noise's repeat would show in rows.
  vec4 weather = sharpNoiseAt(spot / 43.0);
  vec2 across = mat2(0.8, -0.6, 0.6, 0.8) * spot + 5.0 * weather.xy;
  vec2 aslant = mat2(0.96, -0.28, 0.28, 0.96) * spot + 5.0 * weather.zw;
  float turn = smoothstep(-0.3, 0.3, weather.z);
  vec2 tilt = 0.04 * noiseAt((across - vec2(0.9 * time, 0.0)) / vec2(17.0, 37.0)).xy
    + 0.17 * sqrt(turn) * noiseAt((across - vec2(0.6 * time, 0.0)) / vec2(2.3, 5.0)).zw
    + 0.17 * sqrt(saturate(1.0 - turn)) * noiseAt((aslant - vec2(0.7 * time, 0.0)) / vec2(3.1, 5.9)).xy
    + 0.16 * noiseAt((spot + vec2(0.25, -0.3) * time) / vec2(0.7, 1.1)).yx;
  return normalize(vec3(tilt * mix(0.4, 1.0, smoothstep(0.0, 1.5, depth)), 1.0).xzy);
}

// Judged by how steeply the bed falls.
float metresToShore(vec2 spot, float ground, float depth) {
  vec2 rise = vec2(groundHeight(spot + vec2(1.0, 0.0)), groundHeight(spot + vec2(0.0, 1.0))) - ground;
  return depth / clamp(length(rise), 0.07, 1.0);
}

float opacityAt(float depth) {
  float slant = 1.0 + 0.6 / (abs(normalize(cameraPosition - vWater).y) + 0.25);
  return 1.0 - exp(-depth * 0.36 * slant);
}

Water waterOf(float depth, float opacity, float foam, float wet, vec3 normal) {
  float cover = mix(opacity, 1.0, foam);
  vec3 colour = mix(shallowColour, deepColour, 1.0 - exp(-depth * 0.33));
  colour = mix(colour * opacity, vec3(0.92), foam) / max(cover, 1e-4);
  float roughness = mix(0.14, 0.34, smoothstep(0.02, 1.0, length(fwidth(vNear.xz))));
  return Water(colour, cover, normal, roughness, wet * (1.0 - foam));
}

// How much of the bed round a spot is mud.
float marshAt(vec2 spot) {
  if (cellSheetCount == 0) return 0.0;
  Cells cells = cellsAround(pointOf(spot));
  float mud = 0.0;
  for (int corner = 0; corner < 4; corner++) {
    mud += cells.weights[corner] * mix(muddiness(cells.bases[corner]), muddiness(cells.overlays[corner]), cells.blends[corner]);
  }
  return smoothstep(0.0, 0.6, mud);
}

// Water over mud is still, and dark with peat.
Water muddied(Water water, float depth, float marsh) {
  water.colour = mix(water.colour, vec3(0.06, 0.115, 0.07), marsh);
  water.opacity = mix(water.opacity, max(water.opacity, 0.96 * opacityAt(depth * 22.0)), marsh);
  water.normal = normalize(water.normal * vec3(1.0 - 0.7 * marsh, 1.0, 1.0 - 0.7 * marsh));
  return water;
}

// The water's own colour, under the sky that it reflects and the sun's glitter.
vec4 litWater(Water water, vec3 body, vec3 glitter) {
  vec3 toEye = normalize(cameraPosition - vWater);
  vec3 bounce = reflect(-toEye, water.normal);
  float reflected = water.mirror * mix(0.03, 0.75, pow(saturate(1.0 - abs(dot(water.normal, toEye))), 5.0));
  vec3 colour = mix(body * water.opacity, clearSky(vec3(bounce.x, abs(bounce.y) + 0.04, bounce.z)), reflected);
  float opacity = mix(water.opacity, 1.0, reflected);
  return vec4((colour + min(glitter, 2.0) * water.mirror * 0.6) / max(opacity, 1e-4), opacity);
}
