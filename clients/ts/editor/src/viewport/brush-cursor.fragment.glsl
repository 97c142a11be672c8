// A faint fill, an outline at the rim, and a thinner ring where the falloff starts.

uniform vec3 fill;
uniform vec3 outline;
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

void main() {
  float reach = length(vOffset);
  float perPixel = length(vec2(dFdx(reach), dFdy(reach)));
  float offRim = (reach - 1.0) / perPixel;
  float offCore = (reach - 1.0 + falloff) / perPixel;
  float weight = smoothstep(0.0, falloff, 1.0 - reach);

  vec4 paint = over(vec4(0.0), fill, step(reach, 1.0) * (0.18 + 0.16 * weight));
  paint = over(paint, vec3(1.0), 0.85 * stroke(offCore, 1.25));
  // A pale edge keeps the outline clear of water as well as land.
  paint = over(paint, vec3(1.0), 0.8 * stroke(offRim, 5.0));
  paint = over(paint, outline, stroke(offRim, 3.0));
  gl_FragColor = vec4(paint.rgb / max(paint.a, 1e-4), paint.a);
  #include <colorspace_fragment>
}
