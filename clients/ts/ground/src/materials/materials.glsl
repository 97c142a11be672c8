// A material's settings, from its row of the table.

uniform highp sampler2D materialTable;

const float PLAIN = -1.0;
const float FAILED = -2.0;
const float FIRST_LARGE = 16.0;
// The white light that any rough surface reflects. Tone mapping expects it, and oversaturates without it.
const float MATT_SHEEN = 0.026;

struct Material {
  vec3 tint;
  float layer;  // or PLAIN or FAILED
  vec3 swatch;
  float roughness;
  float tile;
  float bumps;
  float sharpness;
  bool craggy;  // a built-in rock face
  bool rotate;
  bool hexTiling;
  bool wet;
  bool grid;
  vec2 scroll;
  float frames;
  float frameTime;
};

struct Cover {
  vec3 colour;
  float height;
  float density;
  float sway;
};

vec4 setting(int material, int texel) {
  return texelFetch(materialTable, ivec2(texel, material), 0);
}

Material materialOf(int index) {
  vec4 tint = setting(index, 0);
  vec4 plain = setting(index, 1);
  vec4 shape = setting(index, 2);
  bvec4 is = bvec4(setting(index, 3));
  vec4 motion = setting(index, 4);
  return Material(
    tint.rgb, tint.a, plain.rgb, plain.a, shape.x, shape.y, shape.z, shape.w > 0.0,
    is.x, is.y, is.z, is.w, motion.xy, motion.z, motion.w);
}

// 1 for mud and what is made from it, and otherwise 0.
float muddiness(int index) {
  return setting(index, 6).z;
}

Cover coverOf(int index) {
  vec4 look = setting(index, 5);
  vec4 growth = setting(index, 6);
  return Cover(look.rgb, look.a, growth.x, growth.y);
}
