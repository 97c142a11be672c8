import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import type { Game } from "../fixtures/game.ts";
import { Godot, godotGame, type Point } from "../fixtures/godot.ts";
import { ask, expectSameGround, GLEN, type Hit, query, type Spot, shapeGlen, survey } from "./glen.ts";

describe.each(["GodotPhysics3D", "Jolt Physics"])("with %s", (engine) => {
  let game: Game;
  let godot: Godot;
  const heightAt = async (...spot: Spot) => (await query(game, "glen", [spot]))[0].height;

  async function walk(from: Spot, to: Spot, seconds: number) {
    await godot.call("go_to", ...from);
    const trail = await godot.call<Point[]>("walk", ...to, seconds);
    return { trail, end: trail[trail.length - 1] };
  }

  beforeAll(async () => {
    game = await godotGame(`[physics]\n3d/physics_engine="${engine}"`);
    game.write("glen", GLEN);
    await game.start();
    await shapeGlen(game);
    godot = await Godot.start(game);
    expect(await godot.call("open", { map: "glen", start_marker: "start", collision_distance: 300 })).toBe(
      "",
    );
    await godot.call("settle");
  }, 60_000);
  afterEach(() => expect(godot.complaints()).toEqual([]));
  afterAll(async () => {
    await godot?.stop();
    await game?.remove();
  });

  test("heights, materials, water, regions, ray hits and instances are the daemon's", async () => {
    // Jolt keeps a height map's heights in few bits.
    await expectSameGround(godot, await survey(game), engine === "Jolt Physics" ? 0.02 : undefined);
  });

  test("a body walks over the seams between chunks", async () => {
    // Chunks meet at x = -26 and z = -38.
    await game.edit("glen", { tool: "scatter", at: [-26, -38], radius: 14, erase: true });
    await godot.call("until_changes", 1);
    const { trail, end } = await walk([-31, -43], [-21, -33], 4);
    expect(Math.hypot(end[0] + 21, end[2] + 33)).toBeLessThan(0.3);
    const ground = await query(
      game,
      "glen",
      trail.map(([x, , z]) => [x, z]),
    );
    for (const [at, [, y]] of trail.entries()) expect(Math.abs(y - ground[at].height)).toBeLessThan(0.3);
  });

  test("a body crosses a bridge over the water, and its rail holds", async () => {
    const { trail, end } = await walk([10, 10], [10, 62], 12);
    expect(end[2]).toBeGreaterThan(61.5);
    const [x, y, z] = trail.find(([, , z]) => z > 36) ?? [0, 0, 0];
    const [{ height, depth }] = await query(game, "glen", [[x, z]]);
    expect(depth).toBeGreaterThan(1);
    expect(y).toBeGreaterThan(height + depth + 0.5);
    const rail = await godot.call<Hit>("ray", [x, y + 0.5, z], [x + 10, y + 0.5, z]);
    expect(rail).toMatchObject({
      part: "bridge",
      at: [expect.closeTo(12.84, 1), expect.anything(), expect.anything()],
    });
  });

  test("a body falls through a hole", async () => {
    const { end } = await walk([-50, -50], [-42, -44], 5);
    expect(end[1]).toBeLessThan((await heightAt(-42, -44)) - 10);
  });

  test("trunks, rocks, fences and props are solid", async () => {
    for (const family of ["tree", "rock"]) {
      const route = `/maps/glen/scatter?family=${family}`;
      const { instances } = await ask<{ instances: { spot: Spot }[] }>(game, route);
      const spots = instances.map(({ spot }) => spot);
      const hits = await godot.call<Hit[]>("rays", spots, "");
      expect(hits.length).toBeGreaterThan(5);
      expect(hits.filter((hit) => hit?.part !== "scatter")).toEqual([]);
    }
    // The crate is turned, so its long side runs north and south.
    const spots = [
      [-58, -42.2],
      [-56.8, -44],
      [-51.3, -60],
    ];
    const hits = await godot.call<Hit[]>("rays", spots, "");
    expect(hits.map((hit) => hit?.part)).toEqual(["prop", "ground", "scatter"]);
    expect(hits[0]?.at[1]).toBeCloseTo((await heightAt(-58, -44)) + 2, 1);
  });

  test("a region notices the player, and nothing of the map's", async () => {
    const inside = () => godot.evaluate("terrain.get_region('yard').get_overlapping_bodies().size()");
    await godot.call("go_to", 45, -50);
    await expect.poll(inside).toBe(1);
    // In the polygon's notch.
    await godot.call("go_to", 60, -30);
    await expect.poll(inside).toBe(0);
  });

  test("a terrain that is moved takes its ground along", async () => {
    await godot.call("go_to", -50, -50);
    const move = (way: string) =>
      godot.evaluate(`[terrain.translate(${way}), player.translate(${way})].size()`);
    await move("Vector3(1000, -20, 0)");
    await godot.call("settle");
    const [hit] = await godot.call<Hit[]>("rays", [[950.01, -49.99]], "ground");
    await move("Vector3(-1000, 20, 0)");
    expect(hit?.at[1]).toBeCloseTo((await heightAt(-50, -50)) - 20, 1);
  });

  test("a game can bake a navigation mesh of its own", async () => {
    await godot.call("go_to", -50, -50);
    expect(await godot.call("bake")).toBeGreaterThan(4);
  });

  test("the navigation mesh leads over the bridge, and follows an edit", async () => {
    await godot.call("open", { map: "glen", navigation_mesh: true, collision_distance: 60 });
    await godot.call("go_to", 0, 36);
    const route = async () => {
      const corners = await godot.call<Point[]>("route", [-20, 16], [-20, 60]);
      return { arrives: (corners.at(-1)?.[2] ?? 0) > 58, eastmost: Math.max(...corners.map(([x]) => x)) };
    };
    await expect.poll(route).toEqual({ arrives: true, eastmost: expect.closeTo(8, -0.7) });
    await game.edit("glen", { tool: "feature", name: "lane", remove: true });
    await expect.poll(route).toMatchObject({ arrives: false });
  });
});
