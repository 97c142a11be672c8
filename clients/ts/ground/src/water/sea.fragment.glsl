// The sea: surf along its shore, and deep water past the map's edge.

uniform bool openSea;

// Metres outside the map, and below 0 inside it.
float pastEdge(vec2 spot) {
  vec2 halfSize = groundCells * groundCell / 2.0;
  vec2 past = abs(spot - groundCorner - halfSize) - halfSize;
  return length(max(past, 0.0)) + min(max(past.x, past.y), 0.0);
}

// A lace along the water's edge, and lines of surf that run in toward it.
float foamAt(vec2 spot, float fromShore, float swell) {
  vec4 broad = noiseAt(spot / 9.0);
  float lace = noiseAt(spot / 0.8 + 0.05 * ambientTime).z;
  float blur = fwidth(fromShore);
  float lap = 0.55 + 0.3 * sin(ambientTime * 0.9 + broad.x * 9.0);
  float edge = 1.0 - smoothstep(lap - 0.15, lap + 0.15 + blur, fromShore + lace * 0.9);
  float wave = fract(fromShore / 2.6 + ambientTime * 0.143 + broad.y * 1.4 + lace * 0.1);
  float surf = smoothstep(0.0, 0.03 + blur / 2.6, wave) * (1.0 - smoothstep(0.0, 0.3, wave + lace * 0.35));
  surf *= (1.0 - smoothstep(1.5, 5.5, fromShore)) * smoothstep(-0.2, 0.2, broad.z);
  return max(edge, 0.8 * surf * swell) * 0.9 / (1.0 + 0.5 * blur);
}

Water waterHere() {
  vec2 spot = vWater.xz;
  float past = pastEdge(spot);
  float ground = groundHeight(spot);
  float bed = max(seaLevel - ground, 0.0);
  // Off the map, the shore is the wall of its edge where that stands over the water.
  float fromShore = metresToShore(spot, ground, bed) + max(past, 0.0);

  // The bed ends at the map's edge, so the water deepens there to hide it.
  float nearEdge = smoothstep(-0.12, 0.0, past / (min(groundCells.x, groundCells.y) * groundCell));
  float depth = bed * (1.0 + 3.0 * nearEdge) + (past > 0.0 ? 1.2 + past * 0.3 : 0.0);
  float opacity = past > 0.0 ? 1.0 : max(opacityAt(depth), pow(nearEdge, 4.0) * min(bed, 1.0));
  float wet = past > 0.0 ? 1.0 : smoothstep(0.0, 0.12, fromShore);
  float marsh = marshAt(spot) * (1.0 - smoothstep(0.0, 8.0, past));
  // Surf needs a swell, which reaches neither a marsh nor water that the land encloses.
  float swell = openSea ? 1.0 - marsh : 0.0;
  Water water = waterOf(depth, opacity, foamAt(spot, fromShore, swell) * wet * (1.0 - marsh), wet, waveNormal(spot, depth * swell));
  if (past > 0.0 && !openSea) discard;
  return muddied(water, depth, marsh);
}
