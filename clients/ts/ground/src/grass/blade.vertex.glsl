// Grows one blade, and places one vertex of its strip.

attribute vec4 bladePatch;  // its column and row
uniform vec2 bladeLevel;    // the quality level's share of the blades, and its reach
uniform vec3 viewerEye;
uniform vec3 viewOrigin;
uniform float effectsTime;
uniform vec3 feet[16];
uniform int feetCount;

const vec2 WIND_HEADING = vec2(0.8, 0.6);

// However many of the first blades are taken, they cover the patch evenly.
vec2 bladeSpot(int blade, vec2 jitter) {
  vec2 even = vec2(uint(blade) * uvec2(3242174889u, 2447445414u)) / 4294967296.0;
  return (bladePatch.xy + fract(even + jitter * 0.03)) * float(PATCH_METRES);
}

float keptShare(float fromEye) {
  return pow(float(FULL_METRES) / max(fromEye, float(FULL_METRES)), 1.25);
}

// Gusts roll across the field, and each blade flutters in them.
vec2 windLean(Blade blade) {
  float gust = sharpNoiseAt((blade.root.xz - WIND_HEADING * effectsTime * 2.2) / 7.0).z;
  float flutter = sin(effectsTime * 3.1 + dot(blade.root.xz, WIND_HEADING) * 1.7 + blade.random * 2.5);
  return WIND_HEADING * (0.16 + 0.6 * gust + 0.09 * flutter) * blade.sway;
}

void tread(inout Blade blade) {
  for (int at = 0; at < feetCount; at++) {
    vec3 away = blade.root - feet[at];
    float trodden = 1.0 - smoothstep(0.35, 0.9, length(away));
    blade.lean = mix(blade.lean, away.xz / (length(away.xz) + 1e-4) * 5.0, trodden * trodden);
  }
}

Blade grownBlade(int number, vec4 chance) {
  vec2 spot = bladeSpot(number, chance.xy);
  vec2 point = pointOf(spot);
  vec3 root = vec3(spot.x, heightAtPoint(point) + popLift(point) - 0.02, spot.y);
  vec2 bend = vec2(0.0);
  #ifdef VARIED
    bend = seamBend(point);
  #endif
  Cells cells = cellsAround(point + bend);
  Cover cover = mixedCover(cells);

  // A blade that its distance and its cover do not keep shrinks away.
  float fromEye = distance(root, viewerEye);
  float kept = keptShare(fromEye) * bladeLevel.x;
  float neededCover = 2.0 * (float(number) + 0.5) / float(MOST_BLADES) / kept;
  float size = (1.0 - smoothstep(0.8, 1.0, neededCover / max(cover.density, 1e-4))) * keptSize(fromEye, bladeLevel.y);
  float edge = dot(cells.weights, step(0.005, cells.covers));
  size *= smoothstep(0.35, 0.95, edge) * smoothstep(-0.05, 0.1, root.y - seaLevel);
  size *= poppedSize(point + bend, cells, neededCover);
  if (point != clamp(point, vec2(0.0), groundCells)) size = 0.0;
  #ifdef HOLED
    if (isHole(point)) size = 0.0;
  #endif

  vec4 clump = sharpNoiseAt(spot / 1.3);
  float height = cover.height * size * mix(0.45, 1.0, saturate(0.25 + 0.55 * chance.z + clump.x));
  float width = (0.012 + 0.045 * cover.height) * min(size, 1.0) * min(inversesqrt(kept), 3.0);
  vec3 colour = cover.colour * (1.0 + 0.3 * (chance.w - 0.5) + clump.y * vec3(0.45, 0.22, 0.0));
  #ifdef VARIED
    colour *= macroTint(spot);
  #endif
  return Blade(root, height, width, (chance.yx - 0.5) * 1.1 + clump.zw * 0.7, colour, cover.sway, chance.w);
}

vec3 groundUp(vec3 root) {
  vec2 rise = vec2(groundHeight(root.xz + vec2(0.5, 0.0)), groundHeight(root.xz + vec2(0.0, 0.5))) - groundHeight(root.xz);
  return normalize(vec3(-rise.x, 0.5, -rise.y));
}

// From the view's origin.
vec3 bladeVertex() {
  int number = gl_VertexID / BLADE_VERTICES;
  int corner = gl_VertexID - number * BLADE_VERTICES;
  vec4 chance = hashOf(ivec2(number, 1));
  Blade blade = grownBlade(number, chance);
  shapeBlade(blade);
  #ifdef WIND
    blade.lean += windLean(blade);
  #endif
  tread(blade);

  float along = corner < 2 ? 0.0 : corner < 4 ? 0.55 : 1.0;
  float across = corner == 4 ? 0.0 : (float(corner & 1) - 0.5) * (1.0 - 0.35 * along);
  // Turned partly to the eye, so that none is seen edge on.
  vec2 toEye = normalize(viewerEye.xz - blade.root.xz + 1e-4);
  vec2 side = normalize(vec2(toEye.y, -toEye.x) + (chance.zw - 0.5) * 1.6);
  vec3 stem = normalize(vec3(blade.lean * along, 1.0).xzy) * blade.height * along;

  // Lit as the ground is, so that the field has no edge where the blades end.
  vBladeFacing = mat3(viewMatrix) * (groundUp(blade.root) + 0.25 * along * vec3(blade.lean.x, 0.0, blade.lean.y) / (1.0 + length(blade.lean)));
  vBladeColour = blade.colour * mix(vec3(0.55, 0.62, 0.6), vec3(1.5, 1.36, 1.2), along) + MATT_SHEEN;
  return (blade.root - viewOrigin) + stem + vec3(side.x, 0.0, side.y) * across * blade.width * step(1e-4, blade.height);
}
