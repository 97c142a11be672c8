import { existsSync, readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { PNG } from "pngjs";
import { differing, imageOf, pixelsWhere } from "../viewer/pixels.ts";
import { test } from "../viewer/test.ts";

const SURVEY = join(import.meta.dirname, "../../../../../shared/heightmaps/N44W072.hgt");
const [WIDTH, HEIGHT] = [120, 90];

/** A pixel whose colour is not a number comes out black, which no lit ground is. */
const black = (picture: PNG) => pixelsWhere(picture, (colour) => Math.max(...colour) < 8).length;
/** For a person to look at. */
const keep = (name: string, picture: PNG) =>
  writeFile(test.info().outputPath(`${name}.png`), PNG.sync.write(picture));

test.use({ viewport: { width: WIDTH, height: HEIGHT } });

test("at High, ground, grass and a lake look the same from -500 m to 9,000 m", async ({ view }) => {
  const edit = (edit: object) => view.game.edit("field", edit);
  view.game.write("field", { size: 32, sea: -600, ground: { base: "grass", steep: "grass" } });
  await view.open("field", { eye: [0, 8], target: [0, 0] });
  const picturesAt = async (level: number) => {
    await edit({ tool: "fill", all: true, level });
    await edit({ tool: "flatten", at: [0, 0], radius: 4, falloff: 0.6, strength: 1, level: level - 1 });
    await edit({ tool: "lake", at: [0, 0], level: level - 0.25, name: "pond" });
    await view.look({ eye: [0, level + 3, 7], target: [0, level, 2] });
    const shore = await view.picture();
    await keep(`${level} m`, shore);
    // So near that a pixel is about as small as a height's rounding.
    await view.look({ eye: [0, level + 0.25, 0.01], target: [0, level - 1, 0], fov: 10 });
    const water = await view.picture();
    await edit({ tool: "lake", name: "pond", clear: true });
    return { shore, water };
  };
  const usual = await picturesAt(0);
  const green = pixelsWhere(usual.shore, ([red, green, blue]) => green > red && green > blue + 30);
  expect(green.length).toBeGreaterThan((WIDTH * HEIGHT) / 3);
  for (const level of [-500, 200, 3000, 9000]) {
    const { shore, water } = await picturesAt(level);
    expect.soft(black(shore), `black at ${level} m`).toBe(0);
    expect.soft(differing(usual.shore, shore, 40).length, `shore at ${level} m`).toBeLessThan(WIDTH * 5);
    expect.soft(differing(usual.water, water, 16).length, `water at ${level} m`).toBeLessThan(WIDTH);
  }

  await edit({ tool: "fill", all: true, level: -500 });
  await edit({ tool: "sea", level: 0 });
  await view.look({ eye: [0, -497, 7], target: [0, -500, 2] });
  expect(black(await view.picture()), "black on the sea bed").toBe(0);
});

test("at High, a material's most extreme settings still draw it", async ({ view }) => {
  view.publish(
    "red.png",
    imageOf(() => [220, 0, 0]),
  );
  const mapWith = (settings: object) => ({
    size: 32,
    sea: -600,
    materials: { odd: { from: "dirt", texture: "red.png", ...settings } },
    ground: { base: "odd" },
  });
  const animate = { scroll: [1e300, -1e300], frames: 2, frameTime: 1e-300 };
  view.game.write("field", mapWith({ tile: 1e-300, hexTiling: true, sharpness: 64, bumps: 2, animate }));
  await view.open("field", { eye: [0, 6, 0.01], target: [0, 0, 0] });
  for (const seconds of [0, 100]) {
    const red = pixelsWhere(await view.pictureAt(seconds), ([red, green]) => red > 2 * green + 40);
    expect(red.length).toBe(WIDTH * HEIGHT);
  }
});

test("at High, a real survey's summit is lit, from afar and on foot", async ({ view }) => {
  test.skip(!existsSync(SURVEY), "../shared/heightmaps is absent");
  await view.start();
  const route = new URL("/maps/valley/import?name=N44W072.hgt", view.game.url);
  const reply = await fetch(route, { method: "POST", body: readFileSync(SURVEY) });
  expect(reply.ok, await reply.text()).toBe(true);
  // Mount Washington, at row 875 and column 836.
  const { size } = view.game.read("valley");
  const [x, z] = [836, 875].map((index, axis) => (index / 1200 - 0.5) * size[axis]);
  // The file's rows fall between the map's, which rounds the summit's 1908 m off a little.
  expect(await view.game.heightAt("valley", x, z)).toBeGreaterThan(1895);
  const views = {
    afar: { eye: [x, 4000, z + 6000], target: [x, 1500, z] },
    "on foot": { eye: [x, z], target: [x + 5, z + 5] },
  };
  await view.open("valley", views.afar);
  for (const [name, from] of Object.entries(views)) {
    await view.look(from);
    const picture = await view.picture();
    await keep(name, picture);
    expect(black(picture), name).toBe(0);
    const land = pixelsWhere(picture, ([red, , blue]) => red > blue - 20);
    expect(land.length, name).toBeGreaterThan((WIDTH * HEIGHT) / 4);
  }
});
