// Features in the client, the runtime and the editor's session, on a real daemon.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { createApi, viewsFrom } from "@spawnite/client";
import { createNavMesh } from "@spawnite/runtime/navmesh";
import { createPhysics, GroundColliders, Walker } from "@spawnite/runtime/rapier";
import { loadMap } from "@spawnite/runtime/server";
import { expect, onTestFinished, test, vi } from "vitest";
import WebSocket from "ws";
import { handlesOf } from "../../editor/src/gestures/features/handles.ts";
import { reshapeBy } from "../../editor/src/gestures/features/pulls.ts";
import { OpenMap } from "../../editor/src/session/open-map.ts";
import { createStores } from "../../editor/src/state/stores.ts";
import { recordedControls } from "../fixtures/controls.ts";
import { binary } from "../fixtures/game.ts";
import { follow, gameWith } from "../fixtures/live.ts";

const line = (...flat: number[]) => [flat.slice(0, 2), flat.slice(2)];
const BROOK = { tool: "river", name: "brook", along: line(0, -40, 0, 40), widths: [10, 10], depth: 2 };
const LANE = { tool: "road", name: "lane", along: line(-24, 0, 24, 0), width: 5 };

/** A river from north to south across a flat map, and a road over it. */
async function crossing() {
  const game = await gameWith({ field: { size: 64, sea: -20 } });
  await game.edit("field", { edits: [BROOK, LANE] });
  const map = await loadMap("field", { daemon: game.url });
  onTestFinished(() => map.close());
  return { game, map };
}

test("a store follows features through a preview, a removal and a restart, and keeps those that did not change", async () => {
  const { game } = await crossing();
  const live = await follow(game, "field");
  live.followGround((grid) => viewsFrom(grid, [0, 0]));
  const settled = async () => {
    await live.groundSettled();
    return live.ground.features;
  };
  const [brook, lane] = await settled();
  await live.preview({ tool: "feature", name: "lane", move: [0, 9] });
  const [same, moved] = await settled();
  expect([same === brook, moved.along]).toEqual([true, line(-24, 9, 24, 9)]);
  await live.preview();
  expect(await settled()).toEqual([brook, lane]);
  await live.edit({ tool: "feature", name: "lane", remove: true });
  expect(await settled()).toEqual([brook]);
  await game.stop();
  game.write("field", { size: 64 });
  await game.start();
  await expect.poll(settled, { timeout: 10_000 }).toEqual([]);
});

test("a built map and a live one give the features, the current and the deck", async () => {
  const { game, map: live } = await crossing();
  execFileSync(binary("spawnite"), ["build", "--game", game.folder]);
  for (const map of [live, await loadMap("field", { build: join(game.folder, "public/terrain") })]) {
    const { brook, lane } = map.features;
    expect([brook.tool, lane.along, lane.bridges.length]).toEqual(["river", LANE.along, 1]);
    expect(map.currentAt(2, 15)).toEqual({
      x: expect.closeTo(0),
      z: expect.closeTo(Math.min(...brook.speeds)),
    });
    expect(map.currentAt(2, 15).z).toBeGreaterThan(0.1);
    expect([map.currentAt(20, 15), map.currentAt(40, 0)]).toEqual([{ x: 0, z: 0 }, undefined]);
    expect(map.deckHeightAt(0, 1)).toBeGreaterThan(map.heightAt(0, 1) + map.waterDepthAt(0, 1));
    expect([map.deckHeightAt(0, 4), map.deckHeightAt(20, 0)]).toEqual([undefined, undefined]);
  }
});

test("a walker crosses a bridge, is kept on it by the rail, and falls when the road goes", async () => {
  const { game, map } = await crossing();
  const physics = await createPhysics();
  onTestFinished(() => physics.world.free());
  const walker = new Walker(physics, { x: -12, y: map.heightAt(-12, 0), z: 0 });
  const colliders = new GroundColliders(physics, map.store, { players: [walker.body], passable: () => true });
  const play = (seconds: number, x: number, z: number) =>
    Array.from({ length: seconds * 60 }, () => {
      colliders.update();
      physics.world.step();
      walker.update(1 / 60, { x, z });
      return walker.position.y;
    });
  expect(Math.min(...play(5, 1, 0))).toBeGreaterThan(-0.1);
  expect(walker.position.x).toBeGreaterThan(9.5);
  play(2.5, -1, 0);
  play(2, 0, 1);
  const { x, y, z } = walker.position;
  expect([y, z]).toEqual([expect.closeTo(map.deckHeightAt(x, z), 1), expect.closeTo(2, 1)]);
  const owners = physics.world.colliders.getAll().map((collider) => colliders.ownerOf(collider));
  expect(owners).toContainEqual({ type: "bridge", name: "lane" });

  await game.edit("field", { tool: "feature", name: "lane", remove: true });
  await expect.poll(() => map.features.lane).toBeUndefined();
  expect(play(1, 0, 0).at(-1)).toBeLessThan(-1.5);
});

