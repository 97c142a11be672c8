import glsl from "./land-lit.glsl?raw";

/** Fragment chunks that put any of three's lit materials in the land's shade and haze. They read a `Frame`'s uniforms. */
export const LAND_LIT = {
  fog_pars_fragment: `$&\n${glsl}`,
  // The macro dims the sun alone, and leaves a game's lamps as they are.
  lights_fragment_begin: `vec3 litPlace = cameraPosition - vViewPosition * mat3(viewMatrix);
    vec2 landLight = landLightAt(litPlace);
    #define getSunLightInfo(sun, light) getSunLightInfo(sun, light); light.color *= landLight.x
    $&`,
  lights_fragment_end: "$&\nreflectedLight.indirectDiffuse *= landLight.y;",
  tonemapping_fragment: "gl_FragColor.rgb = hazed(gl_FragColor.rgb, litPlace);\n$&",
};
