// Stands one copy of a model in the world.

attribute vec4 copyPlace;   // x, y, z and scale
attribute vec4 copyTraits;  // yaw in radians, stretch, seed, and when it began to grow
attribute vec4 copyShape;   // pitch and roll in radians, and its width and depth as shares of its scale
attribute float copyReach;  // its draw distance: 0 for none, and under 0 for that of bushes and tufts

uniform float wallTime;
uniform vec3 viewerEye;
uniform float smallScatterReach;

vec2 rotated(vec2 way, float angle) {
  float c = cos(angle);
  float s = sin(angle);
  return vec2(c * way.x - s * way.y, s * way.x + c * way.y);
}

vec3 turnedBy(vec3 way, float yaw) {
  way.zx = rotated(way.zx, yaw);
  return way;
}

vec3 turned(vec3 way) {
  if (copyShape.xy != vec2(0.0)) {
    way.xy = rotated(way.xy, copyShape.y);
    way.yz = rotated(way.yz, copyShape.x);
  }
  return turnedBy(way, copyTraits.x);
}

vec3 copyScales() {
  return vec3(copyShape.z, copyTraits.y, copyShape.w);
}

float copySize() {
  float reach = copyReach > 0.0 ? copyReach : smallScatterReach;
  float kept = copyReach == 0.0 ? 1.0 : keptSize(distance(copyPlace.xyz, viewerEye), reach);
  return copyPlace.w * grownSize(wallTime - copyTraits.w) * kept;
}

vec3 stood(vec3 point) {
  return copyPlace.xyz + turned(point * copyScales()) * copySize();
}
