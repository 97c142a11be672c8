// Stands one copy of a model in the world.

attribute vec4 copyPlace;   // x, y, z and scale
attribute vec4 copyTraits;  // yaw in radians, stretch, seed, and when it began to grow
attribute vec4 copyShape;   // pitch and roll in radians, and its width and depth as shares of its scale
attribute float copyReach;  // its draw distance: 0 for none, −1 for that of bushes and tufts, and −2 for the trees' reach

uniform float wallTime;
uniform vec3 viewerEye;
uniform vec3 viewOrigin;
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
  float kept = copyReach == 0.0 || copyReach == -2.0 ? 1.0 : keptSize(distance(copyPlace.xyz, viewerEye), reach);
  // Scatter thins out a copy at a time, so that what is left keeps its size.
  float turn = 0.7 * fract(copyTraits.z * 613.0);
  if (copyReach != 0.0) kept *= smoothstep(turn, turn + 0.3, standingShare(copyPlace.xyz, viewerEye));
  return copyPlace.w * grownSize(wallTime - copyTraits.w) * kept;
}

// From the view's origin.
vec3 stood(vec3 point) {
  return (copyPlace.xyz - viewOrigin) + turned(point * copyScales()) * copySize();
}
