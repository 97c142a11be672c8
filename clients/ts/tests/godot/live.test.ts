import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import type { Game } from "../fixtures/game.ts";
import { Godot, godotGame, type Point } from "../fixtures/godot.ts";
import { follow } from "../fixtures/live.ts";
import { bobbing, compressed } from "../fixtures/models.ts";
import { cube, GLEN, type Hit, shapeGlen } from "./glen.ts";

let game: Game;
let godot: Godot;

const open = async (settings: object = {}) => {
  expect(await godot.call("open", { map: "glen", start_marker: "start", ...settings })).toBe("");
  await godot.call("settle");
};
const heightAt = (x: number, z: number) => godot.evaluate<number>(`terrain.height_at(${x}, ${z})`);
const hitAt = async (x: number, z: number) => (await godot.call<Hit[]>("rays", [[x, z]], ""))[0];

beforeAll(async () => {
  game = await godotGame();
  game.write("glen", GLEN);
  await game.start();
  await shapeGlen(game);
  godot = await Godot.start(game);
}, 60_000);
afterEach(() => expect(godot.complaints()).toEqual([]));
afterAll(async () => {
  await godot?.stop();
  await game?.remove();
});

test("props, markers, regions and courses are nodes under their names, and none is saved", async () => {
  await open();
  const start = [-50, expect.closeTo(await game.heightAt("glen", -50, -50), 2), -50];
  expect(await godot.evaluate("player.position")).toEqual(start);
  const marker = "terrain.get_node('Props/start')";
  expect(
    await godot.evaluate(`[${marker}.get_class(), ${marker}.position, ${marker}.get_meta('properties')]`),
  ).toEqual(["Marker3D", start, { type: "spawn", team: "red" }]);
  expect(await godot.evaluate(`${marker}.rotation_degrees.y`)).toBeCloseTo(90);
  expect(await godot.evaluate("terrain.get_prop('crate.1').get_class()")).toBe("StaticBody3D");
  expect(await godot.evaluate("terrain.get_node('Regions/yard').get_meta('properties').toll")).toBe(3);
  const lengths = ["lane", "rail", "trail"].map(
    (name) => `terrain.get_course('${name}').curve.get_baked_length()`,
  );
  expect(await godot.evaluate(`[${lengths}]`)).toEqual(
    [90, 22, 50].map((metres) => expect.closeTo(metres, -0.5)),
  );
  expect(await godot.evaluate("[terrain.height_at(111, 0), terrain.material_at(111, 0)]")).toEqual([
    null,
    "",
  ]);
  // The root and the terrain.
  expect(await godot.call("saved_nodes")).toBe(2);
});

test("an edit by curl changes the running scene, and lifts the player that it would bury", async () => {
  await open();
  const edit = { tool: "sculpt", at: [-50, -50], radius: 12, height: 6 };
  execFileSync("curl", [
    "-sf",
    "--noproxy",
    "*",
    `${game.url}/maps/glen/terrain`,
    "-d",
    JSON.stringify(edit),
  ]);
  await godot.call("until_changes", 1);
  const raised = await game.heightAt("glen", -50, -50);
  expect(raised).toBeGreaterThan(3);
  expect(await heightAt(-50, -50)).toBeCloseTo(raised, 2);
  expect((await hitAt(-49.99, -49.99))?.at[1]).toBeCloseTo(raised, 1);
  expect(await godot.evaluate("[player.position.y, terrain.get_prop('start').position.y]")).toEqual([
    expect.closeTo(raised, 2),
    expect.closeTo(raised, 2),
  ]);
});

test("things come and go, and a node that a game holds lives through an edit of its thing", async () => {
  await open();
  const ids = "[terrain.get_prop('crate.1').get_instance_id(), terrain.get_region('yard').get_instance_id()]";
  const before = await godot.evaluate(`str(${ids})`);
  await game.edit("glen", {
    edits: [
      { tool: "place", props: [{ name: "crate.1", position: [-58, -52] }] },
      { tool: "properties", regions: ["yard"], set: { toll: 4 } },
      { tool: "feature", name: "rail", remove: true },
      { tool: "paint", at: [-50, -50], radius: 8, material: "snow" },
      { tool: "resize", extend: { east: 64 } },
    ],
  });
  await expect.poll(() => godot.evaluate("terrain.get_region('yard').get_meta('properties').toll")).toBe(4);
  await godot.call("settle");
  expect(await godot.evaluate(`str(${ids})`)).toBe(before);
  expect([(await hitAt(-58.1, -52.1))?.part, (await hitAt(-58.1, -44.1))?.part]).toEqual(["prop", "ground"]);
  expect(await godot.evaluate("[terrain.get_course('rail'), terrain.material_at(-50, -50)]")).toEqual([
    null,
    "snow",
  ]);
  expect(await godot.call("instances")).not.toHaveProperty("fence");
});

test("an editor's unsaved edits show while it is open", async () => {
  await open();
  const saved = await heightAt(60, -70);
  const editor = await follow(game, "glen", { draft: "mine", grids: "none" });
  await game.edit("glen", { tool: "sculpt", at: [60, -70], radius: 10, height: 5, draft: "mine" });
  await expect.poll(() => heightAt(60, -70)).toBeCloseTo(saved + 5, 1);
  editor.close();
  await expect.poll(() => heightAt(60, -70)).toBe(saved);
});

