import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import type { PNG } from "pngjs";
import { pixelsWhere, type Rgb } from "../viewer/pixels.ts";
import { test } from "../viewer/test.ts";
import type { Viewer } from "../viewer/viewer.ts";

const FLAT = { size: 128, sea: -5, ground: { base: "sand" } };
const BESIDE = { eye: [0, 2, 10], target: [0, 2, 0] };
const LOW = { quality: "low" };

type Colour = (colour: Rgb) => boolean;
const RED: Colour = ([red, green, blue]) => red > 150 && green < 60 && blue < 60;
const MAGENTA: Colour = ([red, green, blue]) => red > 150 && green < 90 && blue > 150;
const GREEN: Colour = ([red, green, blue]) => green > red + 12 && green > blue + 25;

/** The row of each pixel of a colour, top first. */
const rowsOf = (picture: PNG, colour: Colour) => pixelsWhere(picture, colour).map(([, row]) => row);

/** A glTF of one unlit red square, 2 m a side, whose node stands it on the origin. */
function redSign(more: object = {}): string {
  const corners = [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, -1, 0, 1, 1, 0, -1, 1, 0];
  const bytes = Buffer.from(new Float32Array(corners).buffer);
  return JSON.stringify({
    asset: { version: "2.0" },
    extensionsUsed: ["KHR_materials_unlit"],
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0, translation: [0, 1, 0] }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [
      {
        pbrMetallicRoughness: { baseColorFactor: [1, 0, 0, 1] },
        doubleSided: true,
        extensions: { KHR_materials_unlit: {} },
      },
    ],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 6, type: "VEC3", min: [-1, -1, 0], max: [1, 1, 0] },
    ],
    bufferViews: [{ buffer: 0, byteLength: bytes.length }],
    buffers: [
      { byteLength: bytes.length, uri: `data:application/octet-stream;base64,${bytes.toString("base64")}` },
    ],
    ...more,
  });
}

function writeGame(view: Viewer, map: object, models: Record<string, string> = {}): void {
  view.game.write("field", { ...FLAT, ...map });
  for (const [name, text] of Object.entries(models)) view.publish(`${name}.gltf`, text);
  const listed = Object.keys(models).map((name) => [name, { path: `${name}.gltf` }]);
  writeFileSync(join(view.game.folder, "src/models.json"), JSON.stringify(Object.fromEntries(listed)));
}

/** The picture's row that shows a height over the map's centre. */
const rowAt = ({ page }: Viewer, height: number) =>
  page.evaluate(
    (y) => ((1 - new viewer.three.Vector3(0, y, 0).project(viewer.camera).y) * innerHeight) / 2,
    height,
  );

/** The picture at a number of milliseconds on the page's clock, which stays held there. */
async function pictureAt(view: Viewer, milliseconds: number): Promise<PNG> {
  await view.page.evaluate((now) => Object.assign(performance, { now: () => now }), 1e6 + milliseconds);
  return view.picture();
}

test("a game's model stands on the ground, and rises with it", async ({ view }) => {
  writeGame(view, { props: { sign: { model: "sign", position: [0, 0] } } }, { sign: redSign() });
  await view.open("field", BESIDE, LOW);
  for (const level of [0, 1.5]) {
    await view.game.edit("field", { tool: "flatten", at: [0, 0], radius: 3, level });
    const rows = rowsOf(await view.picture(), RED);
    expect(Math.abs(rows[0] - (await rowAt(view, level + 2)))).toBeLessThan(2);
    expect(Math.abs(rows.at(-1) - (await rowAt(view, level)))).toBeLessThan(2);
  }
});

test("a model that cannot be read shows a placeholder, and says why once", async ({ view }) => {
  const at = (model: string, x: number) => ({ model, position: [x, 0] });
  const props = { one: at("torn", -3), two: at("torn", -1), three: at("parted", 1), four: at("gone", 3) };
  const parted = redSign({ buffers: [{ byteLength: 72, uri: "sign.bin" }] });
  writeGame(view, { props }, { torn: redSign().slice(0, 99), parted });
  await view.open("field", BESIDE, LOW);
  expect(rowsOf(await view.picture(), MAGENTA).length).toBeGreaterThan(600);
  expect((await view.page.evaluate(() => viewer.problems)).sort()).toEqual([
    expect.stringMatching(/"gone".*models\.json/),
    expect.stringMatching(/"parted".*public\/sign\.bin.*where public\/parted\.gltf looks/),
    expect.stringMatching(/"torn".*public\/torn\.gltf is not a readable/),
  ]);
});

