// Stands one copy of a model in the world.

attribute vec4 copyPlace;   // x, y, z and scale
attribute vec4 copyTraits;  // yaw in radians, stretch, seed, and when it began to grow
attribute float copyFades;

uniform float wallTime;
uniform vec3 viewerEye;
uniform float smallScatterReach;

vec3 turnedBy(vec3 way, float yaw) {
  float c = cos(yaw);
  float s = sin(yaw);
  return vec3(c * way.x + s * way.z, way.y, c * way.z - s * way.x);
}

vec3 turned(vec3 way) {
  return turnedBy(way, copyTraits.x);
}

float copySize() {
  float kept = keptSize(distance(copyPlace.xyz, viewerEye), smallScatterReach);
  return copyPlace.w * grownSize(wallTime - copyTraits.w) * mix(1.0, kept, copyFades);
}

vec3 stood(vec3 point) {
  point.y *= copyTraits.y;
  return copyPlace.xyz + turned(point) * copySize();
}
