// A lake or a river: calmer than the sea, with no surf, and white where it falls steeply.

// The surface's own rise over run. From the pixels' derivatives, rounding would roughen a lake in the mountains.
varying vec2 vSlope;

Water waterHere() {
  vec2 spot = vWater.xz;
  float ground = groundHeight(spot);
  float depth = max(vWater.y - ground, 0.0);
  float fromShore = metresToShore(spot, ground, depth);
  float wet = smoothstep(0.0, 0.12, fromShore);

  // Streaks run down the surface's own height, which is downstream whichever way the river turns.
  float rush = smoothstep(0.03, 0.3, length(vSlope));
  float streaks = noiseAt(spot / 0.7 + vec2(0.0, 2.2 * vWater.y + 1.3 * ambientTime)).z;
  float rapids = rush * (1.0 - smoothstep(-0.25, 0.25, streaks + 0.3 - 0.3 * rush));
  float lace = 1.0 - smoothstep(0.05, 0.3, fromShore + 0.4 * noiseAt(spot / 0.8 + 0.05 * ambientTime).z);
  float foam = max(0.75 * rapids, 0.35 * lace) * wet / (1.0 + 0.5 * fwidth(fromShore));

  Water water = waterOf(depth * 1.3, opacityAt(depth * 1.5), foam, wet, waveNormal(spot * 1.6, 0.0));
  if (vWater.y <= seaLevel) discard;
  return water;
}
