import { expect, test } from "vitest";
import { recordedControls } from "../../../tests/fixtures/controls.ts";

const UNITY = { map: "wood", format: "r16", extension: "raw", min: -2, max: 30, flip: true };
const json = (name: string, content: unknown = UNITY) => new File([JSON.stringify(content)], name);

async function offer(...drops: (File | string)[][]) {
  const { intents, stores, message } = recordedControls();
  for (const files of drops)
    await intents.transfers.offer(files.map((it) => (typeof it === "string" ? new File([], it) : it)));
  return { ...stores.workspace.getState().pendingImport, message: message() };
}

test.each([
  ["wood.raw", "wood.raw.json"],
  ["wood (1).raw", "wood.raw (1).json"],
  ["wood.raw", "wood.raw(2).json"],
  ["WOOD.RAW", "wood.raw.JSON"],
  ["forest.r16", "settings.json"],
])("%s is read by %s", async (file, sidecar) => {
  expect(await offer([file, json(sidecar)])).toMatchObject({
    sidecar,
    options: { flip: true, min: -2, max: 30 },
  });
});

test("among several sidecars, a file takes the one of its name", async () => {
  const { sidecar } = await offer(["wood (1).raw", json("moor.raw.json"), json("wood.raw (1).json")]);
  expect(sidecar).toBe("wood.raw (1).json");
});

test("a sidecar may follow its file", async () => {
  const { file, options } = await offer(["wood.raw"], [json("wood.raw.json")]);
  expect([file.name, options.flip]).toEqual(["wood.raw", true]);
});

test("a splat map's second page takes its own materials", async () => {
  const sidecar = { map: "wood", format: "splat", extension: "png", pages: [["grass", "rock"], ["snow"]] };
  const { options } = await offer(["wood-2.splat (1).png", json("wood.splat.png.json", sidecar)]);
  expect(options.materials).toBe("snow");
});

test.each([
  [["wood.raw", new File(["{"], "wood.raw.json")], "is not the sidecar of an export"],
  [["wood.raw", json("wood.json", { size: 64 })], "is not the sidecar of an export"],
  [["wood.png", json("wood.raw.json")], "is the sidecar of a .raw file"],
  [["wood.raw", json("a.json"), json("b.json")], "only one sidecar"],
])("a JSON file that cannot be used is never passed over: %#", async (files, why) => {
  expect(await offer(files)).toEqual({ message: expect.stringContaining(why) });
});

test("tiles come together, and a .prj may come with them or after", async () => {
  const { file, others } = await offer(["a.PRJ", "a.asc", "b.asc"], ["b.prj"], ["a.PRJ"]);
  expect([file, ...others].map(({ name }) => name)).toEqual(["a.asc", "b.asc", "b.prj", "a.PRJ"]);
});

test("another heightmap replaces what the form holds, and a .prj alone opens nothing", async () => {
  expect(await offer(["a.asc", "a.prj"], ["b.tif"])).toMatchObject({ file: { name: "b.tif" }, others: [] });
  expect(await offer(["a.prj"])).toEqual({ message: expect.stringContaining("together with its file") });
});
