// Places a patch's vertex on the map.

attribute vec4 patchPlace;  // its north-west point, the cells between its vertices, and a wall's side
uniform vec3 patchEye;      // as selectPatches takes it
uniform float patchReach;   // in quads

// Slides every other vertex onto its neighbour as the patch nears the end of its reach.
vec2 morphedPoint(vec2 vertex) {
  vec2 point = patchPlace.xy + vertex * patchPlace.z;
  float reached = length(vec3(point - patchEye.xz, patchEye.y)) / (patchReach * patchPlace.z);
  float morph = clamp((reached - 0.8) / 0.19, 0.0, 1.0);
  return min(point - mod(vertex, 2.0) * patchPlace.z * morph, groundCells);
}

// From the view's origin.
vec3 groundAt(vec2 point) {
  vec2 spot = (groundCorner - viewOrigin.xz) + point * groundCell;
  return vec3(spot.x, heightAtPoint(point) + popLift(point), spot.y);
}
