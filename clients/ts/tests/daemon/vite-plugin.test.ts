import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { loadMap } from "@spawnite/runtime/server";
import { type SpawniteOptions, spawnite } from "@spawnite/runtime/vite";
import { build, createServer } from "vite";
import { expect, onTestFinished, test, vi } from "vitest";
import WebSocket from "ws";
import { binary, Game } from "../fixtures/game.ts";

function project() {
  const game = new Game();
  onTestFinished(() => game.remove());
  vi.stubEnv("SPAWNITE_PORT", "0");
  game.write("flat", { size: 8 });
  writeFileSync(join(game.folder, "index.html"), "<title>Game</title>");
  const config = (options: SpawniteOptions) => ({
    root: game.folder,
    configFile: false as const,
    logLevel: "silent" as const,
    plugins: [spawnite(options)],
    server: { host: "127.0.0.1", port: 0 },
  });
  return { game, config };
}

test("with no daemon, vite build takes the committed build, unless that is missing or stale", async () => {
  const { game, config } = project();
  const buildAlone = () => build(config({ daemon: false }));
  await expect(buildAlone()).rejects.toThrow(/there is none.*`spawnite build`/);
  await expect(build(config({ daemon: "./nowhere" }))).rejects.toThrow("./nowhere cannot be run");
  await build(config({ daemon: binary("spawnited") }));
  rmSync(join(game.folder, "dist"), { recursive: true });

  const text = readFileSync(game.path("flat"), "utf8");
  game.write("flat", text.replaceAll("\n", "\r\n"));
  await buildAlone();
  expect((await loadMap("flat", { build: join(game.folder, "dist/terrain") })).size).toBe(8);

  game.write("flat", { size: 16 });
  game.write("cove", { size: 8 });
  await expect(buildAlone()).rejects.toThrow("src/maps/flat.json has changed, src/maps/cove.json is new");
  for (const map of ["flat", "cove"]) rmSync(game.path(map));
  await expect(buildAlone()).rejects.toThrow("src/maps/flat.json is gone");

  game.write("flat", text);
  const folder = join(game.folder, "public/terrain");
  rmSync(
    join(
      folder,
      readdirSync(folder).find((file) => file.endsWith(".bin")),
    ),
  );
  await expect(buildAlone()).rejects.toThrow('files of the map "flat" are missing');
});

test("a build is stale once a region file changes or is added, though the map's own file is as it was", async () => {
  const { game, config } = project();
  game.write("flat", { size: 600 });
  await game.start();
  const sculpt = (at: number[]) => game.edit("flat", { tool: "sculpt", at, radius: 4, height: 1 });
  await sculpt([0, 0]);
  await fetch(`${game.url}/maps/flat/storage`, { method: "POST", body: '{ "storage": "regions" }' });
  const stray = join(game.folder, "src/maps/flat.regions/x9_z9.json");
  writeFileSync(stray, "{}");
  await build(config({ daemon: binary("spawnited") }));
  rmSync(stray);
  const buildAlone = () => build(config({ daemon: false }));
  await buildAlone();
  await sculpt([250, 0]);
  await expect(buildAlone()).rejects.toThrow("used: src/maps/flat.regions/index.txt has changed.");
  await sculpt([0, 0]);
  await expect(buildAlone()).rejects.toThrow("src/maps/flat.regions/x0_z0.json has changed");
});

test("in development it starts the daemon, and relays reads to the game's own page alone", async () => {
  const { game, config } = project();
  mkdirSync(join(game.folder, "public"));
  const server = await (await createServer(config({ daemon: binary("spawnited") }))).listen();
  onTestFinished(() => server.close());
  game.url = game.address().url;
  const { origin } = new URL(server.resolvedUrls.local[0]);
  const relay = `${origin}/__spawnite`;
  const map = await loadMap("flat", { daemon: relay });
  onTestFinished(() => map.close());
  await game.edit("flat", { tool: "flatten", all: true, level: 3 });
  await expect.poll(() => map.heightAt(0, 0)).toBe(3);

  const statusOf = async (url: string, headers = {}) =>
    (await once(get(url, { headers }), "response"))[0].resume().statusCode;
  expect(await statusOf(`${relay}/models`, { origin })).toBe(200);
  expect(await statusOf(`${relay}/models`, { origin: "http://other.test" })).toBe(403);
  expect(await statusOf(`${origin}/.spawnite/daemon.json`)).toBe(403);
  const edit = { tool: "flatten", all: true, level: 9 };
  expect(
    (await fetch(`${relay}/maps/flat/terrain`, { method: "POST", body: JSON.stringify(edit) })).status,
  ).toBe(404);

  const connect = (headers: Record<string, string>) => new WebSocket(`${relay}/maps/flat/ws`, { headers });
  for (const headers of [
    { origin: "http://other.test" },
    { origin: "http://other.test", host: "other.test" },
  ]) {
    await expect(once(connect(headers), "open")).rejects.toThrow("403");
  }
  const [socket, heard] = [connect({ origin }), []];
  onTestFinished(() => socket.close());
  socket.on("message", (data, isBinary) => isBinary || heard.push(JSON.parse(String(data)).ref));
  await once(socket, "open");
  socket.send(JSON.stringify({ type: "edit", edit, ref: 1 }));
  socket.send(JSON.stringify({ type: "ground", views: [], ref: 2 }));
  await expect.poll(() => heard).toContain(2);
  expect(await game.heightAt("flat", 0, 0)).toBe(3);
});
