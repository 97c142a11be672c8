// The Land panel's choice of a biome for the whole map, on a real daemon.
import { expect, test } from "vitest";
import { layingWholeMap, wholeMapBiome } from "../../editor/src/state/whole-map-biome.ts";
import { gameWith } from "../fixtures/live.ts";

async function choosing(field: object) {
  const game = await gameWith({ field: { size: 96, sea: -9, ...field } });
  const read = async (route: string) => (await fetch(new URL(`/maps/field/${route}`, game.url))).json();
  /** Gives what then shows. */
  const choose = async (biome: string | undefined) => {
    const { ground = {}, scatter = {} } = game.read("field");
    await game.edit("field", layingWholeMap(biome, ground, scatter));
    expect(wholeMapBiome(game.read("field").ground ?? {})).toBe(biome);
    const { instances } = await read("scatter?family=tree");
    return { material: (await read("query?at=0,0")).material, trees: instances.map(({ kind }) => kind) };
  };
  return { game, choose };
}

test("a biome takes the place of a map's own rules and trees, which come back without it", async () => {
  const own = { ground: { rules: [{ above: -1, material: "dirt" }] }, scatter: { treeTall: 0.8 } };
  const { game, choose } = await choosing(own);
  expect((await choose("alpine")).material).toBe("snow");
  const { trees } = await choose("tropical");
  expect(trees).toContain("treePalm");
  expect(trees).not.toContain("treeTall");
  expect((await choose(undefined)).trees).toContain("treeTall");
  expect(game.read("field").ground).toEqual(own.ground);
});

test("on a bare map it is the ground's biome, so that later rules lie over it", async () => {
  const { game, choose } = await choosing({});
  expect((await choose("alpine")).material).toBe("snow");
  expect(game.read("field").ground).toEqual({ biome: "alpine" });
  expect((await choose(undefined)).material).toBe("grass");
});
