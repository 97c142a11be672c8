import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Spot } from "@spawnite/client";
import { type OpenOptions, openMap } from "@spawnite/runtime";
import { createNavMesh } from "@spawnite/runtime/navmesh";
import { createPhysics, GroundColliders, Walker } from "@spawnite/runtime/rapier";
import { loadMap } from "@spawnite/runtime/server";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import WebSocket from "ws";
import { binary, Game } from "../fixtures/game.ts";
import { host } from "../fixtures/host.ts";

const HILLS = { seed: 2, sea: -30, hills: { amplitude: 6, wavelength: 70 }, scatter: { treeRound: 0.05 } };
const MAPS = {
  vale: { ...HILLS, size: [1024, 640], props: { start: { kind: "marker", position: [400, -200] } } },
  // It is far from the origin, and in full detail for its western 3 km.
  trail: {
    ...HILLS,
    size: [9001, 131],
    center: [30000.5, 30000.5],
    publish: {
      rect: [
        [25500, 29935],
        [28500, 30066],
      ],
    },
  },
  pond: { ...HILLS, size: 60, scatter: { treeRound: 1 } },
};

const game = new Game();
const folder = join(game.folder, "public/terrain");

beforeAll(async () => {
  for (const [name, map] of Object.entries(MAPS)) game.write(name, map);
  await game.start();
  await game.edit("pond", { tool: "flatten", at: [0, 0], radius: 14, level: 1, falloff: 0 });
  await game.edit("pond", { tool: "sculpt", at: [0, 0], radius: 6, height: 2, lower: true });
  await game.edit("pond", { tool: "lake", at: [0, 0], level: 0.5 });
  execFileSync(binary("spawnite"), ["build", "--game", game.folder]);
}, 60_000);
afterAll(() => game.remove());

async function open(name: string, options: OpenOptions = {}) {
  const { url, sent, close } = await host(folder);
  onTestFinished(close);
  const map = await openMap(name, { build: url, ...options });
  onTestFinished(() => map.close());
  const errorAt = async (spot: Spot) =>
    Math.abs(map.heightAt(...spot) - (await game.heightAt(name, ...spot)));
  return { map, sent, errorAt };
}

async function world() {
  const physics = await createPhysics();
  onTestFinished(() => physics.world.free());
  return physics;
}

test("a streamed map opens with the ground near its start, and ends as one that was opened whole", async () => {
  const [whole, { map, sent, errorAt }] = [
    await open("vale"),
    await open("vale", { stream: true, at: ({ markers }) => markers.start }),
  ];
  expect(sent.bytes).toBeLessThan(whole.sent.bytes / 3);
  expect(await whole.errorAt([-501, 303])).toBeLessThan(0.001);
  for (const east of [-63, 63]) expect(await errorAt([400 + east, -200 - east])).toBeLessThan(0.001);
  expect(await errorAt([-501, 303])).toBeLessThan(0.5);
  expect([...map.store.scatter.instances()].some(({ x, z }) => Math.hypot(x - 400, z + 200) < 60)).toBe(true);

  await map.lookFrom([0, 0]);
  const held = ({ store }) => ({
    samples: [...store.sheets, ...store.materialSheets].map((it) =>
      Buffer.from((it.heights ?? it.texels).buffer).toString("base64"),
    ),
    trees: [...store.scatter.instances()].map(({ x, y, z }) => `${x} ${y} ${z}`).sort(),
  });
  expect(held(map)).toEqual(held(whole.map));
});

test("ground that arrives gets its colliders over several updates, and those underfoot stay", async () => {
  const [{ map }, physics] = [await open("vale", { stream: true, at: [400, -200] }), await world()];
  const walker = new Walker(physics, { x: 400, y: map.heightAt(400, -200), z: -200 });
  const colliders = new GroundColliders(physics, map.store, { players: [walker.body] });
  const ground = () =>
    physics.world.colliders
      .getAll()
      .filter((it) => colliders.ownerOf(it)?.type === "ground")
      .map(({ handle }) => handle);
  colliders.update();
  const first = ground();
  expect(first).toHaveLength(8 * 8);
  await map.lookFrom([400, -200]);
  colliders.update();
  expect(ground()).toHaveLength(8 * 8 + 8);
  while (colliders.pending > 0) colliders.update();
  expect(ground()).toHaveLength(32 * 20);
  expect(ground()).toEqual(expect.arrayContaining(first));
});

test("ground, colliders and the navmesh follow a player across a vast map, and what they hold levels off", async () => {
  const [{ map, errorAt }, physics] = [await open("trail", { at: [25600, 30000] }), await world()];
  const at = (x: number, z = 30000) => ({ x, y: map.heightAt(x, z), z });
  const walker = new Walker(physics, at(25600));
  const players = [walker.body];
  const colliders = new GroundColliders(physics, map.store, { players, radius: 32 });
  const navigation = await createNavMesh(map.store, { players, reach: 20 });
  onTestFinished(() => navigation.dispose());
  const samples = new Set<number>();
  for (const x of [25610, 26900, 27000, 28400]) {
    await map.lookFrom([x, 30000]);
    walker.moveTo({ ...at(x), y: at(x).y + 0.5 });
    for (let frame = 0; frame < 240; frame++) {
      colliders.update();
      physics.world.step();
      walker.update(1 / 60, { x: 1, z: 0, run: true });
    }
    const { position } = walker;
    expect(position.x).toBeGreaterThan(x + 30);
    expect(Math.abs(position.y - at(position.x, position.z).y)).toBeLessThan(0.3);
    expect(await errorAt([x + 301, 30001])).toBeLessThan(x < 28000 ? 0.001 : 0.5);
    navigation.update();
    await navigation.settled();
    expect(navigation.findPath(at(position.x - 18), at(position.x + 18))).toBeDefined();
    expect(navigation.nearest(at(x - 90))).toBeUndefined();
    expect(physics.world.colliders.len()).toBeLessThan(100);
    samples.add(map.store.sheets.reduce((sum, { heights }) => sum + heights.length, 0));
  }
  expect(Math.max(...samples)).toBeLessThan(1.05 * Math.min(...samples));
});

