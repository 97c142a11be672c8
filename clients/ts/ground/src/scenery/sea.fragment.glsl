// Still water, coloured by the depth of the ground under it.

#include <fog_pars_fragment>

uniform vec3 shallowColour;
uniform vec3 deepColour;
uniform vec3 skyColour;
varying vec2 vSpot;

void main() {
  vec2 past = abs(vSpot) - groundSize / 2.0;
  float offMap = length(max(past, 0.0));
  float bed = seaLevel - groundHeight(vSpot);
  // The bed ends at the map's edge: the water hides that, and deepens beyond it.
  float depth = mix(max(bed, 0.0), 12.0, smoothstep(-0.03, 0.12, max(past.x, past.y) / groundSize));
  depth = offMap > 0.0 ? depth : min(depth, max(bed, 0.0) * 3.0);
  float hidesEdge = smoothstep(-0.08, 0.0, max(past.x, past.y) / groundSize);

  vec3 toEye = normalize(cameraPosition - vec3(vSpot.x, seaLevel, vSpot.y));
  vec3 colour = mix(shallowColour, deepColour, 1.0 - exp(-depth * 0.3));
  colour = mix(colour, skyColour, 0.75 * pow(1.0 - abs(toEye.y), 4.0));
  float opacity = offMap > 0.0 ? 1.0 : max(1.0 - 0.62 * exp(-depth * 0.6), hidesEdge);

  float foam = offMap > 0.0 ? 0.0 : 0.5 * (1.0 - smoothstep(0.02, 0.1 + fwidth(bed), bed));
  gl_FragColor = vec4(mix(colour, vec3(1.0), foam), max(opacity, foam));
  #include <colorspace_fragment>
  #include <fog_fragment>
}
