// Woods and fields too far off to make out, a little dimmed so that the map's own edge can still be told.

varying vec3 vCountry;

vec3 countryColour(vec3 colour) {
  vec2 spot = mat2(0.8, 0.6, -0.6, 0.8) * vCountry.xz;
  float patches = noiseAt(spot / 310.0).x + 0.7 * noiseAt(vCountry.xz / 67.0).y + 0.5 * noiseAt(spot / 11.0).z;
  float green = saturate(6.0 * (colour.g - colour.r) / (colour.g + 0.01));
  colour *= mix(vec3(1.0 + 0.3 * patches), vec3(0.55, 0.66, 0.7), green * smoothstep(0.02, 0.22, patches));
  return 0.82 * mix(colour, vec3(dot(colour, vec3(0.3, 0.6, 0.1))), 0.12) + 0.026;
}