test("it keeps its ground while the daemon is gone, and reconnects", async () => {
  await open();
  const before = await heightAt(0, -70);
  await game.stop("SIGKILL");
  await expect.poll(() => godot.evaluate("terrain.is_live()")).toBe(false);
  expect((await hitAt(0.01, -69.99))?.at[1]).toBeCloseTo(before, 1);
  await game.start();
  await game.edit("glen", { tool: "sculpt", at: [0, -70], radius: 10, height: 3 });
  await expect.poll(async () => (await hitAt(0.01, -69.99))?.at[1]).toBeCloseTo(before + 3, 1);
});

test("it follows a map onto another grid", async () => {
  game.write("plain", { size: 64, hills: { amplitude: 4, wavelength: 40 }, scatter: {} });
  await expect.poll(() => game.heightAt("plain", 0, 0)).toBeDefined();
  await open({ map: "plain", start_marker: "" });
  await game.edit("plain", {
    edits: [{ tool: "fields", set: { size: 160, cell: 0.5 } }, { tool: "resample" }],
  });
  await expect
    .poll(async () => (await hitAt(60.01, 60.01))?.at[1])
    .toBeCloseTo(await game.heightAt("plain", 60, 60), 1);
  expect(await godot.evaluate("terrain.get_bounds().size.x")).toBe(160);
});

test("the game's models stand as props and scatter, unless a scene stands for them", async () => {
  mkdirSync(join(game.folder, "public"), { recursive: true });
  writeFileSync(join(game.folder, "public/hut.glb"), cube(4));
  writeFileSync(join(game.folder, "public/packed.glb"), compressed("draco"));
  const buoy = bobbing({ Idle: [0, 1, 0] });
  buoy.json.scene = 0;
  writeFileSync(join(game.folder, "public/buoy.glb"), buoy.glb());
  const scene = (type: string) => `[gd_scene format=3]\n[node name="It" type="${type}"]\n`;
  writeFileSync(join(game.folder, "lamp.tscn"), scene("OmniLight3D"));
  writeFileSync(join(game.folder, "spawn.tscn"), scene("SpotLight3D"));
  game.write("town", {
    size: 128,
    regions: { square: { center: [0, 0], radius: 20, scatter: { hut: 0 } } },
    scatter: { hut: 0.1, kinds: { hut: { model: "hut", family: "rock" } } },
    props: {
      home: { model: "hut", position: [5, 0, 0] },
      buoy: { model: "buoy", position: [0, 0, -10] },
      statue: { model: "packed", position: [0, 0, 10] },
      lamp: { kind: "cone", position: [-5, 0, 0] },
      start: { kind: "marker", position: [0, 0], properties: { type: "spawn" } },
    },
  });
  await expect.poll(() => game.heightAt("town", 0, 0)).toBeDefined();
  await open({
    map: "town",
    model_scenes: { cone: "res://lamp.tscn" },
    type_scenes: { spawn: "res://spawn.tscn" },
  });
  await expect.poll(() => hitAt(6, 1)).toMatchObject({ part: "prop", at: [6, expect.closeTo(4, 1), 1] });
  expect((await godot.call<Record<string, number>>("instances")).hut).toBeGreaterThan(3);
  expect(
    await godot.evaluate("[terrain.get_prop('lamp').get_class(), terrain.get_prop('start').get_class()]"),
  ).toEqual(["OmniLight3D", "SpotLight3D"]);
  expect(await godot.evaluate<Point>("terrain.get_prop('lamp').position")).toEqual([-5, 0, 0]);
  expect(godot.complaints()).toEqual([
    expect.stringMatching(/packed.glb needs KHR_draco.*save it uncompressed/),
  ]);
  const playing = "terrain.get_prop('buoy').find_child('AnimationPlayer', true, false).current_animation";
  expect(await godot.evaluate(playing)).toBe("Idle");

  writeFileSync(join(game.folder, "public/hut.glb"), cube(6));
  await expect.poll(async () => (await hitAt(6, 1))?.at[1]).toBeCloseTo(6, 1);
});

test("on a vast map it starts 30 km out, and is exact there and at the far corner", async () => {
  const start = { kind: "marker", position: [30_000, 30_000] };
  game.write("vast", { size: 65_536, hills: { amplitude: 8, wavelength: 90 }, props: { start } });
  await expect.poll(() => game.heightAt("vast", 0, 0)).toBeDefined();
  expect(await godot.call("open", { map: "vast", start_marker: "start" })).toBe("");
  expect(await godot.evaluate("terrain.is_settled()")).toBe(false);
  for (const [x, z] of [start.position, [32_760, -32_760]]) {
    const height = await game.heightAt("vast", x + 0.5, z);
    await godot.call("drop_at", x, z, height + 1);
    expect(await heightAt(x + 0.5, z)).toBeCloseTo(height, 2);
    const [hit] = await godot.call<Hit[]>("rays", [[x + 0.5, z + 0.01]], "ground");
    expect(hit?.at[1]).toBeCloseTo(height, 1);
  }
});

test("a map that the daemon lacks is an error that names it", async () => {
  expect(await godot.call("open", { map: "nowhere" })).toMatch(/The map "nowhere" cannot be shown/);
  expect(godot.complaints()).toHaveLength(1);
});
