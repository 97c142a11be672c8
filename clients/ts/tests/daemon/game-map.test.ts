import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { viewsFrom } from "@spawnite/client";
import { createNavMesh } from "@spawnite/runtime/navmesh";
import { loadMap } from "@spawnite/runtime/server";
import { expect, onTestFinished, test } from "vitest";
import { binary, type Game } from "../fixtures/game.ts";
import { follow, gameWith } from "../fixtures/live.ts";

function build(game: Game): string {
  execFileSync(binary("spawnite"), ["build", "--game", game.folder]);
  return join(game.folder, "public/terrain");
}

async function followed(game: Game, name: string, options = {}) {
  const map = await loadMap(name, { daemon: game.url, ...options });
  onTestFinished(() => map.close());
  return map;
}

const VALE = {
  size: 100,
  cell: 0.5,
  seed: 4,
  sea: -2.5,
  hills: { amplitude: 9, wavelength: 50 },
  regions: { camp: { center: [20, 20], radius: 8, fade: 4, hills: {}, material: "stone" } },
  paths: {
    lane: {
      halfWidth: 1,
      points: [
        [0, -40],
        [20, -40],
      ],
    },
  },
  props: { gate: { kind: "marker", position: [20, 22], yaw: 90 }, crate: { kind: "box", position: [0, 0] } },
};

test("a built map and a live one both answer as query does, lakes and rivers included", async () => {
  const game = await gameWith({ vale: VALE });
  await game.edit("vale", { tool: "sculpt", at: [20, 20], radius: 7, height: 2, lower: true });
  await game.edit("vale", { tool: "lake", at: [20, 20], name: "pond" });
  const along = [
    [-30, -20],
    [-20, 20],
  ];
  await game.edit("vale", { tool: "river", along, radius: 4, name: "brook" });
  const maps = [await loadMap("vale", { build: build(game) }), await followed(game, "vale")];
  const waters = new Set();
  for (let step = 0; step <= 100; step++) {
    for (const [x, z] of [
      [step - 50, step - 50],
      [-31.3 + step * 0.13, -20 + step * 0.41],
    ]) {
      const sample = await (await fetch(`${game.url}/maps/vale/query?at=${x},${z}`)).json();
      if (sample.depth > 0) waters.add(sample.water ?? "sea");
      for (const map of maps) {
        expect(Math.abs(map.heightAt(x, z) - sample.height)).toBeLessThan(0.001);
        expect(Math.abs(map.waterDepthAt(x, z) - sample.depth)).toBeLessThan(0.002);
        expect(map.materialAt(x, z)).toBe(sample.material);
      }
    }
  }
  expect(waters).toEqual(new Set(["sea", "pond", "brook"]));
  for (const map of maps) {
    expect(map.markers).toEqual({ gate: { x: 20, y: expect.closeTo(map.heightAt(20, 22)), z: 22, yaw: 90 } });
    expect([map.regions, map.paths]).toEqual([VALE.regions, VALE.paths]);
    expect([map.regionsAt(25, 20), map.regionsAt(29, 20)]).toEqual([["camp"], []]);
    expect([map.pathsAt(10, -40.9), map.pathsAt(22, -40)]).toEqual([["lane"], []]);
    expect([map.heightAt(51, 0), map.materialAt(51, 0), map.waterDepthAt(51, 0)]).toEqual(
      Array(3).fill(undefined),
    );
  }
});

test("a large built map holds what the daemon would send, as the eye moves", async () => {
  const scatter = { treeRound: 0.02, bushRound: 0.02 };
  const game = await gameWith({ vast: { size: 525, cell: 0.25, hills: { amplitude: 20 }, scatter } });
  const rect = [
    [0, 0],
    [1, 1],
  ];
  const [map, live] = [await loadMap("vast", { build: build(game), rect }), await follow(game, "vast")];
  const held = ({ sheets, materialSheets, forestSheets, scatter }) => ({
    samples: [...sheets, ...materialSheets, ...forestSheets].map((it) =>
      Buffer.from((it.heights ?? it.texels ?? it.forest).buffer),
    ),
    instances: [...scatter.instances()].map((instance) => JSON.stringify(instance)).sort(),
  });
  for (const eye of [
    [-200, 0],
    [-160, 10],
    [260, 260],
  ]) {
    live.followGround((grid) => viewsFrom(grid, eye));
    await Promise.all([map.lookFrom(eye), live.groundSettled()]);
    const [built, sent] = [held(map.store), held(live.ground)];
    expect(built.samples.map((samples, index) => samples.equals(sent.samples[index]))).toEqual(
      Array(7).fill(true),
    );
    expect(built.samples.at(-1).some(Boolean)).toBe(true);
    expect(built.instances).toEqual(sent.instances);
    expect(built.instances.length).toBeGreaterThan(20);
  }
});

