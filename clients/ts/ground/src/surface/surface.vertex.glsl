// Places a patch's vertex on the ground, and works out the light that reaches it.

attribute vec3 patchPlace;  // its north-west point, and the cells between its vertices
uniform vec3 patchEye;      // as selectPatches takes it
uniform float wallFoot;
uniform vec3 towardSun;

varying vec3 vGround;
varying vec3 vFacing;
varying vec3 vRelief;       // sunlight from 0 to 1, hollowness from −1 to 1, metres down a wall

// Slides every other vertex onto its neighbour as the patch nears the end of its reach.
vec2 morphedPoint(vec2 vertex) {
  vec2 point = patchPlace.xy + vertex * patchPlace.z;
  float reached = length(vec3(point - patchEye.xz, patchEye.y)) / (PATCH_REACH * patchPlace.z);
  float morph = clamp((reached - 0.85) / 0.14, 0.0, 1.0);
  return min(point - mod(vertex, 2.0) * patchPlace.z * morph, groundCells);
}

// Looks along the ground toward the sun, in lengthening steps, for a ridge that hides it.
float sunlightAt(vec2 point, float height) {
  float cell = groundSize / groundCells;
  vec2 heading = normalize(towardSun.xz);
  float ridge = -1.0;
  float cells = 1.5;
  for (int look = 0; look < 10; look++) {
    ridge = max(ridge, (heightAtPoint(point + heading * cells) - height) / (cells * cell));
    cells *= 1.5;
  }
  float sun = towardSun.y / length(towardSun.xz);
  return 1.0 - smoothstep(sun - 0.25, sun + 0.2, ridge);
}

// Above 0 in a hollow and below it on a crest.
float hollownessAt(vec2 point, float height) {
  const vec2 reach = vec2(5.0, 0.0);
  float around = heightAtPoint(point + reach) + heightAtPoint(point - reach)
    + heightAtPoint(point + reach.yx) + heightAtPoint(point - reach.yx);
  float bend = (around / 4.0 - height) * groundCells / groundSize;
  return bend / (abs(bend) + 0.8);
}

vec3 groundVertex() {
  vec2 point = morphedPoint(position.xz);
  float height = heightAtPoint(point);
  vec2 spot = spotOf(point);
  bool onEdge = dot(spot, normal.xz) >= groundSize * 0.499999;
  float drop = onEdge ? position.y * (wallFoot - height) : 0.0;
  vGround = vec3(spot.x, height - drop, spot.y);
  vFacing = normal;
  vRelief = vec3(sunlightAt(point, height), hollownessAt(point, height), drop);
  return vGround;
}
