// How the editor words a real daemon's warnings and refusals.
import { createApi } from "@spawnite/client";
import { PNG } from "pngjs";
import { expect, onTestFinished, test, vi } from "vitest";
import WebSocket from "ws";
import { OpenMap } from "../../editor/src/session/open-map.ts";
import { dataOf } from "../../editor/src/session/replies.ts";
import { createStores } from "../../editor/src/state/stores.ts";
import {
  askedBy,
  factsOf,
  importProblemText,
  isOtherSize,
  isTooSteep,
  suggestedSizes,
  warningsOf,
} from "../../editor/src/ui/exchange/import-choices.ts";
import { byField, failureOf } from "../../editor/src/ui/forms/answers.ts";
import { gameWith } from "../fixtures/live.ts";

async function openEditor(fields = {}) {
  vi.stubGlobal("WebSocket", WebSocket);
  const game = await gameWith({ field: { size: 64, ...fields } });
  const [stores, url] = [createStores(), new URL(game.url).origin];
  const api = createApi(url);
  const map = new OpenMap(url, api, "field", stores);
  onTestFinished(() => map.close());
  map.live.followGround();
  await expect.poll(() => stores.status.getState().ready).toBe(true);
  const noticeAfter = async (edit) => {
    stores.workspace.setState({ notice: undefined });
    await map.drafting.edit(edit);
    return stores.workspace.getState().notice?.text;
  };
  const tryImport = (name: string, bytes, newMap?: string) =>
    map.exchange.runDry({ file: new File([bytes], name), newMap, options: {} });
  return { game, api, map, noticeAfter, tryImport };
}

test("a form's refusal goes under the field that it is about", async () => {
  const { api, tryImport } = await openEditor();
  const fieldOf = (request: Promise<unknown>) =>
    request.catch((error) => Object.keys(byField(failureOf(error)))[0]);
  const create = (body) =>
    fieldOf(dataOf(api.POST("/maps", { body: { name: "new", style: "hills", ...body, dryRun: true } })));
  const cases = [
    ["name", { name: "field" }],
    ["name", { name: "FIELD" }],
    ["name", { name: "a/b" }],
    ["name", { name: "" }],
    ["size", { size: 100, cell: 3 }],
    ["size", { size: 90_000 }],
    ["cell", { cell: 0 }],
    ["seed", { seed: 1.5 }],
    ["relief", { relief: -1 }],
    ["clearing", { clearing: -1 }],
  ];
  const found = [];
  for (const [, body] of cases) found.push([await create(body), body]);
  expect(found).toEqual(cases);
  expect(await fieldOf(tryImport("a.r32", new Float32Array(9), "a:b"))).toBe("name");
});