test("tufts are gone past the reach, while trees stay", async ({ view }) => {
  const from = (height: number) => ({ eye: [0, height, 1], target: [0, 0, 0], fov: 20 });
  writeGame(view, { scatter: { grassTuft: 1 } });
  await view.open("field", from(20), LOW);
  expect(rowsOf(await view.picture(), GREEN).length).toBeGreaterThan(100);
  await view.look(from(31));
  expect(rowsOf(await view.picture(), GREEN)).toEqual([]);

  view.game.write("wood", { ...FLAT, scatter: { treeRound: 1 } });
  await view.open("wood", { ...from(900), fov: 5 }, LOW);
  expect(rowsOf(await view.picture(), GREEN).length).toBeGreaterThan(1000);
});

test("a placed prop grows in past its size and rests, but not under reduced motion", async ({ view }) => {
  const place = { tool: "place", props: [{ name: "sign", model: "sign", position: [0, 0] }] };
  const redAt = async (milliseconds: number) => rowsOf(await pictureAt(view, milliseconds), RED).length;
  writeGame(view, {}, { sign: redSign() });
  await view.open("field", BESIDE, { ...LOW, motion: "" });
  await view.game.edit("field", place);
  const [start, early, peak, rest] = [await redAt(0), await redAt(40), await redAt(125), await redAt(400)];
  expect(start).toBe(0);
  expect(early).toBeGreaterThan(0);
  expect(early).toBeLessThan(rest / 2);
  expect(peak).toBeGreaterThan(rest * 1.3);

  await view.game.edit("field", { tool: "place", remove: ["sign"] });
  expect(await redAt(500)).toBe(0);
  await view.page.evaluate(() => Object.assign(viewer.ground, { reducedMotion: true }) && 0);
  await view.game.edit("field", place);
  expect(await redAt(600)).toBe(rest);
});

test("Make editable changes no pixel, and new trees grow in", async ({ view }) => {
  writeGame(view, { scatter: { treeRound: 0.5 } });
  await view.open("field", { eye: [0, 25, 25], target: [0, 0, 0] }, { ...LOW, motion: "" });
  const before = await pictureAt(view, 0);
  const reply = await fetch(`${view.game.url}/maps/field/scatter?rect=-10,-10:10,10`);
  const [{ spot }] = (await reply.json()).instances;
  await view.game.edit("field", { tool: "make-editable", family: "tree", spot });
  const green = async (milliseconds: number) => rowsOf(await pictureAt(view, milliseconds), GREEN);
  expect(await green(0)).toEqual(rowsOf(before, GREEN));

  await view.game.edit("field", { tool: "scatter", all: true, multiplier: 2 });
  const [start, rest] = [await green(0), await green(500)];
  expect(start).toEqual(rowsOf(before, GREEN));
  expect(rest.length).toBeGreaterThan(start.length * 1.2);
});

test("a game's own kind is scattered, and comes back after a lost context", async ({ view }) => {
  const scatter = { signs: 1, treeTall: 0.3, kinds: { signs: { model: "sign", family: "tree" } } };
  writeGame(view, { scatter }, { sign: redSign() });
  await view.open("field", { eye: [0, 12, 25], target: [0, 0, 0] }, LOW);
  const rows = rowsOf(await view.picture(), RED);
  expect(rows.length).toBeGreaterThan(500);

  await view.loseAndRestoreContext();
  expect(rowsOf(await view.picture(), RED)).toEqual(rows);
});

test("dispose frees every geometry and program", async ({ view }) => {
  const props = { sign: { model: "sign", position: [0, 0] }, box: { kind: "box", position: [2, 0] } };
  writeGame(view, { props, scatter: { treeTall: 0.3 } }, { sign: redSign() });
  await view.open("field", BESIDE, LOW);
  await view.picture();
  const left = await view.page.evaluate(() => {
    viewer.ground.dispose();
    viewer.daylight.dispose();
    return [viewer.renderer.info.memory.geometries, viewer.renderer.info.programs.length];
  });
  expect(left).toEqual([0, 0]);
});