test("outside the published area the ground is coarse, to the map's very corner", async () => {
  const { map, errorAt } = await open("trail", { at: [34400, 30000], budget: "low" });
  for (const eye of [34400, 28572, 31000]) {
    await map.lookFrom([eye, 30000]);
    for (let x = eye - 99; x < eye + 99; x += 33) expect(await errorAt([x, 30051])).toBeLessThan(0.5);
    expect(map.materialAt(eye, 30000)).toBe("grass");
  }
  await map.lookFrom([34400, 30000], { quick: true });
  expect(await errorAt([34501, 30066])).toBeLessThan(0.5);
});

test("a part that is damaged is named, and the map goes on once it is whole", async () => {
  const { map, errorAt } = await open("vale", { stream: true });
  const parts = readdirSync(folder)
    .filter((name) => name.endsWith(".bin"))
    .map((name) => [join(folder, name), readFileSync(join(folder, name))] as const);
  for (const damage of [(bytes) => bytes.subarray(0, 20), () => gzipSync("another file")]) {
    for (const [path, bytes] of parts) writeFileSync(path, damage(bytes));
    await expect(map.lookFrom([0, 0])).rejects.toThrow(/\.bin could not be read.*spawnite build/);
  }
  for (const [path, bytes] of parts) writeFileSync(path, bytes);
  await expect.poll(() => map.lookFrom([0, 0]).then(() => errorAt([-501, 303]))).toBeLessThan(0.001);
});

test("options that make no sense are refused, with what to give instead", async () => {
  await expect(open("pond", { budget: "huge" as never })).rejects.toThrow('give "low", "medium" or "high"');
  await expect(open("pond", { at: "start" as never })).rejects.toThrow("give [x, z]");
  const { store } = (await open("trail")).map;
  await expect(createNavMesh(store, { radius: 0.1 })).rejects.toThrow("or players to follow");
  const players = [{ translation: () => ({ x: 30000, z: 30000 }) }];
  await expect(createNavMesh(store, { radius: 0.1, players, reach: 4000 })).rejects.toThrow(
    "a smaller reach",
  );
});

test("a build of format 1, which holds the ground channel's frames, still loads", async () => {
  const socket = new WebSocket(`${game.url}/maps/pond/ws`);
  onTestFinished(() => socket.close());
  const [frames, heard]: [Buffer[], string[]] = [[], []];
  socket.on("message", (data: Buffer, isBinary) =>
    isBinary ? frames.push(data) : heard.push(JSON.parse(String(data)).type),
  );
  await once(socket, "open");
  const views = [
    { level: 0, channels: ["heights", "materials", "scatter", "waters"] },
    { level: 1, channels: ["scatter"] },
  ];
  socket.send(JSON.stringify({ type: "ground", views }));
  await expect.poll(() => heard).toContain("ground");

  const old = join(game.folder, "old");
  mkdirSync(old);
  const parts = frames.map((frame, number) => {
    const length = Buffer.from(Uint32Array.of(frame.length).buffer);
    writeFileSync(join(old, `${number}.bin`), gzipSync(Buffer.concat([length, frame])));
    const [column, row, width, height] = [4, 6, 8, 10].map((at) => frame.readUInt16LE(at));
    const channel = { 1: "heights", 2: "materials", 3: "scatter", 5: "waters" }[frame[0]];
    return { channel, level: frame[1], column, row, width, height, file: `${number}.bin` };
  });
  const json = (name: string) => JSON.parse(readFileSync(join(folder, name), "utf8"));
  const index = { ...json(json("manifest.json").maps.pond), layers: undefined, features: undefined, parts };
  writeFileSync(join(old, "pond.json"), JSON.stringify(index));
  writeFileSync(
    join(old, "manifest.json"),
    '{ "format": 1, "sources": {}, "maps": { "pond": "pond.json" } }',
  );

  const { url, close } = await host(old);
  onTestFinished(close);
  const trees = [...(await open("pond")).map.store.scatter.instances()];
  expect(trees.length).toBeGreaterThan(3);
  for (const map of [
    await loadMap("pond", { build: old }),
    await openMap("pond", { build: url, stream: true }),
  ]) {
    expect(map.heightAt(21, -17)).toBeCloseTo(await game.heightAt("pond", 21, -17), 3);
    expect(map.waterDepthAt(0, 0)).toBeCloseTo(1.5);
    expect([...map.store.scatter.instances()]).toEqual(trees);
  }
});
