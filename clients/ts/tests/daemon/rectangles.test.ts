import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gridOf, isWithin, type Spot, toMetres, viewsFrom } from "@spawnite/client";
import { pickGround } from "@spawnite/ground";
import { createNavMesh } from "@spawnite/runtime/navmesh";
import { createPhysics, GroundColliders } from "@spawnite/runtime/rapier";
import { loadMap } from "@spawnite/runtime/server";
import { Ray, Vector3 } from "three";
import { expect, onTestFinished, test } from "vitest";
import { BRUSH_SETTINGS } from "../../editor/src/state/brush.ts";
import { rangeOn } from "../../editor/src/state/cell-scale.ts";
import { extended } from "../../editor/src/ui/forms/side-fields.tsx";
import { binary, type Game } from "../fixtures/game.ts";
import { follow, gameWith } from "../fixtures/live.ts";
import { seeded } from "../fixtures/seeded.ts";

const HILLS = { seed: 4, sea: -30, hills: { amplitude: 6, wavelength: 60 } };
const SHAPES = {
  wide: { size: [150, 41] },
  tall: { size: [22.2, 60.3], cell: 0.3, center: [5.05, -7] },
  "far from the origin": { size: [70, 96], center: [900, -400.5] },
};

async function query(game: Game, [x, z]: Spot) {
  const reply = await fetch(`${game.url}/maps/land/query?at=${x},${z}`);
  if (!reply.ok) throw new Error(await reply.text());
  return reply.json();
}

function build(game: Game): string {
  execFileSync(binary("spawnite"), ["build", "--game", game.folder]);
  return join(game.folder, "public/terrain");
}

