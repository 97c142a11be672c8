// What the land as a whole does to the light on anything in it: its shadow, its hollows and the haze between.

uniform sampler2D landShade;   // shadow, then occlusion
uniform vec4 landShadePlace;   // its north-west corner and its size, in metres
uniform vec4 haze;             // where it starts, its density, the height at which it is densest, and its depth
uniform vec3 hazeColour;

// The shares of the sun's light and of the sky's that reach a place.
vec2 landLightAt(vec3 at) {
  vec2 uv = (at.xz - landShadePlace.xy) / landShadePlace.zw;
  vec2 past = (abs(uv - 0.5) - 0.5) * 30.0;
  vec2 shade = texture(landShade, uv).rg * (1.0 - saturate(max(past.x, past.y)));
  return vec2((1.0 - shade.x) * (1.0 - 0.3 * shade.y), 1.0 - 0.5 * shade.y);
}

// It lies thickest in the valleys, so each ridge stands out from the one behind.
vec3 hazed(vec3 colour, vec3 at) {
  float low = exp(-max(at.y - haze.z, 0.0) / haze.w);
  float crossed = max(distance(at, cameraPosition) - haze.x, 0.0) * haze.y * mix(0.55, 1.3, low);
  return mix(colour, hazeColour, 1.0 - exp(-crossed * vec3(0.8, 1.0, 1.3)));
}
