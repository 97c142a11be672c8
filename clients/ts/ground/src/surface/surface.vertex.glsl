varying float vHollow;

// Above 0 in a hollow and below it on a crest, within ±1.
float hollownessAt(vec2 point) {
  const vec2 reach = vec2(5.0, 0.0);
  float around = heightAtPoint(point + reach) + heightAtPoint(point - reach)
    + heightAtPoint(point + reach.yx) + heightAtPoint(point - reach.yx);
  float bend = (around / 4.0 - heightAtPoint(point)) / groundCell;
  return bend / (abs(bend) + 0.8);
}

vec3 placeVertex() {
  vec2 point = morphedPoint(position.xz);
  #if defined(VARIED) && defined(STANDARD)
    vHollow = hollownessAt(point);
  #else
    vHollow = 0.0;
  #endif
  vNear = groundAt(point);
  return vNear;
}
