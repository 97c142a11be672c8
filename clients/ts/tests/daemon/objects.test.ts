import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createNavMesh } from "@spawnite/runtime/navmesh";
import { createPhysics, GroundColliders } from "@spawnite/runtime/rapier";
import { loadMap, ofType } from "@spawnite/runtime/server";
import { expect, onTestFinished, test } from "vitest";
import { binary } from "../fixtures/game.ts";
import { gameWith } from "../fixtures/live.ts";

const spots = (text: string) => text.split(" ").map((spot) => spot.split(",").map(Number));

const ARENA = {
  size: 64,
  properties: { music: "dawn" },
  groups: { later: { hidden: true } },
  regions: {
    gate: { polygon: spots("0,0 12,0 12,4 4,4 4,12 0,12"), properties: { type: "trigger" } },
    vault: { center: [0, 0], radius: 30, group: "later" },
  },
  features: {
    wall: { tool: "line", along: spots("-20,-10 20,-10"), kind: "wall" },
    patrol: { tool: "line", along: spots("0,20 8,20"), properties: { speed: 2 } },
  },
  props: {
    start: { kind: "marker", position: [2, 2], properties: { type: "spawn", team: "red" } },
    ghost: { kind: "marker", position: [3, 3], group: "later", properties: { type: "spawn" } },
    plank: { kind: "box", position: [-20, 20], roll: 30, scale: [8, 0.2, 2] },
  },
};

test("a built map and a live one have the game's data, its polygons as query does, and nothing hidden", async () => {
  const game = await gameWith({ arena: ARENA });
  execFileSync(binary("spawnite"), ["build", "--game", game.folder]);
  const live = await loadMap("arena", { daemon: game.url });
  onTestFinished(() => live.close());
  const points = Array.from({ length: 81 }, (_, at) => [(at % 9) * 2 - 2, Math.floor(at / 9) * 2 - 2]);
  const asked = { method: "POST", body: JSON.stringify({ points }) };
  const samples = (await (await fetch(`${game.url}/maps/arena/query`, asked)).json()).points;
  for (const map of [await loadMap("arena", { build: join(game.folder, "public/terrain") }), live]) {
    expect(map.properties).toEqual({ music: "dawn" });
    expect(ofType(map.markers, "spawn")).toMatchObject([
      { name: "start", x: 2, properties: { team: "red" } },
    ]);
    expect(Object.keys(map.props)).toEqual(["start", "plank"]);
    expect(map.features.patrol).toMatchObject({ length: 8, properties: { speed: 2 } });
    expect(points.map(([x, z]) => map.regionsAt(x, z))).toEqual(
      samples.map(({ regions = [] }) => regions.map(({ name }) => name)),
    );
    expect(map.regionsAt(2, 10)).toEqual(["gate"]);
  }
});

test("a game that shows a draft has its regions", async () => {
  const game = await gameWith({ arena: ARENA });
  const edit = (radius: number) =>
    game.edit("arena", { tool: "region", name: "pit", set: { center: [-9, 0], radius }, draft: "ana" });
  await edit(1);
  const map = await loadMap("arena", { daemon: game.url, draft: "ana" });
  onTestFinished(() => map.close());
  expect([map.regionsAt(-9, 0), map.regionsAt(-9, 3)]).toEqual([["pit"], []]);
  await edit(4);
  await expect.poll(() => map.regionsAt(-9, 3)).toEqual(["pit"]);
});

test("a wall and a tilted prop are solid where they are drawn, and a path goes round the wall", async () => {
  const game = await gameWith({ arena: ARENA });
  const [map, physics] = await Promise.all([loadMap("arena", { daemon: game.url }), createPhysics()]);
  const { world, rapier } = physics;
  onTestFinished(() => map.close());
  const player = world.createRigidBody(rapier.RigidBodyDesc.fixed());
  new GroundColliders(physics, map.store, { players: [player] }).update();
  world.step();
  const topAt = (x: number, z: number) =>
    50 - world.castRay(new rapier.Ray({ x, y: 50, z }, { x: 0, y: -1, z: 0 }), 100, true).timeOfImpact;
  const plank = 2 * Math.tan(Math.PI / 6) + 0.2 / Math.cos(Math.PI / 6);
  expect([topAt(5, -10), topAt(5, -9), topAt(-18, 20)]).toEqual(
    [1.2, 0, plank].map((y) => expect.closeTo(y)),
  );
  world.free();

  const navmesh = await createNavMesh(map.store);
  onTestFinished(() => navmesh.dispose());
  const path = navmesh.findPath({ x: 0, y: 0, z: -5 }, { x: 0, y: 0, z: -15 });
  expect(Math.max(...path.map(({ x }) => Math.abs(x)))).toBeGreaterThan(20);
});

test("examples/walk has the TypeScript that its property types give", async () => {
  const source = join(import.meta.dirname, "../../../../examples/walk/src");
  const game = await gameWith({ arena: { size: 8 } });
  copyFileSync(join(source, "property-types.json"), join(game.folder, "src/property-types.json"));
  execFileSync(binary("spawnite"), ["types", "--game", game.folder]);
  const [written, kept] = [join(game.folder, "src"), source].map((it) =>
    readFileSync(join(it, "property-types.d.ts"), "utf8"),
  );
  expect(written).toBe(kept);
});
