import { viewsFrom } from "@spawnite/client";
import { createPhysics, GroundColliders } from "@spawnite/runtime/rapier";
import { expect, onTestFinished, test } from "vitest";
import { follow, gameWith } from "../fixtures/live.ts";

async function following(map: object, level = 0) {
  const live = await follow(await gameWith({ wood: { size: 64, ...map } }), "wood");
  live.followGround((grid) => (level === 0 ? viewsFrom(grid, [0, 0]) : [{ level, channels: ["scatter"] }]));
  await live.groundSettled();
  const named = (name: string) =>
    [...live.ground.scatter.instances()].filter(({ kind }) => kind.name === name);
  return { live, named };
}

test("a client is sent each instance's lean, and from afar the small kinds that are drawn far", async () => {
  const kinds = { rockFlat: { align: 1 }, bushRound: { drawDistance: 400 } };
  const scatter = { rockFlat: 1, bushRound: 1, grassTuft: 1, kinds };
  const { named } = await following({ hills: { amplitude: 12 }, scatter }, 1);
  expect(named("rockFlat").some(({ pitch }) => pitch < -2)).toBe(true);
  expect(named("rockFlat").some(({ roll }) => roll > 2)).toBe(true);
  expect(named("bushRound")[0]).toMatchObject({ pitch: 0, roll: 0, kind: { drawDistance: 400 } });
  expect(named("grassTuft")).toEqual([]);
});

test("a kind's collision decides whether it is solid, and the colliders follow a change to it", async () => {
  const { live, named } = await following({ scatter: { treeRound: 0.3, bushRound: 0.3 } });
  const physics = await createPhysics();
  onTestFinished(() => physics.world.free());
  const colliders = new GroundColliders(physics, live.ground, { players: [] });
  const solidShare = (name: string) => {
    for (let frame = 0; frame < 30; frame++) colliders.update();
    physics.world.step();
    const isSolid = ({ x, z }: { x: number; z: number }) =>
      physics.world.castRay(new physics.rapier.Ray({ x, y: 0.5, z }, { x: 0, y: -1, z: 0 }), 0.1, true);
    return named(name).filter(isSolid).length / named(name).length;
  };
  expect([solidShare("treeRound"), solidShare("bushRound")]).toEqual([1, expect.closeTo(0, 0.5)]);
  const kinds = { treeRound: { collision: "none" }, bushRound: { collision: "hull" } };
  await live.edit({ tool: "fields", set: { scatter: { kinds } } });
  await live.groundSettled();
  expect([solidShare("treeRound"), solidShare("bushRound")]).toEqual([expect.closeTo(0, 0.5), 1]);
});
