#include <fog_pars_vertex>

varying vec2 vSpot;

void main() {
  vec4 world = modelMatrix * vec4(position, 1.0);
  vec4 mvPosition = viewMatrix * world;
  vSpot = world.xz;
  gl_Position = projectionMatrix * mvPosition;
  #include <fog_vertex>
}
