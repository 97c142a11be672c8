uniform vec3 horizonColour;
uniform vec3 zenithColour;
varying vec3 vHeading;

void main() {
  float up = max(normalize(vHeading).y, 0.0);
  gl_FragColor = vec4(mix(horizonColour, zenithColour, 1.0 - exp(-up * 5.0)), 1.0);
  #include <colorspace_fragment>
}
