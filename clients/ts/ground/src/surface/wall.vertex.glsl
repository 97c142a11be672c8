uniform float wallFoot;

varying vec3 vWall;  // the way it faces in x and z, and metres down from the ground

vec3 placeVertex() {
  // North, east, south, west. Each runs from left to right as seen from outside.
  int side = int(patchPlace.w);
  vec2 outward = vec2(ivec4(0, 1, 0, -1)[side], ivec4(-1, 0, 1, 0)[side]);
  vec2 along = vec2(outward.y, -outward.x) * (2.0 * position.x - PATCH_QUADS);
  vNear = groundAt(morphedPoint((PATCH_QUADS + outward * PATCH_QUADS + along) / 2.0));
  float drop = position.z * (vNear.y - wallFoot);
  vNear.y -= drop;
  vWall = vec3(outward, drop);
  return vNear;
}
