import { expect } from "@playwright/test";
import { colourAt, differing, imageOf, meanAround, pixelsWhere, type Rgb } from "../viewer/pixels.ts";
import { test } from "../viewer/test.ts";

const HILLS = { seed: 3, size: 64, sea: -9, hills: { amplitude: 3, wavelength: 30, detail: 0.3 } };
const DIRT = { size: 128, sea: -9, ground: { base: "dirt" } };
const above = (height: number) => ({ eye: [0, height, 0.01], target: [0, 0, 0] });
const MIDDLE: [number, number] = [120, 90];
const MINIMUM = { quality: "minimum" };
const [RED, BLUE]: Rgb[] = [
  [220, 0, 0],
  [0, 0, 220],
];
const isRed = ([red, , blue]: Rgb) => red > blue;

test("painting sand changes the colour there and nowhere else, and undo restores every pixel", async ({
  view,
}) => {
  view.game.write("field", HILLS);
  await view.open("field", above(22));
  const before = await view.picture();
  await view.game.edit("field", { tool: "paint", at: [4, 2], radius: 3, material: "sand" });
  const painted = await view.picture();

  const [centre, rim] = [await view.pixelOf([4, 2]), await view.pixelOf([9, 2])];
  const [grass, sand] = [meanAround(before, centre), meanAround(painted, centre)];
  expect([grass[1] > grass[0], sand[0] > sand[1], sand[2] > grass[2] + 50]).toEqual([true, true, true]);
  const strays = differing(before, painted).filter(
    ([x, y]) => Math.hypot(x - centre[0], y - centre[1]) > rim[0] - centre[0],
  );
  expect(strays).toEqual([]);

  await view.game.edit("field", { tool: "sculpt", at: [-4, 0], radius: 6, height: 5 });
  expect(differing(painted, await view.picture()).length).toBeGreaterThan(2000);
  for (const expected of [painted, before]) {
    await fetch(`${view.game.url}/maps/field/undo`, { method: "POST", body: "{}" });
    expect(differing(expected, await view.picture())).toEqual([]);
  }
});

test("no sky shows through the seams between levels, on a map with a window of detail", async ({ view }) => {
  const hills = { amplitude: 60, wavelength: 14, detail: 1 };
  view.game.write("vast", { seed: 5, size: 2600, sea: -99, hills, ground: { base: "grid", steep: "grid" } });
  await view.open("vast", above(99), MINIMUM);
  await view.page.evaluate(() => {
    for (const name of ["sky", "sea"]) viewer.scene.getObjectByName(name).material.visible = false;
    viewer.scene.background = new viewer.three.Color("#ff00ff");
  });
  // The levels are those of an eye on the ground. From high above it, every seam is in plain view.
  for (const [x, z, height] of [
    [0, 0, 330],
    [37, -55, 700],
    [-301.5, 207.25, 1100],
  ]) {
    await view.look({ eye: [x, z], target: [x, z - 1] });
    const open = await view.page.evaluate(
      ([x, z, height]) => {
        const { camera, ground, renderer, scene } = viewer;
        const all = Object.assign(camera.clone(), { fov: 179.99, near: 0.001 });
        all.position.y = 31;
        all.lookAt(x, 0, z);
        all.updateProjectionMatrix();
        ground.update(renderer, all);
        camera.position.set(x + 90, height, z + 120);
        camera.lookAt(x, 0, z);
        renderer.render(scene, camera);
        const [gl, texels] = [renderer.getContext(), new Uint8Array(innerWidth * innerHeight * 4)];
        gl.readPixels(0, 0, innerWidth, innerHeight, gl.RGBA, gl.UNSIGNED_BYTE, texels);
        return texels.filter((green, at) => at % 4 === 1 && green === 0 && texels[at - 1] === 255).length;
      },
      [x, z, height],
    );
    expect(open).toBe(0);
  }
});

test("a cliff's texture is not stretched", async ({ view }) => {
  view.publish(
    "stripes.png",
    imageOf((_, v) => (v < 0.5 ? RED : BLUE)),
  );
  const materials = { cliff: { texture: "stripes.png", tile: 2 } };
  view.game.write("field", { size: 64, sea: -9, materials, ground: { base: "cliff", steep: "cliff" } });
  await view.open("field", { eye: [0, 15, 20], target: [0, 15, 0] }, MINIMUM);
  await view.game.edit("field", {
    tool: "flatten",
    rect: [
      [-30, -30],
      [30, 0],
    ],
    level: 30,
  });
  const wall = await view.picture();
  const column = Array.from({ length: wall.height }, (_, y) => isRed(colourAt(wall, [120, y])));
  // The picture is 18.2 m of wall, which one cell of the map holds, and a stripe is a metre.
  expect(column.filter((red, y) => y > 0 && red !== column[y - 1]).length).toBeCloseTo(18.5, -0.3);
});

