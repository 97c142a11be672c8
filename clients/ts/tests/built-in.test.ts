import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import validator from "gltf-validator";
import { Box3, Mesh } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { expect, test } from "vitest";
import { NATURE } from "../ground/src/models/nature/kinds.ts";
import { builtInFiles } from "../scripts/built-in/files.ts";

const FOLDER = fileURLToPath(new URL("../built-in", import.meta.url));
const read = (path: string) => readFileSync(join(FOLDER, path));
const index = JSON.parse(read("index.json").toString());

test("the committed models are what `npm run models` makes", () => {
  const files = builtInFiles(FOLDER);
  const stale = [...files].filter(
    ([path, bytes]) => !existsSync(join(FOLDER, path)) || !bytes.equals(read(path)),
  );
  expect(stale.map(([path]) => path)).toEqual([]);
});

test("the index names every file, and no other", () => {
  const named = JSON.stringify(index).match(/(models|textures)\/[^"]+/g);
  const there = readdirSync(FOLDER, { recursive: true }).map((path) => path.replaceAll("\\", "/"));
  expect(named.sort()).toEqual(there.filter((path) => /\/[^/.]+\.\w+$/.test(path)).sort());
});

test("every model is valid glTF", async () => {
  for (const file of readdirSync(join(FOLDER, "models"))) {
    const { issues } = await validator.validateBytes(new Uint8Array(read(`models/${file}`)));
    expect(
      issues.messages.filter(({ severity }) => severity < 2),
      file,
    ).toEqual([]);
  }
});

test("a tree's file has the renderer's plain model, its levels, and what varies it", async () => {
  const [look, entry] = [NATURE.treeRound(), index.models.treeRound];
  const { scene, parser } = await new GLTFLoader().parseAsync(new Uint8Array(read(entry.file)).buffer, "");
  const [shown] = scene.children;
  expect(shown).toBeInstanceOf(Mesh);
  expect(shown.geometry.index.count).toBe(look.plain[0].geometry.attributes.position.count);
  expect(new Box3().setFromObject(scene).max.y).toBeGreaterThanOrEqual(entry.bounds.max[1] - 1e-3);

  expect(entry.levels).toHaveLength(look.tiers.length);
  for (const [level, { pieces }] of look.tiers.entries()) {
    const ours = pieces[0].geometry.attributes;
    const theirs = (await parser.getDependency("mesh", entry.levels[level].mesh)).geometry;
    const pairs = [
      [ours.position, 1, "position", 1],
      [ours.color, 1, "color", 1],
      [ours.habit, 0, "uv", 0],
      [ours.habit, 3, "uv1", 1],
      [ours.clump, 3, "uv3", 1],
      [ours.rareColor, 2, "texcoord_5", 0],
    ];
    for (const [attribute, part, name, theirPart] of pairs) {
      const errors = Array.from({ length: attribute.count }, (_, at) =>
        Math.abs(
          attribute.getComponent(at, part) -
            theirs.attributes[name].getComponent(theirs.index.getX(at), theirPart),
        ),
      );
      expect(Math.max(...errors), name).toBeLessThan(2e-4);
    }
  }
});
