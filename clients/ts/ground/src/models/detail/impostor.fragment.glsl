// Blends the four views of an impostor's atlas that the vertex stage chose.

const float VIEWS = 8.0;

uniform sampler2D impostorAtlas;
uniform bool impostorIsUnlit;

varying vec4 vNearViews;
varying vec4 vFarViews;
flat varying vec4 vFirstView;
flat varying mat3 vOwnToView;

// The level of the atlas's mipmaps at which a texel covers a pixel. At 4 a view is 4 texels across.
float impostorLevel() {
  float texels = float(textureSize(impostorAtlas, 0).y) / VIEWS;
  return clamp(log2(texels * max(length(dFdx(vNearViews.xy)), length(dFdy(vNearViews.xy)))), 0.0, 4.0);
}

vec4 inView(vec2 view, vec2 place, float level) {
  return textureLod(impostorAtlas, (view + clamp(place, 0.0, 1.0)) / vec2(2.0 * VIEWS, VIEWS), level);
}

// Multiplied by its cover, which is in alpha. `side` is 0 for the colour and 1 for the normal.
vec4 blended(float side, float level) {
  vec2 first = vFirstView.xy + vec2(side * VIEWS, 0.0);
  vec2 share = smoothstep(0.15, 0.85, vFirstView.zw);
  vec4 near = mix(inView(first, vNearViews.xy, level), inView(first + vec2(1.0, 0.0), vNearViews.zw, level), share.x);
  vec4 far = mix(inView(first + vec2(0.0, 1.0), vFarViews.xy, level), inView(first + 1.0, vFarViews.zw, level), share.x);
  return mix(near, far, share.y);
}

float picturedLevel;

vec3 pictured() {
  picturedLevel = impostorLevel();
  vec4 colour = blended(0.0, picturedLevel);
  // Far off, a texel's cover is an average, and a fixed cutoff would thin the forest to nothing.
  if (colour.a < mix(0.45, 0.25, picturedLevel / 4.0)) discard;
  return colour.rgb / colour.a;
}

// Where many faces share a texel their mean normal is short, and they catch less light than one face would.
vec3 picturedNormal(inout vec3 colour) {
  vec4 texel = blended(1.0, picturedLevel);
  vec3 own = 2.0 * texel.rgb / texel.a - 1.0 + 1e-5;
  colour *= mix(0.4, 1.0, min(length(own), 1.0));
  return normalize(vOwnToView * own);
}

void showUnlit(inout vec3 lit, inout vec3 glow) {
  if (!impostorIsUnlit) return;
  glow = lit;
  lit = vec3(0.0);
}
