import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createNavMesh, modelTriangles } from "@spawnite/runtime/navmesh";
import { createPhysics, GroundColliders, Walker } from "@spawnite/runtime/rapier";
import { loadMap } from "@spawnite/runtime/server";
import { expect, onTestFinished, test } from "vitest";
import { gameWith } from "../fixtures/live.ts";
import { block, footbridge } from "../fixtures/models.ts";

/** A footbridge over a cut that runs the whole length of the map. */
async function bridged() {
  const game = await gameWith({ flat: { size: 32 } });
  const publish = (bytes: Buffer) => writeFileSync(join(game.folder, "public/bridge.glb"), bytes);
  mkdirSync(join(game.folder, "public"));
  publish(footbridge().glb());
  const cut = {
    tool: "holes",
    rect: [
      [-4, -16],
      [4, 16],
    ],
  };
  await game.edit("flat", {
    edits: [cut, { tool: "place", props: [{ model: "bridge", position: [0, 0, 0] }] }],
  });
  return { game, publish };
}

test("a walker climbs a model's steps and crosses it, and falls once its file is another", async () => {
  const { game, publish } = await bridged();
  const [map, physics] = [await loadMap("flat", { daemon: game.url }), await createPhysics()];
  onTestFinished(() => map.close());
  onTestFinished(() => physics.world.free());
  const walker = new Walker(physics, { x: -10, y: 0, z: 1 });
  const colliders = new GroundColliders(physics, map.store, {
    players: [walker.body],
    models: modelTriangles(map.files),
  });
  const play = async (seconds: number, x: number) => {
    colliders.update();
    await colliders.loaded();
    for (let frame = 0; frame < seconds * 60; frame++) {
      colliders.update();
      physics.world.step();
      walker.update(1 / 60, { x, z: 0 });
    }
    return walker.position;
  };
  expect(await play(2.4, 1)).toMatchObject({ x: expect.closeTo(0, -0.7), y: expect.closeTo(1, 1) });
  const { modelsVersion } = map.store;
  publish(block(0.5).glb());
  await expect.poll(() => map.store.modelsVersion, { timeout: 10_000 }).not.toBe(modelsVersion);
  expect((await play(1, 0)).y).toBeLessThan(-2);
});

test("a build's navmesh and the daemon's route both cross it", async () => {
  const { game } = await bridged();
  const route = await (await fetch(`${game.url}/maps/flat/route?from=-12,9&to=12,9`)).json();
  expect(route).toMatchObject({ reachable: true, climb: { up: expect.closeTo(1, 0) } });
  await fetch(`${game.url}/build`, { method: "POST", body: "{}" });
  await game.stop();
  const map = await loadMap("flat", { build: join(game.folder, "public/terrain") });
  const navigation = await createNavMesh(map.store, { models: modelTriangles(map.files) });
  onTestFinished(() => navigation.dispose());
  const corners = navigation.findPath({ x: -12, y: 0, z: 9 }, { x: 12, y: 0, z: 9 });
  expect(corners?.some(({ z }) => Math.abs(z) < 1.5)).toBe(true);
});
