// The generated files of `built-in`, from the renderer's models and the runtime's colliders.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { BUILT } from "../../ground/src/models/built/kinds.ts";
import { NATURE } from "../../ground/src/models/nature/kinds.ts";
import { SHAPES } from "../../ground/src/models/shapes.ts";
import { BARRIERS } from "../../runtime/src/solids/barriers.ts";
import { BUILT_IN, FOLIAGE, TRUNK } from "../../runtime/src/solids/shapes.ts";
import { LOOKS } from "../../textures/src/looks.ts";
import { hullFile, modelFile } from "./model.ts";

/** By path. `folder` is `built-in`, whose textures have a generator of their own. */
export function builtInFiles(folder: string): Map<string, Buffer> {
  const files = new Map<string, Buffer>();
  const models = Object.entries({ ...NATURE, ...SHAPES, ...BUILT }).map(([name, build]) => {
    const solid = BUILT_IN.get(name) ?? BARRIERS.get(name) ?? [];
    const { entry, bytes } = modelFile(name, build(), { solid, foliage: FOLIAGE.get(name) ?? [] });
    files.set(entry.file, bytes);
    return [name, entry];
  });
  const trunk = "models/trunk.glb";
  for (const hull of TRUNK) files.set(trunk, hullFile("trunk", hull));

  const materials = readdirSync(join(folder, "textures"), { withFileTypes: true });
  const names = materials.filter((entry) => entry.isDirectory()).map(({ name }) => name);
  const textures = names.sort().map((name) => {
    const pair = (stem: string) => ({ colour: `${stem}.webp`, detail: `${stem}-detail.webp` });
    return [name, Object.fromEntries(LOOKS.map((look) => [look, pair(`textures/${name}/${name}-${look}`)]))];
  });
  const index = { models: Object.fromEntries(models), trunk, textures: Object.fromEntries(textures) };
  // Each innermost list or object on one line.
  const text = JSON.stringify(index, null, 2).replace(/[[{][^[\]{}]*[\]}]/g, (it) => it.replace(/\s+/g, " "));
  return files.set("index.json", Buffer.from(`${text}\n`));
}
