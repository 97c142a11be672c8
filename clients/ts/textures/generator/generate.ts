import type { Look } from "../src/looks.ts";
import { Random } from "./fields/random.ts";
import type { Material } from "./material.ts";
import { albedo } from "./output/albedo.ts";
import { detail } from "./output/detail.ts";
import { encode } from "./output/webp.ts";
import { rgb } from "./paint/colour.ts";

/** One look of one material, as the bytes of its two WebP files. */
export async function generate(name: string, material: Material, look: Look) {
  const canvas = material[look](new Random(`${name} ${look}`));
  return {
    colour: await encode(albedo(canvas, rgb(material.swatch)), look === "stylised" ? 94 : 87),
    detail: await encode(detail(canvas.height), look === "stylised" ? 96 : 91),
  };
}
