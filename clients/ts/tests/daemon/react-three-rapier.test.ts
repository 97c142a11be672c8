import { setTimeout as sleep } from "node:timers/promises";
import { act, createRoot, extend } from "@react-three/fiber";
import { createPhysics } from "@spawnite/runtime/rapier";
import { loadMap } from "@spawnite/runtime/server";
import type { ReactNode } from "react";
import { Object3D } from "three";
import { expect, onTestFinished, test, vi } from "vitest";
import { gameWith } from "../fixtures/live.ts";
import { addWalker, type Seen, scene, topAt } from "../fixtures/rapier-level.tsx";

/** The real `<Physics>` on a flat map, in a React Three Fiber root that draws nothing. */
async function playing() {
  vi.stubGlobal("IS_REACT_ACT_ENVIRONMENT", true);
  const game = await gameWith({ flat: { size: 64, cell: 1 } });
  const map = await loadMap("flat", { daemon: game.url });
  onTestFinished(() => map.close());
  extend({ Object3D });
  const root = await createRoot({}).configure({
    gl: { render() {}, setSize() {}, setPixelRatio() {} },
    size: { width: 1, height: 1, top: 0, left: 0 },
    frameloop: "never",
  });
  const show = async (element: ReactNode) => act(async () => root.render(element));
  onTestFinished(() => show(null));
  const seen = {} as Seen;
  const level = { map, onReady: (ready: Seen) => Object.assign(seen, ready) };
  const store = await show(scene(level));
  // <Physics> suspends while its Rapier loads.
  while (!seen.colliders) await act(() => sleep(20));
  let frames = 0;
  const play = (seconds: number, each = () => {}) => {
    for (let frame = 0; frame < seconds * 60; frame++) {
      store.getState().advance(++frames / 60);
      each();
    }
  };
  const edit = async (edit: object) => {
    const changed = new Promise((resolve) => onTestFinished(map.onChange(resolve)));
    await Promise.all([game.edit("flat", edit), changed]);
  };
  play(2);
  return { seen, level, show, play, edit };
}

test("its bodies stand on the ground, which follows edits and leaves with its component", async () => {
  const { seen, show, play, edit } = await playing();
  const { physics, player } = seen;
  expect(physics.rapier.World).not.toBe((await createPhysics()).rapier.World);
  expect(player.translation().y).toBeCloseTo(0.5, 1);
  expect(topAt(seen, -20.3, 20.4)).toEqual({ y: expect.closeTo(0, 3), type: "ground" });

  await edit({ tool: "flatten", all: true, level: 3 });
  play(1);
  expect(topAt(seen, -20.3, 20.4).y).toBeCloseTo(3, 3);
  expect(player.translation().y).toBeCloseTo(3.5, 1);

  await edit({ tool: "place", props: [{ name: "crate", kind: "box", position: [-10, 10], scale: 3 }] });
  await edit({ tool: "place", props: [{ name: "curtain", kind: "box", position: [15, -10], scale: 3 }] });
  await edit({ tool: "holes", at: [5, -3], radius: 3 });
  play(2);
  expect(topAt(seen, -10, 10)).toMatchObject({ type: "prop", name: "crate" });
  expect(topAt(seen, 15.3, -10.4)).toEqual({ y: expect.closeTo(3, 3), type: "ground" });
  expect(player.translation().y).toBeLessThan(-5);

  await show(scene());
  expect(physics.world.colliders.len()).toBe(0);
});

test("a walker climbs a hill in its world", async () => {
  const { seen, play, edit } = await playing();
  const walker = addWalker(seen, -14, 10);
  await edit({ tool: "flatten", at: [0, 10], radius: 10, level: 2, strength: 1 });
  play(3.3, () => walker.update(1 / 60, { x: 1, z: 0 }));
  expect(walker.position.x).toBeGreaterThan(-2);
  expect(walker.position.y).toBeCloseTo(2, 1);
  expect(walker.grounded).toBe(true);
});

test("<Physics> may unmount, though it frees its world before the colliders leave, and come again", async () => {
  const { seen, level, show, play } = await playing();
  const first = seen.colliders;
  await show(null);
  await show(scene(level));
  play(2);
  expect(seen.colliders).not.toBe(first);
  expect(seen.player.translation().y).toBeCloseTo(0.5, 1);
});
