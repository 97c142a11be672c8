import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Game } from "../fixtures/game.ts";
import { complaintsIn, Godot, godotGame, type Point, runEditor } from "../fixtures/godot.ts";
import { cube, type Hit } from "./glen.ts";

test("the two examples have the same island", () => {
  const island = (example: string) =>
    readFileSync(new URL(`../../../../examples/${example}/src/maps/island.json`, import.meta.url), "utf8");
  expect(island("godot")).toBe(island("walk"));
});

test("in Godot's editor the dock starts the daemon, the scene follows edits, and a save keeps none of the map", async () => {
  const game = await godotGame({ example: true });
  onTestFinished(() => game.remove());
  const godot = await Godot.start(game, { editor: true });
  onTestFinished(() => godot.stop());
  expect(await godot.call("edit")).toMatch(/There is no build/);
  expect(await godot.call("click", "Start the daemon")).toBe(true);
  await expect.poll(() => godot.evaluate("terrain.is_loaded() and terrain.is_live()")).toBe(true);
  expect(await godot.evaluate("terrain.problem")).toBe("");

  game.url = game.address().url;
  await game.edit("island", { tool: "flatten", at: [24, 40], radius: 10, level: 9 });
  await expect.poll(() => godot.evaluate("terrain.get_prop('start').position.y")).toBeCloseTo(9, 2);
  const overGround = "camera.position.y - terrain.height_at(camera.position.x, camera.position.z)";
  expect(await godot.evaluate(overGround)).toBeGreaterThan(5);
  await godot.call("save");
  const nodesIn = (scene: string) => readFileSync(join(game.folder, scene), "utf8").match(/node name="\w+"/g);
  expect(nodesIn("saved.tscn")).toEqual(nodesIn("main.tscn"));
  expect(godot.complaints()).toEqual([expect.stringContaining("There is no build")]);
}, 120_000);

test("an export builds the maps, and the packed game runs with no daemon and no project", async () => {
  const [game, elsewhere] = [await godotGame({ example: true }), new Game()];
  onTestFinished(async () => void (await Promise.all([game.remove(), elsewhere.remove()])));
  mkdirSync(join(game.folder, "public"), { recursive: true });
  writeFileSync(join(game.folder, "public/hut.glb"), cube(2));
  const island = game.read("island");
  game.write("island", {
    ...island,
    props: { ...island.props, hut: { model: "hut", position: [28, 20, 44] } },
  });

  const printed = await runEditor(game, "--export-pack", "Linux", "walk.pck");
  expect(complaintsIn(printed)).toEqual([]);
  expect(existsSync(join(game.folder, "public/terrain/manifest.json"))).toBe(true);
  const pack = join(elsewhere.folder, "walk.pck");
  copyFileSync(join(game.folder, "walk.pck"), pack);
  await game.remove();

  const godot = await Godot.start(elsewhere, { pack });
  onTestFinished(() => godot.stop());
  expect(await godot.call("play")).toBe("");
  await expect.poll(() => godot.evaluate("player.is_on_floor()")).toBe(true);
  expect(await godot.evaluate("current_scene.get_node('Where').text")).toMatch(
    /^dirt · 5\.\d+ m · camp\nWASD/,
  );
  await godot.call("press", "W");
  await expect.poll(async () => (await godot.evaluate<Point>("player.position"))[2]).toBeLessThan(38);
  expect((await godot.call<Hit>("ray", [28, 30, 44], [28, 0, 44]))?.at[1]).toBeCloseTo(22, 1);
  expect(godot.complaints()).toEqual([]);
}, 120_000);
