// The cut earth under the map's edge: dark soil over folded beds of rock.

varying vec3 vWall;

struct Wall {
  vec3 colour;
  vec3 normal;
};

Wall wallHere() {
  vec2 at = vec2(dot(vNear.xz + viewOrigin.xz, vWall.yx), vNear.y);
  vec4 broad = noiseAt(at / vec2(9.0, 2.5));
  vec4 fine = noiseAt(at / 0.7);
  float level = at.y + 5.0 * noiseAt(at / vec2(47.0, 31.0)).x + 0.7 * broad.x;
  vec4 beds = noiseAt(vec2(at.x / 37.0, level / 1.3)) + 0.7 * noiseAt(vec2(at.x / 290.0, level / 9.0));
  vec3 rock = mix(vec3(0.17, 0.13, 0.1), vec3(0.35, 0.3, 0.24), saturate(0.5 + 0.9 * beds.x)) * (1.0 + 0.3 * fine.z);

  float rocky = smoothstep(0.5, 0.9, vWall.z + 0.8 * broad.z + 0.3 * fine.w);
  vec2 tilt = vec2(0.6 * broad.y, 0.7 * beds.y) * rocky + 0.4 * fine.xy;
  vec3 soil = vec3(0.15, 0.1, 0.06) * (1.0 + 0.5 * fine.z);
  return Wall(mix(soil, rock, rocky), vec3(vWall.xy + vWall.yx * tilt.x, tilt.y).xzy);
}
