import { rmSync } from "node:fs";
import { join } from "node:path";
import { createApi, expandRow, Refusal } from "@spawnite/client";
import { expect, test } from "vitest";
import { follow, gameWith } from "../fixtures/live.ts";
import { seeded } from "../fixtures/seeded.ts";

const HILLS = { seed: 3, size: 64, hills: { amplitude: 6, wavelength: 30, detail: 0.3 } };
const DAB = { tool: "sculpt", at: [0, 0], radius: 6, strength: 0.5 };

test("the mirror equals the file after each of a run of random edits", async () => {
  const game = await gameWith({ field: HILLS });
  const live = await follow(game, "field");
  const random = seeded(7);
  for (let step = 0; step < 40; step++) {
    const tool = ["sculpt", "smooth", "flatten", "reset"][Math.floor(random() * 4)];
    await live.edit({ tool, at: [random() * 64 - 32, random() * 64 - 32], radius: 1 + random() * 14 });
    expect(live.file).toEqual(game.read("field"));
  }
  expect(live.revision).toBeGreaterThan(25);
  await live.edit({ tool: "reset", all: true });
  expect(live.file).toEqual(game.read("field"));
  expect(live.file.terrain).toBeUndefined();
});

test("the mirror equals the file through paint, scatter, erasing and the rest", async () => {
  const game = await gameWith({ field: { ...HILLS, scatter: { treeRound: 1, bushRound: 1, grassTuft: 1 } } });
  const live = await follow(game, "field");
  const random = seeded(11);
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const seen = new Set();
  for (let step = 0; step < 80; step++) {
    const at = [random() * 64 - 32, random() * 64 - 32];
    const disc = { at, radius: 4 + random() * 30 };
    const brush = { ...disc, strength: pick([0.3, 1]) };
    const [material, family] = [pick(["sand", "mud", "snow"]), [pick(["tree", "bush", "tuft"])]];
    await live.edit(
      pick([
        { tool: "paint", material, ...brush },
        { tool: "paint", clear: true, ...disc },
        { tool: "fill", material, all: true },
        { tool: "scatter", family, multiplier: pick([0.5, 2]), ...brush },
        { tool: "scatter", erase: true, ...disc },
        { tool: "scatter", clear: true, ...disc },
        { tool: "reset", ...pick([disc, { all: true }]) },
        { tool: "sea", level: -9 + step / 16 },
        { tool: "place", props: [{ kind: "box", position: at }] },
        { tool: "material", name: material, tile: 1 + step },
      ]),
    );
    expect(live.file).toEqual(game.read("field"));
    for (const key of Object.keys(live.file.terrain ?? {})) seen.add(key);
  }
  expect([...seen]).toEqual(expect.arrayContaining(["paint", "overlay", "blend", "scatter", "erased"]));
});

test("a renamed map is followed with its open stroke, and a deleted one closes", async () => {
  const game = await gameWith({ field: { size: 64 } });
  const [live, api, told] = [await follow(game, "field"), createApi(game.url), []];
  live.on("renamed", (name) => told.push(name));
  live.on("deleted", () => told.push("deleted"));
  const stroke = live.beginStroke(DAB);
  await api.PATCH("/maps/{map}", { params: { path: { map: "field" } }, body: { name: "lawn" } });
  await expect.poll(() => live.name).toBe("lawn");
  expect(await stroke.end()).toMatchObject({ map: "lawn", changed: { points: 109 } });
  expect(live.file).toEqual(game.read("lawn"));

  await api.DELETE("/maps/{map}", { params: { path: { map: "lawn" } } });
  await expect.poll(() => live.state).toBe("closed");
  expect(told).toEqual(["lawn", "deleted"]);
});

test("a commit arrives with its actor and summary", async () => {
  const game = await gameWith({ field: HILLS });
  const live = await follow(game, "field");
  const change = new Promise((resolve) => live.on("change", resolve));
  const { data } = await createApi(game.url).POST("/maps/{map}/terrain", {
    params: { path: { map: "field" } },
    body: { ...DAB, actor: "agent" },
  });
  expect(await change).toEqual({ revision: 1, actor: "agent", summary: data.summary });
});

test("the mirror follows hand edits, whatever their keys are named", async () => {
  const game = await gameWith({ field: HILLS });
  const live = await follow(game, "field");
  await live.edit(DAB);
  for (const notes of ['{"a/b~c": [1, 2]}', '{"__proto__": {"x": 1}}', '{"__proto__": {"polluted": 2}}']) {
    const map = { ...game.read("field"), notes: JSON.parse(notes) };
    map.terrain.height[3] = map.terrain.height[3]
      .replace(".", "1.5")
      .replace(/^[\d.]+/, String(notes.length));
    game.write("field", map);
    await expect.poll(() => JSON.stringify(live.file.notes)).toBe(JSON.stringify(map.notes));
    expect(live.file.terrain).toEqual(map.terrain);
  }
  expect({}.polluted).toBeUndefined();
});

test("a delta and a snapshot of over 1 MiB each arrive whole, in one change", async () => {
  const game = await gameWith({ wide: { ...HILLS, size: 600 } });
  const early = await follow(game, "wide");
  const changes = [];
  early.on("change", (commit) => changes.push(commit.revision));
  await early.edit({ tool: "flatten", all: true, level: 9 });
  const file = game.read("wide");
  expect(JSON.stringify(file).length).toBeGreaterThan(2 ** 20);
  expect(changes).toEqual([1]);
  expect(early.file).toEqual(file);
  expect((await follow(game, "wide")).file).toEqual(file);
});

test("the mirror of a map that is written in runs equals its file", async () => {
  const game = await gameWith({ vast: { size: 1100 } });
  const live = await follow(game, "vast");
  await live.edit(DAB);
  await live.edit({ ...DAB, at: [13, 2] });
  await live.edit({ tool: "paint", at: [549, 549], material: "sand" });
  await live.edit({ tool: "reset", at: [0, 0], radius: 2 });
  expect(expandRow(live.file.terrain.paint[1099])).toHaveLength(1100);
  expect(expandRow(live.file.terrain.height[550])).toHaveLength(1101);
  expect(live.file.terrain.height[550]).toContain(".*");
  expect(live.file).toEqual(game.read("vast"));
});

test.each([
  ["kept", () => {}],
  ["deleted", (game) => rmSync(join(game.folder, ".spawnite"), { recursive: true })],
])("the mirror catches up after a restart of the daemon, its state folder %s", async (_, meanwhile) => {
  const game = await gameWith({ field: HILLS });
  const live = await follow(game, "field");
  await live.edit(DAB);
  await game.stop();
  await expect.poll(() => live.state).toBe("reconnecting");
  await expect(live.edit(DAB)).rejects.toThrow("not connected");
  meanwhile(game);
  game.write("field", { ...game.read("field"), sea: 2 });
  await game.start();
  await game.edit("field", { ...DAB, at: [10, 10] });
  await expect.poll(() => live.file).toEqual(game.read("field"));
  expect(live.file.sea).toBe(2);
});

test("a broken file is a problem until it is mended, and refuses edits meanwhile", async () => {
  const game = await gameWith({ field: HILLS });
  const live = await follow(game, "field");
  game.write("field", '{ "size": ');
  await expect.poll(() => live.problem?.code).toBe("file-invalid");
  await expect(live.edit(DAB)).rejects.toBeInstanceOf(Refusal);
  game.write("field", HILLS);
  await expect.poll(() => live.problem).toBeUndefined();
});
