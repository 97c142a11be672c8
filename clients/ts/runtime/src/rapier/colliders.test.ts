import { GroundStore, gridOf } from "@spawnite/client";
import { expect, onTestFinished, test } from "vitest";
import { seeded } from "../../../tests/fixtures/seeded.ts";
import { createPhysics, GroundColliders } from "./index.ts";

test("through random changes to the props, each solid one has one collider, which lasts until it moves", async () => {
  const physics = await createPhysics();
  onTestFinished(() => physics.world.free());
  const [store, random, passable] = [new GroundStore(), seeded(2), new Set<string>()];
  const colliders = new GroundColliders(physics, store, { passable: (name) => passable.has(name) });
  const views = [{ level: 0, channels: ["props"] }];
  const props = new Map();
  const handles = new Map();
  for (let round = 0; round < 200; round++) {
    const name = `box-${Math.floor(random() * 8)}`;
    const choice = random();
    handles.delete(name);
    if (choice < 0.6) props.set(name, { name, kind: "box", position: [round, 0, 0], yaw: 0, scale: 1 });
    else if (choice < 0.8) props.delete(name);
    else if (!passable.delete(name)) passable.add(name);
    store.apply({
      grid: gridOf({ size: 8 }),
      views,
      rects: [],
      sea: 0,
      props: [...props.values()],
    });
    if (random() < 0.3) continue;
    colliders.update();
    const built = physics.world.colliders.getAll().map((it) => [colliders.ownerOf(it).name, it]);
    const solid = [...props.values()].filter((prop) => !passable.has(prop.name));
    expect(built.map(([owner, it]) => [owner, it.translation().x]).sort()).toEqual(
      solid.map((prop) => [prop.name, prop.position[0]]).sort(),
    );
    for (const [owner, { handle }] of built) {
      expect(handle).toBe(handles.get(owner) ?? handle);
      handles.set(owner, handle);
    }
  }
});