test.each(Object.entries(SHAPES))(
  "a map that is %s answers as the daemon does, built or live",
  async (_, shape) => {
    const game = await gameWith({ land: { ...HILLS, ...shape } });
    const grid = gridOf(shape);
    const pond: Spot = [grid.east - 10, grid.south - 10];
    await game.edit("land", { tool: "flatten", at: pond, radius: 9, level: 1, falloff: 0 });
    await game.edit("land", { tool: "sculpt", at: pond, radius: 5, height: 2, lower: true });
    await game.edit("land", { tool: "paint", at: pond, radius: 7, material: "snow" });
    await game.edit("land", { tool: "lake", at: pond, level: 0.5 });
    const folder = build(game);
    expect(JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8")).format).toBe(3);
    const maps = [await loadMap("land", { build: folder }), await loadMap("land", { daemon: game.url })];
    onTestFinished(() => maps[1].close());

    const random = seeded(3);
    const inside = Array.from({ length: 30 }, () =>
      toMetres(grid, random() * grid.columns, random() * grid.rows),
    );
    const corners = [0, grid.columns].flatMap((column) =>
      [0, grid.rows].map((row) => toMetres(grid, column, row)),
    );
    for (const spot of [...inside, ...corners, [pond[0] + 0.11, pond[1] + 1.13] as Spot]) {
      const sample = await query(game, spot);
      for (const map of maps) {
        expect(map.heightAt(...spot)).toBeCloseTo(sample.height, 2);
        expect(map.waterDepthAt(...spot)).toBeCloseTo(sample.depth, 2);
        expect(map.materialAt(...spot)).toBe(sample.material);
      }
    }
    for (const map of maps) {
      const { west, north, east, south } = map.bounds;
      expect([[map.width, map.depth], map.center]).toEqual([shape.size, shape.center ?? [0, 0]]);
      expect(map.waterDepthAt(...pond)).toBeCloseTo(1.5);
      expect([map.heightAt(west, north), map.heightAt(east, south)]).not.toContain(undefined);
      const outside = [
        [west - 0.1, north],
        [west, north - 0.1],
        [east + 0.1, south],
        [east, south + 0.1],
      ];
      expect(outside.map(([x, z]) => map.heightAt(x, z) ?? map.materialAt(x, z))).toEqual(
        Array(4).fill(undefined),
      );
    }

    const { store } = maps[0];
    const physics = await createPhysics();
    onTestFinished(() => physics.world.free());
    new GroundColliders(physics, store).update();
    physics.world.step();
    const solidAt = (x: number, z: number) => {
      const hit = physics.world.castRay(
        new physics.rapier.Ray({ x, y: 50, z }, { x: 0, y: -1, z: 0 }),
        100,
        true,
      );
      return hit ? 50 - hit.timeOfImpact : undefined;
    };
    for (const [x, z] of inside) {
      const point = new Vector3(x, store.heightAt(x, z), z);
      const eye = point.clone().add(new Vector3(-8, 90, 12));
      const ray = new Ray(eye, point.clone().sub(eye).normalize());
      expect(pickGround(store, ray).distanceTo(point)).toBeLessThan(0.001);
      expect(Math.abs(solidAt(x, z) - point.y)).toBeLessThan(0.3);
    }
    expect([solidAt(grid.east + 0.5, pond[1]), solidAt(pond[0], grid.south + 0.5)]).toEqual([
      undefined,
      undefined,
    ]);
  },
);

test("a navmesh covers an off-centre map from corner to corner, and follows it as it grows", async () => {
  const game = await gameWith({ land: { size: [60, 20], center: [200, -100], sea: -5 } });
  const map = await loadMap("land", { daemon: game.url });
  const navigation = await createNavMesh(map.store);
  onTestFinished(() => {
    navigation.dispose();
    map.close();
  });
  const reaches = (x: number, z: number) =>
    navigation.findPath({ x: 172, y: 0, z: -108 }, { x, y: 0, z }) !== undefined;
  expect([reaches(228, -92), reaches(228, -70)]).toEqual([true, false]);
  await game.edit("land", { tool: "resize", extend: { south: 30 } });
  await expect.poll(() => reaches(228, -70)).toBe(true);
});

test("the mirror and the ground follow a map that grows, is cropped and shifts", async () => {
  const game = await gameWith({ land: { ...HILLS, size: 40, scatter: { treeRound: 1 } } });
  const live = await follow(game, "land");
  const eye: Spot = [15, 15];
  live.followGround((grid) => viewsFrom(grid, eye));
  const steps = [
    { east: 30 },
    // The same size in another place.
    { west: 9, east: -9 },
    // Rows are written with runs from here, though the longer side is not theirs.
    { north: 1100 },
    // It now comes coarse, with a window in full.
    { north: 1000 },
    // Neither the origin nor the eye's windows are on it.
    { south: -2000 },
  ];
  for (const extend of steps) {
    const foreseen = extended(live.grid, { north: 0, east: 0, south: 0, west: 0, ...extend });
    await live.edit({ tool: "resize", extend, crop: true });
    const at: Spot = [live.grid.east - 4.3, live.grid.south - 3.6];
    await live.edit({ tool: "sculpt", at, radius: 6, height: 3 });
    await live.edit({ tool: "paint", at, radius: 6, material: "mud" });
    await live.groundSettled();
    expect(live.file).toEqual(game.read("land"));
    expect([live.grid, live.ground.grid]).toEqual([foreseen, foreseen]);
    expect(live.ground.heightAt(...at)).toBeCloseTo((await query(game, at)).height, 2);
    expect(live.ground.cellAt(...at).material.name).toBe("mud");
    const trees = [...live.ground.scatter.instances()];
    expect(trees.length).toBeGreaterThan(0);
    expect(trees.filter(({ x, z }) => !isWithin(foreseen, x, z))).toEqual([]);
  }
});

test("a long, narrow build streams its detail to the far end", async () => {
  const shape = { size: [2500, 70], center: [3000, 500] };
  const game = await gameWith({ land: { hills: { amplitude: 9, wavelength: 12 }, ...shape } });
  const map = await loadMap("land", {
    build: build(game),
    rect: [
      [1750, 465],
      [1751, 466],
    ],
  });
  for (const spot of [
    [1760.5, 470.5],
    [4241.5, 533.5],
  ] as Spot[]) {
    await map.lookFrom(spot);
    expect(map.store.sheets.map(({ level }) => level)).toEqual([0, 1, 2]);
    expect(map.heightAt(...spot)).toBeCloseTo((await query(game, spot)).height, 2);
  }
});

test.each([0.25, 3.3, 92.602])("on %d m cells the daemon takes the editor's widest brushes", async (cell) => {
  const game = await gameWith({ land: { size: 10 * cell, cell } });
  for (const setting of [BRUSH_SETTINGS.radius, BRUSH_SETTINGS.patchRadius]) {
    const dab = { tool: "sculpt", at: [0, 0], radius: rangeOn(setting, cell).max, height: 1 };
    expect((await game.edit("land", dab)).changed.points).toBe(121);
  }
});
