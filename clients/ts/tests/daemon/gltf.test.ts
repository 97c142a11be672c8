import { validateBytes } from "gltf-validator";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Game } from "../fixtures/game.ts";

const game = new Game();
const kinds = ["box", "sphere", "cylinder", "cone", "ramp", "marker", "treeTall", "rockFlat"];
const maps = {
  meadow: [
    { tool: "holes", at: [0, 0], radius: 9 },
    { tool: "place", props: kinds.map((kind, at) => ({ kind, position: [at * 3, 20], yaw: at * 77 })) },
  ],
  speck: [],
  odd: [],
  gone: [{ tool: "holes", all: true }],
};

beforeAll(async () => {
  game.write("speck", { size: 1 });
  game.write("odd", {
    size: 20.1,
    cell: 0.3,
    hills: { amplitude: 900 },
    props: { "名\n": { model: "none", at: [0, 0] } },
  });
  game.write("gone", { size: 64 });
  await game.start();
});
afterAll(() => game.remove());

test.each(Object.entries(maps))("Khronos's validator passes the glTF of %s", async (map, edits) => {
  for (const edit of edits) await game.edit(map, edit);
  const reply = await fetch(new URL(`/maps/${map}/export/glb?texels=2`, game.url));
  const { issues, info } = await validateBytes(new Uint8Array(await reply.arrayBuffer()));
  expect(issues.messages.filter(({ severity }) => severity < 2)).toEqual([]);
  expect(info.totalTriangleCount > 0).toBe(map !== "gone");
});
