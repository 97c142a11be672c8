import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { expect, onTestFinished, test } from "vitest";
import { Godot, godotGame, type Point, type Renderer } from "../fixtures/godot.ts";

const nameOf = ([red, green, blue]: number[]) => {
  if (Math.min(red, green, blue) > 170) return "white";
  if (Math.max(red, green, blue) < 70) return "dark";
  if (red > 2 * Math.max(green, blue)) return "red";
  if (blue > red + 40 && blue > green - 25) return "blue";
  return green > red + 15 && green > blue + 15 ? "green" : `${[red, green, blue]}`;
};

// Forward+ takes a minute to compile its shaders in software.
const RENDERERS: Renderer[] = process.env.SPAWNITE_FORWARD_PLUS
  ? ["gl_compatibility", "forward_plus"]
  : ["gl_compatibility"];

test.each(RENDERERS)(
  "%s draws materials, holes, water and models, an edit, and far woods",
  async (renderer) => {
    const game = await godotGame();
    onTestFinished(() => game.remove());
    game.write("flat", { size: 64, sea: -1, scatter: {} });
    mkdirSync(join(game.folder, "public"));
    const brick = new PNG({ width: 8, height: 8 });
    brick.data.fill(Buffer.from([200, 20, 20, 255]));
    writeFileSync(join(game.folder, "public/brick.png"), PNG.sync.write(brick));
    game.write("wooded", {
      size: [2048, 256],
      ground: { rules: [{ material: "snow" }] },
      regions: { clearing: { center: [300, 0], radius: 200, scatter: { treeRound: 0 } } },
      scatter: { treeRound: 1, kinds: { treeRound: { where: { material: "snow" } } } },
    });
    await game.start();
    const images = { texture: "brick.png", heightTexture: "brick.png", occlusionTexture: "brick.png" };
    await game.edit("flat", {
      edits: [
        { tool: "paint", at: [-16, -16], radius: 10, material: "snow" },
        { tool: "material", name: "brick", from: "dirt", ...images },
        { tool: "paint", at: [0, 0], radius: 8, material: "brick" },
        { tool: "holes", at: [16, -16], radius: 6 },
        { tool: "sculpt", at: [-16, 16], radius: 12, height: -8 },
        { tool: "place", props: [{ kind: "treeRound", position: [-20, -16] }] },
      ],
    });
    const godot = await Godot.start(game, { renderer });
    onTestFinished(() => godot.stop());

    async function lookDownOn(map: string, height: number) {
      expect(await godot.call("open", { map })).toBe("");
      // Shadows would take the software renderer as long again.
      await godot.evaluate("current_scene.get_child(2).sun.set_shadow(false)");
      await godot.call("look", [0, height, height / 6], [0, 0, 0], 60);
    }

    async function seen<Name>(points: Record<string, Point>, describe: (colour: number[]) => Name) {
      const path = join(game.folder, "picture.png");
      await godot.call("picture", path);
      const { data, width } = PNG.sync.read(readFileSync(path));
      const names: Record<string, Name> = {};
      for (const [name, point] of Object.entries(points)) {
        const [x, y] = await godot.call<number[]>("pixel_of", point);
        names[name] = describe([...data.subarray(4 * (y * width + x))].slice(0, 3));
      }
      return names;
    }

    await lookDownOn("flat", 50);
    expect(
      await seen(
        {
          grass: [16, 0, 16],
          brick: [0, 0, 0],
          snow: [-14, 0, -14],
          hole: [16, 0, -16],
          sea: [-16, -1, 16],
          tree: [-20, 5, -16],
        },
        nameOf,
      ),
    ).toEqual({ grass: "green", brick: "red", snow: "white", hole: "dark", sea: "blue", tree: "green" });

    await game.edit("flat", { tool: "sculpt", at: [16, 16], radius: 12, height: -8 });
    await godot.call("until_changes", 1);
    expect(await seen({ pit: [16, -1, 16] }, nameOf)).toEqual({ pit: "blue" });

    // Higher than any tree is sent for.
    await lookDownOn("wooded", 900);
    const reds = await seen({ wood: [-300, 0, 0], clearing: [300, 0, 0] }, ([red]) => red);
    expect(reds.wood).toBeLessThan(reds.clearing - 30);
    expect(godot.complaints().filter((text) => !text.includes("V-Sync"))).toEqual([]);
  },
  400_000,
);
