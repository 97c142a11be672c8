// Makes each copy of a plant or a rock its own, and moves it in the wind. MeshBuilder writes these attributes.

attribute vec3 rareColor;
attribute vec4 clump;   // the point that this part grows about, and how freely
attribute vec4 habit;   // metres of sway, metres of flutter, and the range of seeds that have this part

varying float vLeafy;

uniform float effectsTime;
uniform bool windBlows;

const vec3 DOWNWIND = vec3(0.86, 0.0, 0.5);

// Four numbers from -1 to 1, for this copy and a point of its model.
vec4 rolls(vec3 point) {
  uint bits = uint(copyTraits.z * 16777216.0) + uint(dot(abs(point), vec3(731.0, 1373.0, 2591.0)));
  bits = (bits ^ (bits >> 13)) * 0x735a2d97u;
  bits = (bits ^ (bits >> 15)) * 0x2c1b3c6du;
  bits ^= bits >> 16;
  return vec4((uvec4(bits) >> uvec4(0, 8, 16, 24)) & 255u) / 127.5 - 1.0;
}

vec3 regrown(vec3 point) {
  vec4 roll = rolls(clump.xyz) * clump.w;
  vec3 shift = roll.xyz * vec3(0.3, 0.2, 0.3) * min(length(clump.xyz), 1.5);
  return clump.xyz + shift + (point - clump.xyz) * (1.0 + 0.2 * roll.w);
}

vec3 bent(vec3 point) {
  vec4 roll = rolls(vec3(0.1));
  point.xz = point.xz * (1.0 + 0.1 * roll.xy) + roll.zw * habit.x * 2.5;
  return point;
}

// Gusts roll across the map, and each leaf trembles within them.
vec3 blown(vec3 point) {
  float along = dot(copyPlace.xyz, DOWNWIND);
  float gust = 0.6 + 0.4 * sin(effectsTime * 0.5 - along * 0.05);
  float sway = 0.4 + sin(effectsTime * 1.3 - along * 0.2 + copyTraits.z * 2.0);
  vec3 flutter = sin(effectsTime * vec3(2.9, 2.3, 3.4) + point.yzx * 2.7 + copyTraits.z * 40.0);
  return point + gust * (turnedBy(DOWNWIND, -copyTraits.x) * sway * habit.x + flutter * habit.y);
}

vec3 varied(vec3 point) {
  vLeafy = sign(habit.y);
  if (copyTraits.z < habit.z || copyTraits.z >= habit.w) return vec3(0.0);
  point = bent(regrown(point));
  return windBlows ? blown(point) : point;
}

// Most copies lean a little toward the rare colour, and a few, in drifts, go all the way.
vec3 tinted(vec3 usual) {
  vec4 roll = rolls(vec3(0.2));
  float drift = sin(copyPlace.x * 0.045 + 2.0 * sin(copyPlace.z * 0.037));
  float rare = 0.06 * (roll.x + 1.0) + 0.88 * smoothstep(0.84, 0.98, roll.y + 0.12 * drift);
  return mix(usual, rareColor, rare) * (1.0 + 0.16 * roll.z) * (1.0 + vec3(0.07, 0.0, -0.05) * roll.w);
}