test("a map that cannot be loaded says why, and what to do", async () => {
  const game = await gameWith({ flat: { size: 8 } });
  const folder = build(game);
  await expect(loadMap("flta", { build: folder })).rejects.toThrow('no map "flta" (it has flat)');
  await expect(loadMap("flta", { daemon: game.url })).rejects.toThrow(/cannot be opened.*flat/);
  game.write("broken", "{");
  await expect(loadMap("broken", { daemon: game.url })).rejects.toThrow(/"broken" cannot be/);
  rmSync(folder, { recursive: true });
  await expect(loadMap("flat", { build: folder })).rejects.toThrow(/manifest.json.*run `spawnite build`/);
});

test("a live map shows the unsaved edits of each editor that comes, and drops them when they go", async () => {
  const game = await gameWith({ flat: { size: 16 } });
  const flatten = (level: number) => ({ tool: "flatten", all: true, level });
  const early = await followed(game, "flat");
  const ann = await follow(game, "flat", { actor: "ann", draft: "ann" });
  await ann.edit(flatten(1));
  await expect.poll(() => early.heightAt(0, 0)).toBe(1);
  const [late, saved] = [await followed(game, "flat"), await followed(game, "flat", { draft: false })];
  expect([late.heightAt(0, 0), saved.heightAt(0, 0)]).toEqual([1, 0]);

  const bob = await follow(game, "flat", { actor: "bob", draft: "bob" });
  await bob.edit(flatten(2));
  const shown = () => [early.heightAt(0, 0), late.heightAt(0, 0)];
  await expect.poll(shown).toEqual([2, 2]);
  ann.close();
  bob.close();
  await expect.poll(shown).toEqual([0, 0]);
});

test("the navmesh ends where the water is half a metre deep, and follows the sea", async () => {
  const game = await gameWith({ shore: { size: 40, sea: 0 } });
  // It falls 10 cm for each metre east, so the water is half a metre deep at x = 5.
  const heights = Array(41).fill(Array.from({ length: 41 }, (_, column) => (20 - column) / 10));
  await game.edit("shore", { tool: "set-heights", origin: [-20, -20], heights });
  const map = await followed(game, "shore");
  const navigation = await createNavMesh(map.store);
  onTestFinished(() => navigation.dispose());
  const at = (x: number, z = 0) => ({ x, y: map.heightAt(x, z), z });
  // It keeps the agent's radius of 0.4 m from its edge, to within a voxel.
  const expectEdgeAt = (x: number) =>
    expect(Math.abs(navigation.nearest(at(x + 1)).x - (x - 0.4))).toBeLessThan(0.25);
  expectEdgeAt(5);
  expect(navigation.findPath(at(-15, -15), at(4, 15))).toHaveLength(2);
  expect(navigation.findPath(at(-15), at(10))).toBeUndefined();

  await game.edit("shore", { tool: "sea", level: 1 });
  await expect.poll(() => map.store.sea).toBe(1);
  await navigation.settled();
  expectEdgeAt(-5);
});

test("a path goes round a lake, a prop and a hole", async () => {
  const game = await gameWith({ flat: { size: 48, sea: -10 } });
  const map = await followed(game, "flat");
  const navigation = await createNavMesh(map.store);
  onTestFinished(() => navigation.dispose());
  const detour = async (z: number) => {
    await navigation.settled();
    const path = navigation.findPath({ x: -20, y: 0, z }, { x: 20, y: 0, z });
    return Math.max(...path.map((corner) => Math.abs(corner.z - z)));
  };
  await game.edit("flat", { tool: "sculpt", at: [0, -14], radius: 8, height: 2, lower: true });
  await expect.poll(() => map.heightAt(0, -14)).toBe(-2);
  expect(await detour(-14)).toBeLessThan(1);
  await game.edit("flat", { tool: "lake", at: [0, -14] });
  await game.edit("flat", { tool: "place", props: [{ kind: "box", position: [0, 2], scale: 4 }] });
  await game.edit("flat", { tool: "holes", at: [0, 15], radius: 3 });
  await expect.poll(() => map.store.cellAt(0, 15).hole).toBe(true);
  for (const z of [-14, 2, 15]) expect(await detour(z)).toBeGreaterThan(2);
});