test("the navmesh crosses a river where its bridge is, and along a road that joins on the bridge", async () => {
  const { game, map } = await crossing();
  const navigation = await createNavMesh(map.store);
  onTestFinished(() => navigation.dispose());
  const after = async (edit: object, from: number[], to: number[]) => {
    const before = map.store.features;
    await game.edit("field", edit);
    await expect.poll(() => map.store.features !== before).toBe(true);
    await navigation.settled();
    const [start, goal] = [from, to].map(([x, z]) => ({ x, y: map.deckHeightAt(x, z) ?? 0, z }));
    return navigation.findPath(start, goal);
  };
  const path = await after({ tool: "feature", name: "lane", move: [0, -15] }, [-20, 20], [20, 20]);
  expect(Math.min(...path.map(({ z }) => z))).toBeCloseTo(-13, 0);
  const jetty = { tool: "road", name: "jetty", along: line(0, -15, 0, 0), width: 4 };
  expect(await after(jetty, [-20, -15], [0, -3])).toBeDefined();
  await game.edit("field", { tool: "feature", name: "jetty", remove: true });
  expect(await after({ tool: "feature", name: "lane", remove: true }, [-20, 20], [20, 20])).toBeUndefined();
});

test("the editor lists unsaved features, but not those of a preview", async () => {
  vi.stubGlobal("WebSocket", WebSocket);
  const [game, stores] = [await gameWith({ field: { size: 64 } }), createStores()];
  const url = new URL(game.url).origin;
  const map = new OpenMap(url, createApi(url), "field", stores);
  onTestFinished(() => map.close());
  map.live.followGround((grid) => viewsFrom(grid, [0, 0]));
  await map.live.groundSettled();
  const widths = () => [map.live.ground, stores.status.getState()].map(({ features }) => features[0]?.width);
  await map.drafting.preview(LANE);
  await map.live.groundSettled();
  expect(widths()).toEqual([5, undefined]);
  // The ground is already as this leaves it.
  await map.drafting.edit(LANE);
  expect(widths()).toEqual([5, 5]);
  await map.drafting.preview({ tool: "feature", name: "lane", set: { width: 8 } });
  await map.live.groundSettled();
  expect(widths()).toEqual([8, 5]);
  await map.drafting.preview();
  map.drafting.reverse("undo");
  await expect.poll(widths).toEqual([undefined, undefined]);
});

test("the daemon takes a pull on every handle of every kind of feature, and each changes it", async () => {
  const live = await follow(await gameWith({ field: { size: 64, sea: -20 } }), "field");
  const triangle = [
    [-10, -10],
    [10, -10],
    [0, 10],
  ];
  const edits = [
    { tool: "road", along: triangle, radius: 3 },
    { tool: "road", along: [...triangle, triangle[0]], widths: [3, 4, 5, 3], banking: [0, 5, 0, 0] },
    { tool: "river", along: triangle, radius: 2 },
    { tool: "pad", at: [0, 0], radius: 5 },
    { tool: "pad", rect: line(-5, -5, 5, 5) },
    { tool: "pad", polygon: triangle },
    { tool: "stamp", at: [0, 0], radius: 9 },
    { tool: "stamp", rect: line(-9, -5, 9, 5), yaw: 170 },
  ];
  live.followGround((grid) => viewsFrom(grid, [0, 0]));
  const pulled = new Set();
  const steps = { metres: 0.01, degrees: 1, times: 0.01 };
  for (const edit of edits) {
    await live.edit({ ...edit, name: "it" });
    await live.groundSettled();
    const [feature] = live.ground.features;
    for (const handle of handlesOf(feature, 0, () => 0.1)) {
      const pull = { to: [handle.spot[0] + 2, handle.spot[1] + 0.7], rise: 1, reach: 0, steps };
      const answer = await live.preview({
        tool: "feature",
        name: feature.name,
        ...reshapeBy(feature, handle, pull, []),
      });
      expect(answer.unchanged, `${handle.does} of ${JSON.stringify(edit)}`).toBeFalsy();
      pulled.add(handle.does);
    }
    await live.edit({ tool: "feature", name: "it", remove: true });
  }
  expect(pulled.size).toBe(7);
});

test("with the mask on, Road and River still make features, planned or not, and Scale scales", async () => {
  const game = await gameWith({ field: { size: 100, sea: -20, hills: { amplitude: 4, wavelength: 80 } } });
  const { set, controls, edits } = recordedControls();
  const make = async (settings: object, ...spots: number[][]) => {
    set({ masked: true, where: { above: -10 }, ...settings });
    for (const [x, z] of spots) {
      controls.gesture.press({ x, y: 0, z });
      controls.gesture.release();
    }
    await controls.gesture.apply?.();
    return (await game.edit("field", edits.pop())).summary;
  };
  expect(await make({ tool: "road", plan: true }, [-30, 0], [30, 20])).toMatch(/^made "road@-30,0"/);
  expect(await make({ tool: "river", plan: false }, [-30, -30], [30, -30])).toMatch(/^made "river@-30,-30"/);
  expect(await make({ tool: "river", plan: true }, [0, 30])).toMatch(/^made "river@0,30"/);
  expect(await make({ tool: "scale" }, [10, 10])).toMatch(/^scaled .* by 1\.3/);
});
