// Aids to reading the ground.

uniform vec3 overlaysOn;  // contours, slope, grid
#ifdef MASKED
  uniform sampler2D maskWeights;
  uniform vec4 maskPlace;  // its north-west corner and its size, in metres
#endif

// 1 on a line at each whole value, about a pixel wide. Lines fade out as they crowd together.
float linesAt(float value) {
  float perPixel = fwidth(value);
  float line = 1.0 - smoothstep(0.0, 1.3, abs(fract(value + 0.5) - 0.5) / max(perPixel, 1e-6));
  return line * (1.0 - smoothstep(0.1, 0.3, perPixel));
}

// Green on the level, through yellow at 25°, to red from 45°.
vec3 slopeColour(vec3 facing) {
  float slope = degrees(acos(min(facing.y, 1.0)));
  vec3 gentle = mix(vec3(0.1, 0.42, 0.22), vec3(0.8, 0.62, 0.06), smoothstep(5.0, 25.0, slope));
  return mix(gentle, vec3(0.7, 0.05, 0.04), smoothstep(25.0, 45.0, slope));
}

vec3 overlaid(vec3 colour, Pixel pixel) {
  colour = mix(colour, slopeColour(pixel.facing), 0.85 * overlaysOn.y);
  #ifdef MASKED
    vec2 onMask = (pixel.at.xz - maskPlace.xy) / maskPlace.zw;
    // A sheet may cover only part of the map.
    float masked = texture2D(maskWeights, onMask).r * float(onMask == clamp(onMask, -0.01, 1.01));
    colour = mix(colour, vec3(0.42, 0.08, 0.9), 0.6 * masked);
  #endif
  // Level ground at a whole metre would be all contour.
  float sloping = smoothstep(0.00002, 0.0005, 1.0 - pixel.facing.y);
  // A metre apart, or 10, 100 or 1000 where the cells are nearer to that.
  float level = pixel.at.y / pow(10.0, max(round(log(groundCell) / log(10.0)), 0.0));
  float contours = max(0.6 * linesAt(level), 0.95 * linesAt(level / 5.0)) * sloping;
  vec2 point = mod(pointOf(pixel.origin.xz), 10.0) + pixel.near.xz / groundCell;
  vec2 tens = (point - mod(floor(pointOf(vec2(0.0)) + 0.01), 10.0)) / 10.0;
  float grid = max(0.3 * max(linesAt(point.x), linesAt(point.y)), 0.6 * max(linesAt(tens.x), linesAt(tens.y)));
  return mix(mix(colour, vec3(0.02), contours * overlaysOn.x), vec3(0.9), grid * overlaysOn.z);
}
