import { type Color, DoubleSide, type IUniform, MeshStandardMaterial } from "three";
import type { Fields } from "../fields.ts";
import { extend } from "../shaders/extend.ts";
import gradient from "../sky/gradient.glsl?raw";
import { LAND_LIT } from "../sky/land-lit.ts";
import { SKY } from "../sky/palette.ts";
import inland from "./inland.fragment.glsl?raw";
import sea from "./sea.fragment.glsl?raw";
import stages from "./water.fragment.glsl?raw";

export interface WaterColours {
  readonly shallowColour: Color;
  readonly deepColour: Color;
}

const KINDS = {
  sea: { fragment: sea, attributes: "", place: "$&" },
  inland: {
    fragment: inland,
    attributes:
      "attribute vec4 paneRect;\nattribute vec4 paneLevels;\nattribute vec4 paneFlow;\nvarying vec2 vSlope;\nvarying vec2 vFlow;",
    place: `vec2 paneSpot = mix(paneRect.xy - viewOrigin.xz, paneRect.zw - viewOrigin.xz, position.xz);
      vec2 paneEnds = mix(paneLevels.xz, paneLevels.yw, position.x);
      vec2 paneRises = paneLevels.yw - paneLevels.xz;
      vSlope = vec2(mix(paneRises.x, paneRises.y, position.z), paneEnds.y - paneEnds.x) / (paneRect.zw - paneRect.xy);
      vFlow = mix(paneFlow.xy, paneFlow.zw, position.xz);
      vec3 transformed = vec3(paneSpot.x, mix(paneEnds.x, paneEnds.y, position.z), paneSpot.y);`,
  },
};

export function waterMaterial(
  kind: keyof typeof KINDS,
  fields: Fields,
  colours: WaterColours,
  uniforms: Record<string, IUniform> = {},
): MeshStandardMaterial {
  const { fragment, attributes, place } = KINDS[kind];
  const settings = new MeshStandardMaterial({
    transparent: true,
    side: DoubleSide,
    forceSinglePass: true,
    // Ground at the water's level must not flicker. A GPU places corners to a sixteenth of a pixel at worst, and
    // more than that would sink shallow water from afar.
    polygonOffset: true,
    polygonOffsetFactor: 1 / 16,
    polygonOffsetUnits: 2,
  });
  const tints = {
    shallowColour: { value: colours.shallowColour },
    deepColour: { value: colours.deepColour },
  };
  return extend(settings, {
    uniforms: { ...fields.uniforms, ...SKY, ...tints, ...uniforms },
    vertex: {
      common: `$&\nuniform vec3 viewOrigin;\nvarying vec3 vNear;\n${attributes}`,
      begin_vertex: `${place}\nvNear = mat3(modelMatrix) * transformed + (modelMatrix[3].xyz - viewOrigin);`,
    },
    fragment: {
      ...LAND_LIT,
      common: ["$&", fields.glsl, gradient, stages, fragment].join("\n"),
      color_fragment: "Water water = waterHere();\ndiffuseColor.rgb = water.colour;",
      roughnessmap_fragment: "float roughnessFactor = water.roughness;",
      normal_fragment_maps: "normal = normalize(mat3(viewMatrix) * water.normal);",
      opaque_fragment: "gl_FragColor = litWater(water, totalDiffuse, reflectedLight.directSpecular);",
    },
  });
}
