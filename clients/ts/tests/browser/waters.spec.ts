import { expect } from "@playwright/test";
import { differing, meanAround } from "../viewer/pixels.ts";
import { test } from "../viewer/test.ts";

test("a lake and a river are drawn in their own hollows, and draining them restores every pixel", async ({
  view,
}) => {
  view.game.write("field", { size: 64, sea: -20, ground: { base: "dirt", steep: "dirt" } });
  await view.open("field", { eye: [0, 50, 0.01], target: [0, 0, 0] }, { quality: "minimum" });
  const edit = (edit: object) => view.game.edit("field", edit);
  for (const x of [-12, 12]) await edit({ tool: "sculpt", at: [x, -8], radius: 8, height: -4 });
  await edit({
    tool: "river",
    along: [
      [-20, 12],
      [20, 12],
    ],
    depth: 3,
    material: "dirt",
    name: "brook",
  });
  const blueness = async () => {
    const [picture, found] = [await view.picture(), []];
    for (const spot of [
      [-12, -8],
      [12, -8],
      [0, 12],
    ]) {
      const [red, , blue] = meanAround(picture, await view.pixelOf(spot));
      found.push(blue > red);
    }
    return found;
  };
  expect(await blueness()).toEqual([false, false, true]);
  await edit({ tool: "feature", name: "brook", remove: true });
  const dry = await view.picture();
  await edit({ tool: "lake", at: [-12, -8], name: "pond" });
  expect(await blueness()).toEqual([true, false, false]);
  await edit({ tool: "lake", name: "pond", clear: true });
  expect(differing(dry, await view.picture())).toEqual([]);
});

test("a river's water moves downstream, and a bridge is drawn over it until its road goes", async ({
  view,
}) => {
  view.game.write("field", { size: 64, sea: -20, ground: { base: "dirt", steep: "dirt" } });
  await view.open("field", { eye: [0, 12, 0.001], target: [0, 0, 0] }, { quality: "minimum", motion: "" });
  const edit = (edit: object) => view.game.edit("field", edit);
  const eastward = [
    [-30, 0],
    [30, 0],
  ];
  /** Which way the water's pattern goes. The bed shows through it, so this compares what changes between frames. */
  const drift = async () => {
    const frames = [];
    for (const seconds of [5, 5.4, 5.8]) frames.push((await view.pictureAt(seconds)).data);
    const change = (frame: number, at: number) => frames[frame + 1][at * 4] - frames[frame][at * 4];
    const likeness = (shift: number) => {
      let sum = 0;
      for (let y = 60; y < 120; y++) {
        for (let x = 40; x < 200; x++) sum += change(0, y * 240 + x) * change(1, y * 240 + x + shift);
      }
      return sum;
    };
    return likeness(2) > likeness(-2) ? "east" : "west";
  };
  await edit({ tool: "river", name: "brook", along: eastward, widths: [10, 10], depth: 2 });
  expect(await drift()).toBe("east");
  await edit({ tool: "feature", name: "brook", set: { along: eastward.toReversed() } });
  expect(await drift()).toBe("west");

  const isBlue = async () => {
    const [red, , blue] = meanAround(await view.picture(), [120, 90]);
    return blue > red;
  };
  await edit({
    tool: "road",
    name: "lane",
    along: [
      [0, -20],
      [0, 20],
    ],
  });
  expect(await isBlue()).toBe(false);
  await edit({ tool: "feature", name: "lane", remove: true });
  expect(await isBlue()).toBe(true);
});
