// Woods and fields too far off to make out, a little dimmed so that the map's own edge can still be told.

varying vec3 vCountry;

// Noise is read at two angles, so that its repeats never line up.
const mat2 ASKEW = mat2(0.8, 0.6, -0.6, 0.8);

// 1 from so far off that those repeats would show as a weave. Larger features then take their place.
float remoteness() {
  return smoothstep(12.0, 50.0, length(fwidth(vCountry.xz)));
}

vec3 countryColour(vec3 colour) {
  vec2 spot = ASKEW * vCountry.xz;
  float patches = mix(
    noiseAt(spot / 310.0).x + 0.5 * noiseAt(vCountry.xz / 83.0).y,
    0.5 * noiseAt(spot / 9700.0).x + 0.3 * noiseAt(vCountry.xz / 2900.0).y, remoteness());
  float green = saturate(6.0 * (colour.g - colour.r) / (colour.g + 0.01));
  // A wood thins out into single trees. From afar they average to its shade.
  float crowns = noiseAt(spot / 7.0).z + 0.6 * noiseAt(vCountry.xz / 11.0).w;
  float wooded = green * smoothstep(-0.2, 0.3, patches + 0.55 * crowns);
  colour *= mix(vec3(1.0 + 0.2 * patches), vec3(0.5, 0.68, 0.66) * (1.0 - 0.9 * noiseAt(spot / 5.0).x), wooded);
  return 0.9 * mix(colour, vec3(dot(colour, vec3(0.3, 0.6, 0.1))), 0.06) + 0.02;
}

// Spurs and gullies finer than the mesh, deepest where it is steep. Both normals are in view space.
vec3 countryNormal(vec3 normal) {
  float steepness = length((normal * mat3(viewMatrix)).xz);
  vec2 tilt = noiseAt(vCountry.xz / 130.0).xz + 0.6 * noiseAt(ASKEW * vCountry.xz / 41.0).yw;
  tilt = mix(tilt, 0.4 * noiseAt(vCountry.xz / 5300.0).xz + 0.3 * noiseAt(ASKEW * vCountry.xz / 1900.0).yw, remoteness());
  return normalize(normal + mat3(viewMatrix) * vec3(tilt.x, 0.0, tilt.y) * (0.45 + 2.0 * steepness));
}
