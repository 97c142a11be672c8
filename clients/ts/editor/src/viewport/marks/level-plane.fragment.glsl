uniform vec3 colour;
varying vec2 vPoint;

// A line at each whole value, fading out as they crowd together.
float linesAt(vec2 value) {
  vec2 perPixel = fwidth(value);
  vec2 line = 1.0 - smoothstep(0.0, 1.0, abs(fract(value + 0.5) - 0.5) / max(perPixel, 1e-6));
  line *= 1.0 - smoothstep(0.08, 0.35, perPixel);
  return max(line.x, line.y);
}

void main() {
  gl_FragColor = vec4(colour, 0.16 + 0.34 * max(linesAt(vPoint), linesAt(vPoint / 10.0)));
  #include <colorspace_fragment>
}
