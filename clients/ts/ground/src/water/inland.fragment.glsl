// A lake or a river: calmer than the sea, with no surf. A river's current carries its ripples and its foam.

// The surface's own rise over run. From the pixels' derivatives, rounding would roughen a lake in the mountains.
varying vec2 vSlope;
varying vec2 vFlow;
uniform sampler2D flowMap;

const float FASTEST = 8.0;
const float DRIFT_SECONDS = 1.8;

// Fine noise, smeared along the heading into streaks.
vec4 streaksAt(vec2 spot, vec2 heading) {
  vec4 sum = vec4(0.0);
  for (int tap = 0; tap < 4; tap++) sum += noiseAt((spot + heading * 0.33 * float(tap)) / 0.75);
  return sum / 2.4;
}

// Noise that drifts for ever would shear apart on a bend. So two copies take turns, each starting again unseen.
vec4 driftingAt(vec2 spot, vec2 heading, float speed) {
  float turns = ambientTime / DRIFT_SECONDS + noiseAt(spot / 11.0).x;
  vec2 ages = fract(turns + vec2(0.0, 0.5)) - 0.5;
  vec2 drift = heading * min(speed, 3.5) * DRIFT_SECONDS;
  vec2 shares = sqrt(1.0 - 2.0 * abs(ages));
  return shares.x * streaksAt(spot - drift * ages.x, heading) + shares.y * streaksAt(spot + 17.3 - drift * ages.y, heading);
}

Water waterHere() {
  vec2 spot = vWater.xz;
  float ground = groundHeight(spot);
  float depth = max(vWater.y - ground, 0.0);
  float fromShore = metresToShore(spot, ground, depth);
  float wet = smoothstep(0.0, 0.12, fromShore);

  vec4 flow = texture(flowMap, vFlow);
  vec2 heading = (flow.xy * 255.0 - 128.0) / 127.0;
  float moving = smoothstep(0.02, 1.0, length(heading));
  float speed = flow.z * FASTEST;
  vec4 drifting = driftingAt(spot, heading, speed);
  float broken = mix(0.36, 0.0, smoothstep(0.0, 3.5, speed));
  float flecks = mix(0.35, 0.65, smoothstep(0.3, 3.0, speed)) * smoothstep(broken - 0.1, broken + 0.3, drifting.z);
  // Slow, deep water is smooth, as where a river passes through a lake.
  flecks *= 1.0 - smoothstep(1.0, 2.5, depth - 4.0 * speed);
  float churn = flow.w * smoothstep(-0.25, 0.25, drifting.w + 0.7 * flow.w - 0.35);

  // A baked river has no current. Its streaks run down the surface's own height, which is always downstream.
  float rush = smoothstep(0.03, 0.3, length(vSlope));
  float streaks = noiseAt(spot / 0.7 + vec2(0.0, 2.2 * vWater.y + 1.3 * ambientTime)).z;
  float rapids = 0.75 * rush * (1.0 - smoothstep(-0.25, 0.25, streaks + 0.3 - 0.3 * rush));

  float lace = 1.0 - smoothstep(0.05, 0.3, fromShore + 0.4 * noiseAt(spot / 0.8 + 0.05 * ambientTime).z);
  float white = mix(rapids, max(flecks, 0.95 * churn), moving);
  float marsh = marshAt(spot) * (1.0 - moving);
  float foam = max(white, 0.35 * lace) * (1.0 - marsh) * wet / (1.0 + 0.5 * fwidth(fromShore));
  vec3 ripples = vec3(drifting.xy * (0.13 + 0.04 * min(speed, 3.0)) - vSlope, 1.0).xzy;
  vec3 normal = normalize(mix(waveNormal(spot * 1.6, 0.0), normalize(ripples), moving));

  Water water = waterOf(depth * 1.3, opacityAt(depth * 1.5), foam, wet, normal);
  if (vWater.y <= seaLevel) discard;
  return muddied(water, depth, marsh);
}
