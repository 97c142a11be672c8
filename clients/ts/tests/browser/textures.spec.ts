import { expect } from "@playwright/test";
import { imageOf, meanAround, pixelsWhere, type Rgb } from "../viewer/pixels.ts";
import { test } from "../viewer/test.ts";

const FIELD = { size: 64, sea: -9, ground: { base: "dirt" } };
const above = (height: number) => ({ eye: [0, height, 0.01], target: [0, 0, 0] });
const plain = (colour: Rgb) => imageOf(() => colour, 4);
const GREY = { from: "dirt", texture: "grey.png", rotate: false };

test("a normal map lights the ground by its convention, and occlusion shades it", async ({ view }) => {
  view.publish("grey.png", plain([150, 150, 150]));
  view.publish("up.png", plain([128, 218, 218]));
  view.publish("packed.png", plain([0, 255, 0]));
  const materials = {
    level: { ...GREY, bumps: 0 },
    north: { ...GREY, normalTexture: "up.png" },
    south: { ...GREY, normalTexture: "up.png", normalConvention: "directx" },
    shut: { ...GREY, bumps: 0, occlusionTexture: "packed.png" },
  };
  view.game.write("field", { ...FIELD, materials });
  const xOf = (name: string) => 4 * Object.keys(materials).indexOf(name) - 6;
  const rectOf = (name: string) => [-2, 2].map((out) => [xOf(name) + out, out]);
  const edits = Object.keys(materials).map((material) => ({
    tool: "fill",
    material,
    rect: rectOf(material),
  }));
  await view.open("field", above(18), { quality: "minimum" });
  await view.game.edit("field", { edits });
  await view.page.evaluate(() => void viewer.daylight.sun.position.set(0, 0.6, -0.8));
  const picture = await view.picture();
  const light = async (name: string) => meanAround(picture, await view.pixelOf([xOf(name), 0]))[1];
  const level = await light("level");
  expect(await light("north")).toBeGreaterThan(level + 5);
  expect(await light("south")).toBeLessThan(level - 20);
  expect(await light("shut")).toBeLessThan(level - 10);
});

test("a 2048 px texture shows its finest lines, and a broken map is reported once", async ({ view }) => {
  view.publish(
    "fine.png",
    imageOf((u) => ((u * 1024) % 2 < 1 ? [220, 0, 0] : [0, 0, 220]), 2048),
  );
  view.publish("broken.png", "not an image");
  const materials = {
    dirt: { texture: "fine.png", tile: 100, rotate: false, bumps: 0 },
    rock: { roughnessTexture: "broken.png", occlusionTexture: "broken.png" },
    sand: { normalTexture: "broken.png" },
  };
  view.game.write("field", {
    ...FIELD,
    ground: { base: "dirt", rules: [{ above: 9, material: "sand" }] },
    materials,
  });
  await view.open("field", above(2), { quality: "medium" });
  const red = pixelsWhere(await view.picture(), ([red, , blue]) => red > 2 * blue);
  expect(red.length / (240 * 180)).toBeGreaterThan(0.25);
  expect(await view.page.evaluate(() => viewer.problems)).toEqual([expect.stringContaining('"broken.png"')]);
});
