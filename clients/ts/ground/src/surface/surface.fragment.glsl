// The ground's colour, normal and roughness, for three's lighting.

varying float vHollow;

struct Finish {
  vec3 colour;
  vec3 normal;
  float roughness;
  float openness;  // to the sky
};

// From the heights rather than the mesh, so that a coarse patch still shows fine relief.
vec3 groundFacing(vec2 point, float metresPerPixel) {
  // With antialiasing, a pixel on the map's edge can be shaded off the map, where the run would be 0.
  point = clamp(point, vec2(0.0), groundCells);
  vec2 reach = vec2(max(strideAtPoint(point), 0.5 * metresPerPixel / groundCell), 0.0);
  vec2 fall = vec2(
    heightAtPoint(point - reach) - heightAtPoint(point + reach),
    heightAtPoint(point - reach.yx) - heightAtPoint(point + reach.yx));
  vec2 run = (min(point + reach.x, groundCells) - max(point - reach.x, 0.0)) * groundCell;
  return normalize(vec3(fall.x / run.x, 1.0, fall.y / run.y));
}

Pixel thisPixel() {
  vec3 at = vNear + viewOrigin;
  vec3 dx = dFdx(vNear);
  vec3 dy = dFdy(vNear);
  float metres = sqrt(length(cross(dx, dy)));
  vec2 point = pointOf(at.xz);
  vec2 bend = vec2(0.0);
  #ifdef VARIED
    bend = seamBend(point) * (1.0 - smoothstep(0.3, 1.0, metres / groundCell));
  #endif
  float lively = 1.0 - smoothstep(20.0, 35.0, distance(at, cameraPosition));
  return Pixel(at, viewOrigin, vNear, dx, dy, groundFacing(point, metres), metres, bend, lively);
}

// Buttresses and gullies on steep ground, larger than any texture, so that a far cliff is not a smooth skin.
vec4 cragginess(Pixel pixel) {
  float side = smoothstep(-0.3, 0.3, abs(pixel.facing.x) - abs(pixel.facing.z));
  vec3 at = pixel.at * vec3(1.0, 0.45, 1.0) / 9.0;
  vec4 relief = mix(noiseAt(at.xy), noiseAt(at.zy), side) + mix(noiseAt(at.xy / 5.7), noiseAt(at.zy / 5.7), side).wzyx;
  // Steps between near-flat values read as facets.
  return (0.8 * relief + 0.3 * clamp(relief * 10.0, -1.0, 1.0)) * (1.0 - smoothstep(0.68, 0.83, pixel.facing.y));
}

Finish groundFinish() {
  Pixel pixel = thisPixel();
  #ifdef UNPAINTED
    Blend blend = Blend(vec3(0.35), vec3(0.0), 0.5, 1.0, 1.0, 0.0, 0.0);
  #else
    Blend blend = blendAt(pixel);
  #endif
  vec3 colour = blend.colour;
  #ifdef VARIED
    vec4 crags = cragginess(pixel) * blend.natural;
    blend.tilt += 0.4 * crags.xyz;
    colour *= mix(vec3(1.0), macroTint(pixel.at.xz), blend.natural) * (1.0 + 0.14 * crags.y);
    colour *= 1.0 + 0.9 * caustics(pixel);
  #endif
  // Wetting deepens a colour as well as darkening it.
  colour *= mix(vec3(1.0), 0.55 + 0.15 * colour / (max3(colour) + 1e-4), blend.wet) * (1.0 - 0.25 * tideDamp(pixel));

  #ifdef FORESTED
    vec4 grain = forestGrain(pixel);
    vec4 canopy = canopyAt(pixel, grain);
    colour = mix(colour, canopy.rgb, canopy.a);
    blend.tilt = mix(blend.tilt, 0.5 * vec3(grain.z, 0.0, grain.w), canopy.a);
    blend.roughness = mix(blend.roughness, 1.0, canopy.a);
    blend.wet *= 1.0 - canopy.a;
  #endif

  // Water lies in the texture's hollows, and levels them.
  float puddle = blend.wet * mix(0.9, 0.35, smoothstep(0.25, 0.6, blend.height + 0.7 * noiseAt(pixel.at.xz / 2.7).x));
  vec3 tilt = blend.tilt * (1.0 - 0.85 * puddle);
  if (puddle * pixel.lively > 0.0) tilt.xz += rainTilt(pixel.at.xz) * puddle * pixel.lively;
  #ifdef OVERLAID
    colour = overlaid(colour, pixel);
  #endif
  // Under the sea it is the water that shines.
  float roughness = max(mix(blend.roughness, 0.12, puddle), smoothstep(0.0, 0.05, seaLevel - pixel.at.y));
  vec3 normal = normalize(pixel.facing + tilt - pixel.facing * dot(tilt, pixel.facing));
  return Finish(colour + MATT_SHEEN * (1.0 - 0.5 * puddle), normal, roughness, blend.openness * (1.0 - 0.55 * vHollow));
}

// Shades hollows, and gives smooth ground a sky to reflect where the scene has no environment map.
void finishLight(Finish ground, vec3 normal, vec3 toEye, inout ReflectedLight light) {
  light.indirectDiffuse *= ground.openness;
  // Rough ground spreads its highlight evenly, where three's would wash it out toward the sun.
  light.directSpecular *= 1.0 - smoothstep(0.5, 1.05, ground.roughness);
  #if NUM_HEMI_LIGHTS > 0 && !defined(USE_ENVMAP)
    float gloss = pow2(1.0 - ground.roughness) * mix(0.02, 0.9, pow4(1.0 - saturate(dot(normal, toEye))));
    light.indirectSpecular += gloss * 0.6 * getHemisphereLightIrradiance(hemisphereLights[0], reflect(-toEye, normal));
  #endif
  // Dark, smooth ground stains what it reflects. The sky's own blue would turn mud the grey of a wet road.
  float brightest = max3(ground.colour) + 1e-4;
  float muddy = (1.0 - smoothstep(0.14, 0.3, brightest)) * (1.0 - smoothstep(0.7, 0.9, ground.roughness));
  vec3 stained = 0.3 * light.indirectSpecular.g * ground.colour / brightest + 0.03 * light.indirectSpecular;
  light.indirectSpecular = mix(light.indirectSpecular, stained, muddy);
}
