import { readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from "vitest";
import type { Game } from "../fixtures/game.ts";
import { Godot, godotGame, type Point, spawnite } from "../fixtures/godot.ts";
import {
  expectSameGround,
  GLEN,
  type Hit,
  query,
  type Spot,
  type Survey,
  shapeGlen,
  survey,
} from "./glen.ts";

/** Wider than any window, with a strip of it in full detail. */
const WIDE = {
  size: [4096, 256],
  hills: { amplitude: 8, wavelength: 90 },
  scatter: { treeTall: 0.05 },
  publish: {
    rect: [
      [-2000, -100],
      [100, 100],
    ],
  },
  props: { start: { kind: "marker", position: [-1900, 0] } },
};
const [START, FAR, SCENERY]: Spot[] = [
  [-1899.99, 0.01],
  [0.01, 0.01],
  [1500.01, 0.01],
];

let game: Game;
let godot: Godot;
let glen: Survey;
let wide: number[];

const inBuild = (file: string) => join(game.folder, "public/terrain", file);
const rays = (...spots: Spot[]) => godot.call<Hit[]>("rays", spots, "ground");

/** Until the test ends. */
function replace(path: string, change: (text: string) => string | undefined): void {
  const text = change(readFileSync(path, "utf8"));
  renameSync(path, `${path}.kept`);
  onTestFinished(() => renameSync(`${path}.kept`, path));
  if (text !== undefined) writeFileSync(path, text);
}

/** The map's problem, which must also be logged and on the screen. */
async function problemOf(map: string): Promise<string> {
  const problem = await godot.call<string>("open", { map });
  await expect.poll(() => godot.printed).toContain(problem);
  expect(await godot.evaluate("terrain.find_children('*', 'Label', true, false)[0].text")).toBe(problem);
  godot.complaints();
  return problem;
}

beforeAll(async () => {
  game = await godotGame();
  game.write("glen", GLEN);
  game.write("wide", WIDE);
  await game.start();
  await shapeGlen(game);
  glen = await survey(game);
  wide = (await query(game, "wide", [START, FAR, SCENERY])).map(({ height }) => height);
  await spawnite(game, "build");
  await game.stop();
  godot = await Godot.start(game);
}, 60_000);
afterEach(() => expect(godot.complaints()).toEqual([]));
afterAll(async () => {
  await godot?.stop();
  await game?.remove();
});

test("with no daemon, a build gives the same ground", async () => {
  expect(await godot.call("open", { map: "glen", collision_distance: 300 })).toBe("");
  await godot.call("settle");
  await expectSameGround(godot, glen);
  expect(await godot.evaluate("[terrain.is_live(), changes]")).toEqual([false, 0]);
});

test("the first frame needs only the ground near the start", async () => {
  const { layers } = JSON.parse(
    readFileSync(inBuild(JSON.parse(readFileSync(inBuild("manifest.json"), "utf8")).maps.wide), "utf8"),
  ) as { layers: { channel: string; level: number; runs: [number, number, ...string[]][] }[] };
  // All the ground from 512 m east of the start, but for the coarsest levels.
  const far = layers
    .filter(({ channel, level }) => channel === "ground" && level < 5)
    .flatMap(({ level, runs }) =>
      runs.flatMap(([column, , ...names]) => names.filter((_, at) => (column + at) * 2 ** level >= 5)),
    );
  expect(far.length).toBeGreaterThan(30);
  for (const name of far) replace(inBuild(`${name}.bin`), () => undefined);
  expect(await godot.call("open", { map: "wide", start_marker: "start" })).toBe("");
  expect((await rays(START))[0]?.at[1]).toBeCloseTo(wide[0], 1);
  await expect.poll(() => godot.printed).toMatch(/\.bin is missing or damaged: run `spawnite build` again/);
  await godot.call("settle");
  godot.complaints();
});

test("ground, scatter and colliders follow the player, who waits for them", async () => {
  await godot.call("open", { map: "wide", start_marker: "start" });
  await godot.call("settle");
  const drawnAt = (tile: string) => godot.evaluate(`terrain.has_node('Scatter/${tile}')`);
  expect([await drawnAt("2_2"), await drawnAt("32_2"), (await rays(FAR))[0]]).toEqual([true, false, null]);

  const [, y] = await godot.call<Point>("drop_at", ...FAR, wide[1] + 0.2);
  expect(y).toBeCloseTo(wide[1], 0);
  await godot.call("settle");
  expect([await drawnAt("2_2"), await drawnAt("32_2"), (await rays(START))[0]]).toEqual([false, true, null]);
  expect((await rays(FAR))[0]?.at[1]).toBeCloseTo(wide[1], 1);
  expect(await godot.call("count", "Colliders", "CollisionShape3D")).toBeLessThanOrEqual(81);

  // Outside the published area the ground is coarse, and still solid.
  await godot.call("go_to", ...SCENERY);
  expect((await rays(SCENERY))[0]?.at[1]).toBeCloseTo(wide[2], 0);
});

test.each<[string, (text: string) => string | undefined, RegExp]>([
  ["missing", () => undefined, /There is no build in res:\/\/public\/terrain: run `spawnite build`/],
  ["newer", (text) => text.replace(/"format": ?3/, '"format":4'), /format 4, which is newer.*spawnite init/],
  ["older", (text) => text.replace(/"format": ?3/, '"format":2'), /old format 2: run `spawnite build` again/],
  ["cut short", (text) => text.slice(0, 40), /manifest.json is damaged/],
])("a build that is %s says so", async (_, change, message) => {
  replace(inBuild("manifest.json"), change);
  expect(await problemOf("glen")).toMatch(message);
});

test("a build that lacks the map, or has a damaged part, says so", async () => {
  expect(await problemOf("fen")).toMatch(/no map "fen", only glen, wide/);
  for (const file of readdirSync(inBuild("")).filter((name) => name.endsWith(".bin")))
    replace(inBuild(file), () => "not gzip");
  expect(await problemOf("glen")).toMatch(/\.bin is missing or damaged/);
  await godot.call("open", { map: "wide" });
  await godot.call("close");
  godot.complaints();
});

test("a stale build says so, but other line ends do not make it stale", async () => {
  replace(game.path("wide"), (text) => text.replaceAll("\n", "\r\n"));
  expect(await godot.call("open", { map: "glen" })).toBe("");
  replace(game.path("glen"), (text) => text.replace('"seed": 5', '"seed": 6'));
  expect(await problemOf("glen")).toMatch(
    /stale, since src\/maps\/glen.json has changed: run `spawnite build`/,
  );
});

test("a build that comes later is loaded", async () => {
  renameSync(inBuild("manifest.json"), inBuild("later"));
  await problemOf("glen");
  renameSync(inBuild("later"), inBuild("manifest.json"));
  await expect.poll(() => godot.evaluate("[terrain.is_loaded(), terrain.problem]")).toEqual([true, ""]);
});

test("a game that began on the build goes live when a daemon starts", async () => {
  await godot.call("open", { map: "glen" });
  await godot.call("settle");
  await game.start();
  await game.edit("glen", { tool: "flatten", at: [0, -70], radius: 10, level: 9 });
  await expect.poll(async () => (await rays([0.1, -70.1]))[0]?.at[1]).toBeCloseTo(9, 1);
});