test("only the textures that a map uses are loaded, and the flat set loads none", async ({ view }) => {
  const images: string[] = [];
  view.page.on("request", (request) =>
    images.push(...(request.url().match(/[a-z-]+?-(stylised|photographed)(-detail)?/) ?? []).slice(0, 1)),
  );
  const loadedBy = async (edit: object) => {
    await view.game.edit("field", edit);
    await view.picture();
    return images.splice(0).sort();
  };
  view.game.write("field", { ...DIRT, ground: { base: "dirt", steep: "dirt" } });
  view.game.write("materials", { set: "flat" });
  await view.open("field", above(9), MINIMUM);
  expect(await loadedBy({ tool: "paint", at: [0, 0], material: "ice" })).toEqual([]);
  expect(await loadedBy({ tool: "material", game: true, textureSet: "photographed" })).toEqual([
    "dirt-photographed",
    "dirt-photographed-detail",
    "ice-photographed",
    "ice-photographed-detail",
  ]);
  await view.page.evaluate(() => Object.assign(viewer.ground.preview, { held: "mud" }));
  expect(await loadedBy({ tool: "sea", level: -8 })).toEqual(["mud-photographed", "mud-photographed-detail"]);
});

test("a texture that is missing or broken shows a placeholder and says why", async ({ view }) => {
  view.publish("broken.png", "not an image");
  const materials = { dirt: { texture: "gone.png" }, rock: { texture: "broken.png" } };
  view.game.write("field", { ...DIRT, materials });
  await view.open("field", above(9), MINIMUM);
  const pink = pixelsWhere(await view.picture(), ([red, green, blue]) => red > 2 * green && blue > green);
  expect(pink.length / (240 * 180)).toBeCloseTo(0.5, 1);
  expect((await view.page.evaluate(() => viewer.problems)).sort()).toEqual([
    expect.stringMatching(/"broken.png" of "rock" did not load \(it is not an image/),
    expect.stringMatching(/"gone.png" of "dirt" did not load \(there is no such file\): put/),
  ]);
});

test("frames, scrolling and rain move on the effects clock, and rest from 35 m", async ({ view }) => {
  view.publish(
    "frames.png",
    imageOf((_, v) => (v < 0.5 ? RED : BLUE)),
  );
  const materials = {
    blinking: { from: "dirt", texture: "frames.png", animate: { frames: 2, frameTime: 0.5 } },
    flowing: { from: "stone", animate: { scroll: [0.25, 0] } },
    rainy: { from: "stone", wet: true },
  };
  view.game.write("field", { ...DIRT, materials });
  await view.open("field", above(3), { ...MINIMUM, motion: "" });
  const moved = async (from: number, to: number) =>
    differing(await view.pictureAt(from), await view.pictureAt(to), 3).length;
  expect(await moved(0.1, 0.7)).toBe(0);
  for (const material of ["rainy", "flowing", "blinking"]) {
    await view.game.edit("field", { tool: "fill", all: true, material });
    await view.look(above(3));
    expect(await moved(0.1, 0.7), material).toBeGreaterThan(500);
    await view.look(above(36));
    expect(await moved(0.1, 0.7), material).toBe(0);
  }
  await view.look(above(3));
  const redAt = async (seconds: number) => isRed(meanAround(await view.pictureAt(seconds), MIDDLE));
  expect([await redAt(0.1), await redAt(0.7), await redAt(1.1)]).toEqual([true, false, true]);
  await view.page.evaluate(() => Object.assign(viewer.ground, { reducedMotion: true }));
  expect(await moved(0.1, 0.7)).toBe(0);
});

test("turning and hex tiling each break up a repeat, from Medium", async ({ view }) => {
  view.game.write("field", { ...DIRT, ground: { base: "grid" } });
  await view.open("field", above(9), MINIMUM);
  // The share of pixels that differ, by more than macro variation does, from the ground one tile east.
  const unrepeated = async (quality: string, fields: object) => {
    await view.game.edit("field", { tool: "material", name: "stone", reset: true, tile: 3, ...fields });
    await view.game.edit("field", { tool: "fill", all: true, material: "stone" });
    await view.page.evaluate((quality) => Object.assign(viewer.ground, { quality }), quality);
    await view.look(above(5));
    const here = await view.picture();
    await view.look({ eye: [3, 5, 0.01], target: [3, 0, 0] });
    return differing(here, await view.picture(), 24).length / (240 * 180);
  };
  expect(await unrepeated("minimum", { rotate: true, hexTiling: true })).toBeLessThan(0.01);
  expect(await unrepeated("medium", {})).toBeLessThan(0.05);
  expect(await unrepeated("medium", { rotate: true })).toBeGreaterThan(0.2);
  expect(await unrepeated("medium", { hexTiling: true })).toBeGreaterThan(0.2);
});

test("a previewed tint, fill and sea look as they do once committed", async ({ view }) => {
  view.game.write("field", { ...HILLS, ground: { base: "sand" } });
  await view.open("field", above(22), MINIMUM);
  const tint = { tint: "#ff4000", tintAmount: 0.6 };
  const rect = [
    [6, 3],
    [-2, -4],
  ];
  const sand = await view.page.evaluate(() =>
    viewer.live.ground.materials.find(({ name }) => name === "sand"),
  );
  for (const [preview, edit] of [
    [{ material: { ...sand, ...tint } }, { tool: "material", name: "sand", ...tint }],
    [{ fill: { rect, material: "ice" } }, { tool: "fill", rect, material: "ice" }],
    [{ sea: 2 }, { tool: "sea", level: 2 }],
  ]) {
    const before = await view.picture();
    await view.page.evaluate((preview) => Object.assign(viewer.ground.preview, preview), preview);
    const previewed = await view.picture();
    expect(differing(before, previewed, 10).length).toBeGreaterThan(2000);
    await view.game.edit("field", edit);
    await view.page.evaluate(() =>
      Object.assign(viewer.ground.preview, { material: undefined, fill: undefined, sea: undefined }),
    );
    expect(differing(previewed, await view.picture(), 2)).toEqual([]);
  }
});

test("a cell marked as a hole is cut out, with its grass", async ({ view }) => {
  view.game.write("field", { size: 64, sea: -30 });
  await view.open("field", above(6), { quality: "low" });
  const isSea = ([red, green, blue]: Rgb) => blue > green && blue > red;
  expect(pixelsWhere(await view.picture(), isSea)).toEqual([]);
  await view.game.edit("field", {
    tool: "holes",
    rect: [
      [-1, -1],
      [1, 1],
    ],
  });
  const [west] = await view.pixelOf([-1, 0]);
  const open = pixelsWhere(await view.picture(), isSea);
  expect(open.length / (2 * (120 - west)) ** 2).toBeGreaterThan(0.9);
  expect(open.filter(([x, y]) => Math.max(Math.abs(x - 120), Math.abs(y - 90)) > 121 - west)).toEqual([]);
});

test("the sea deepens in colour, foams at its shore, and reaches the horizon", async ({ view }) => {
  view.game.write("field", { size: 128, sea: -1, ground: { base: "deep-bed", steep: "deep-bed" } });
  await view.open("field", above(40), MINIMUM);
  await view.game.edit("field", {
    tool: "sculpt",
    at: [0, 0],
    radius: 16,
    falloff: 1,
    height: 9,
    lower: true,
  });
  const pond = await view.picture();
  const [deep, shallow] = [meanAround(pond, MIDDLE), meanAround(pond, await view.pixelOf([10, 0]), 1)];
  expect([deep[2] > deep[1] + 20, shallow[1] > deep[1]]).toEqual([true, true]);
  expect(pixelsWhere(pond, (colour) => Math.min(...colour) > 150).length).toBeGreaterThan(200);

  await view.game.edit("field", { tool: "sea", level: 1 });
  await view.look({ eye: [0, 30, 200], target: [0, 30, 900] });
  const [red, , blue] = meanAround(await view.picture(), [120, 104]);
  expect([red < 170, blue > red + 40]).toEqual([true, true]);
});

test("a shallow sea shows from kilometres away, and ground level with it stays dry", async ({ view }) => {
  const field = { size: 8192, cell: 64, sea: 0, ground: { base: "mud", steep: "mud" } };
  const isBlue = ([red, , blue]: Rgb, [x, y]: number[]) =>
    Math.abs(x - MIDDLE[0]) < 10 && Math.abs(y - MIDDLE[1]) < 5 && blue > red + 20;
  view.game.write("field", field);
  await view.open("field", { eye: [0, 5000, 5000], target: [0, 0, 0] }, MINIMUM);
  expect(pixelsWhere(await view.picture(), isBlue)).toEqual([]);
  await view.game.edit("field", { tool: "sea", level: 5 });
  expect(pixelsWhere(await view.picture(), isBlue).length).toBe(19 * 9);
});
