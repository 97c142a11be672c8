// A faint fill, an outline at the rim and, for a brush, a thinner ring where the falloff starts.

uniform vec2 halfSize;
uniform bool isRound;
uniform vec3 fill;
uniform float fillOpacity;
uniform vec3 outline;
uniform float outlinePixels;
uniform float falloff;
uniform float pixelRatio;
varying vec2 vOffset;

float stroke(float pixelsOff, float width) {
  return clamp(width * pixelRatio / 2.0 + 0.5 - abs(pixelsOff), 0.0, 1.0);
}

// Lays a colour over what is there, premultiplied.
vec4 over(vec4 under, vec3 colour, float alpha) {
  return mix(under, vec4(colour, 1.0), alpha);
}

float pixelsOf(float metres) {
  return metres / max(length(vec2(dFdx(metres), dFdy(metres))), 1e-6);
}

void main() {
  vec2 outside = abs(vOffset) - halfSize;
  float pastRim = isRound ? length(vOffset) - halfSize.x : max(outside.x, outside.y);
  float band = falloff * halfSize.x;
  float offRim = isRound ? pixelsOf(pastRim) : max(pixelsOf(outside.x), pixelsOf(outside.y));
  float offCore = pixelsOf(pastRim + band);
  float weight = band > 0.0 ? smoothstep(0.0, band, -pastRim) : 0.0;

  vec4 paint = over(vec4(0.0), fill, step(offRim, 0.0) * fillOpacity * (1.0 + weight));
  if (falloff > 0.0) paint = over(paint, vec3(1.0), 0.85 * stroke(offCore, 1.25));
  // A pale edge keeps the outline clear of water as well as land.
  if (outlinePixels > 0.0) {
    paint = over(paint, vec3(1.0), 0.8 * stroke(offRim, outlinePixels + 2.0));
    paint = over(paint, outline, stroke(offRim, outlinePixels));
  }
  gl_FragColor = vec4(paint.rgb / max(paint.a, 1e-4), paint.a);
  #include <colorspace_fragment>
}
