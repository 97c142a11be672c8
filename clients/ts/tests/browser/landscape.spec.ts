import { expect } from "@playwright/test";
import { meanAround, pixelsWhere, type Rgb } from "../viewer/pixels.ts";
import { test } from "../viewer/test.ts";

const LOW = { quality: "low" };
const MIDDLE: [number, number] = [120, 90];
const isBlue = ([red, green, blue]: Rgb) => blue > green && blue > red;

test("a ridge too far off for the sun's cascades still shades the ground, and distance is hazy", async ({
  view,
}) => {
  view.game.write("field", { size: 1024, cell: 8, sea: -9, ground: { base: "dirt", steep: "dirt" } });
  await view.open("field", { eye: [0, 3, 1], target: [0, 0, 0] }, LOW);
  const open = meanAround(await view.picture(), MIDDLE);
  const rect = [
    [-512, -512],
    [-400, 512],
  ];
  await view.game.edit("field", { tool: "fill", rect, level: 600 });
  expect(meanAround(await view.picture(), MIDDLE)[0]).toBeLessThan(0.75 * open[0]);

  await view.look({ eye: [500, 3, 0], target: [-400, 150, 0] });
  const hazy = meanAround(await view.picture(), MIDDLE);
  await view.page.evaluate(() => Object.assign(viewer.daylight, { haze: 0 }));
  expect(hazy[2]).toBeGreaterThan(meanAround(await view.picture(), MIDDLE)[2] + 25);
});

test("past the edge lies country where it is dry and sea where it is not, with no surf over mud", async ({
  view,
}) => {
  view.game.write("field", { size: 64, sea: -0.3, ground: { base: "dirt", steep: "dirt" } });
  await view.open("field", { eye: [0, 40, 0], target: [50, 0, 0] }, LOW);
  const toward = async (x: number) => {
    await view.look({ eye: [0, 40, 0], target: [x, 0, 0] });
    return meanAround(await view.picture(), MIDDLE);
  };
  expect(isBlue(await toward(50))).toBe(false);
  const rect = [
    [0, -32],
    [32, 32],
  ];
  await view.game.edit("field", { tool: "fill", rect, level: -0.5 });
  expect([isBlue(await toward(50)), isBlue(await toward(-50))]).toEqual([true, false]);

  await view.look({ eye: [0, 8, 0.01], target: [0, 0, 0] });
  const foam = async () => pixelsWhere(await view.picture(), (colour) => Math.min(...colour) > 170).length;
  expect(await foam()).toBeGreaterThan(200);
  await view.game.edit("field", { tool: "fill", all: true, material: "mud" });
  expect(await foam()).toBe(0);
});
