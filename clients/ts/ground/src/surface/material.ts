import { type IUniform, MeshStandardMaterial } from "three";
import type { Drape } from "../heights/height-field.ts";
import { PATCH_QUADS, REACH } from "./quadtree.ts";
import fragmentStages from "./surface.fragment.glsl?raw";
import vertexStages from "./surface.vertex.glsl?raw";
import swatches from "./swatches.glsl?raw";

/** Three's standard material, so that the scene's lights and fog apply, with the ground's stages in it. */
export function surfaceMaterial(heights: Drape, uniforms: Record<string, IUniform>): MeshStandardMaterial {
  const material = new MeshStandardMaterial({ roughness: 1 });
  material.defines = { ...material.defines, PATCH_REACH: (REACH * PATCH_QUADS).toFixed(1) };
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, heights.uniforms, uniforms);
    shader.vertexShader = replaceChunks(shader.vertexShader, {
      common: `$&\n${heights.glsl}\n${vertexStages}`,
      begin_vertex: "vec3 transformed = groundVertex();",
    });
    shader.fragmentShader = replaceChunks(shader.fragmentShader, {
      common: `$&\n${heights.glsl}\n${swatches}\n${fragmentStages}`,
      color_fragment: `
        float metresPerPixel = length(fwidth(vGround.xz));
        vec3 facing = groundNormal(metresPerPixel);
        diffuseColor.rgb = groundColour(facing, metresPerPixel);`,
      normal_fragment_maps: "normal = normalize(mat3(viewMatrix) * emphasised(facing));",
      aomap_fragment: `
        reflectedLight.directDiffuse *= vFacing.y < 0.5 ? 1.0 : clamp(vRelief.x, 0.0, 1.0);
        reflectedLight.directSpecular *= 0.0;`,
    });
  };
  return material;
}

/** `$&` in a replacement keeps the chunk. */
function replaceChunks(source: string, chunks: Record<string, string>): string {
  return Object.entries(chunks).reduce((text, [name, glsl]) => {
    const include = `#include <${name}>`;
    if (!text.includes(include)) throw new Error(`this three.js has no ${name} chunk: use version 0.188`);
    return text.replace(include, glsl);
  }, source);
}