test("an edit's warnings and refusals use the editor's labels", async () => {
  const { noticeAfter } = await openEditor();
  const along = [
    [-20, 0],
    [20, 0],
  ];
  expect(await noticeAfter({ tool: "river", along, radius: 0.5, bake: true })).toMatch(
    /give it a Size of [\d.]+ m or more\.$/,
  );
  expect(await noticeAfter({ tool: "sea", level: -3 })).toBeUndefined();
  expect(await noticeAfter({ tool: "sea", level: -3 })).toMatch(/^Changed nothing/);
  expect(await noticeAfter({ tool: "place", props: [{ kind: "sofa", position: [0, 0] }] })).toMatch(
    /^[^[]*sofa/,
  );
});

test("a resize that would crop says so once, and not as though it had happened", async () => {
  const { game, map } = await openEditor();
  await game.edit("field", { tool: "flatten", at: [28, 0], radius: 2, level: 3 });
  const { crop, warnings } = await map.reshaping.runDry({ tool: "resize", size: 32 });
  expect([crop, warnings]).toEqual([expect.stringContaining("would crop 9"), []]);
});

test("an import's warnings and refusals name the form's fields, and not the file", async () => {
  const { tryImport } = await openEditor();
  const grey = new PNG({ width: 16, height: 8 });
  grey.data.set(grey.data.map((_, at) => (at % 4 === 3 ? 255 : (at >> 2) * 2)));
  expect(warningsOf(await tryImport("grey.png", PNG.sync.write(grey, { colorType: 0 })))).toEqual([
    expect.stringMatching(/terraces .* Smooth takes them out$/),
    "this map has another shape, so the file is stretched. Crop and Pad keep its proportions, and so does a new map",
  ]);
  const slope = (rise: number) => Float32Array.from({ length: 81 }, (_, at) => at * rise);
  const [steep, gentle] = [await tryImport("a.r32", slope(10)), await tryImport("a.r32", slope(0.1))];
  expect([isTooSteep(steep), isTooSteep(gentle)]).toEqual([true, false]);

  const refused = (name: string, bytes) => tryImport(name, bytes).catch(({ problem }) => problem);
  const oblong = await refused("a.r16", new Uint16Array(64 * 48));
  expect(importProblemText(oblong)).toMatch(/^it holds 3072 .*: give its Width$/);
  expect(suggestedSizes(oblong).slice(0, 2)).toEqual([
    [64, 48],
    [48, 64],
  ]);
  expect(importProblemText(await refused("a.png", ""))).toBe("it is empty");
  expect(importProblemText(await refused("a.txt", "words"))).toMatch(/^its format .* \.r32 or \.hgt$/);
  expect(importProblemText(await refused("a.r32", slope(200)))).toMatch(
    /set Lowest and Highest to scale them$/,
  );
});

test.each([
  [{ rim: 10 }, /will be sculpted/],
  [{}, /sea will be fixed at -?[\d.]+ m/],
])("growing a map says what will be kept, and not as though it had happened: %j", async (fields, text) => {
  const { game, map } = await openEditor({ ...fields, hills: { amplitude: 30, wavelength: 200 } });
  // A pit shows the default sea.
  await game.edit("field", { tool: "flatten", at: [0, 0], radius: 4, level: -90 });
  const { warnings } = await map.reshaping.runDry({ tool: "resize", extend: { east: 400 } });
  expect(warnings).toContainEqual(expect.stringMatching(text));
});

test("a file that leaves something in doubt asks for the field that settles it", async () => {
  const { map, tryImport } = await openEditor();
  const refused = (name: string, bytes) => tryImport(name, bytes, "new").catch(({ problem }) => problem);
  const tile = new Uint8Array(121 * 121 * 2).fill(1);
  const [unplaced, headless] = [await refused("hill.hgt", tile), await refused("hill.bil", tile)];
  expect([askedBy({ problem: unplaced }), askedBy({ problem: headless })]).toEqual([["latitude"], ["file"]]);
  expect(importProblemText(unplaced)).toMatch(/give its Latitude$/);

  const answer = await map.exchange.runDry({ file: new File([tile], "hill.hgt"), options: { latitude: 60 } });
  expect([isOtherSize(answer), askedBy(answer)]).toEqual([true, ["fit"]]);
  expect(warningsOf(answer)).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/^this map has another shape/),
      expect.stringMatching(/times its true size.*: a new map keeps its true size$/),
    ]),
  );
  expect(Object.fromEntries(factsOf(answer))["On the ground"]).toMatch(/^55,\d+ × 111,\d+ m$/);
});

test("a part is counted from the top of the picture, flipped or not", async () => {
  const { map } = await openEditor();
  const file = new File([Float32Array.from({ length: 81 }, (_, at) => Math.floor(at / 9))], "rows.r32");
  const rangeOf = async (flip: boolean) => {
    const { min, max } = (await map.exchange.runDry({ file, options: { flip, crop: "0,0,9,3" } })).file;
    return [min, max];
  };
  expect([await rangeOf(false), await rangeOf(true)]).toEqual([
    [0, 2],
    [6, 8],
  ]);
});
