import { createApi, propChanges } from "@spawnite/client";
import { expect, test } from "vitest";
import { follow, followGround, gameWith } from "../fixtures/live.ts";
import { seeded } from "../fixtures/seeded.ts";

const meadow = (query = {}) => ({ params: { path: { map: "meadow" }, query } });

async function watch(views) {
  const game = await gameWith({});
  const live = await follow(game, "meadow", { grids: "none" });
  live.followGround(() => views);
  await expect.poll(() => live.ground.grid).toBeDefined();
  return { live, api: createApi(game.url) };
}

const line = (kind, ...values) => `${kind} ${values.map(Math.fround)}`;
const held = ({ ground }) =>
  [...ground.scatter.instances()].map((it) => line(it.kind.name, it.x, it.y, it.z, it.yaw, it.scale)).sort();

async function listed(api, query = {}) {
  const { instances } = (await api.GET("/maps/{map}/scatter", meadow(query))).data;
  return instances.map((it) => line(it.kind, it.spot[0], it.y, it.spot[1], it.yaw, it.scale)).sort();
}

test("each cell's material, overlay, blend and cover are the query's, through every kind of edit", async () => {
  const game = await gameWith({});
  const [live, api, random] = [await followGround(game, "meadow"), createApi(game.url), seeded(3)];
  const points = Array.from({ length: 600 }, () => [random() * 256 - 128, random() * 256 - 128]);
  for (const edit of [
    { tool: "paint", at: [0, 0], radius: 70, strength: 0.3, material: "mud" },
    { tool: "material", name: "ash", from: "dirt", tint: "#404040" },
    { tool: "fill", region: "wood", material: "ash" },
    { tool: "sculpt", at: [60, 60], radius: 40, height: 30 },
    { tool: "sea", level: 3 },
    { tool: "scatter", all: true, family: ["tuft"], multiplier: 0.5 },
    { tool: "material", name: "ash", remove: true, replaceWith: "snow" },
  ]) {
    await live.edit(edit);
    const { data } = await api.POST("/maps/{map}/query", { ...meadow(), body: { points } });
    const cells = points.map(([x, z]) => live.ground.cellAt(x, z));
    expect(cells.map((it) => [it.material.name, it.overlay?.name ?? null, it.blend, it.cover])).toEqual(
      data.points.map((it) => [it.material, it.overlay, it.blend, it.cover]),
    );
  }
  expect(live.ground.cellAt(-32, 4).material.name).toBe("snow");
  expect(live.ground.cellAt(200, 0)).toBeUndefined();
});

test("a tint in materials.json reaches the swatch, and a window is exact over a coarse overview", async () => {
  const window = {
    level: 0,
    rect: [
      [0, 0],
      [9, 9],
    ],
    channels: ["materials"],
  };
  const { live } = await watch([{ level: 3, channels: ["materials"] }, window]);
  await live.edit({
    tool: "fill",
    rect: [
      [3, 3],
      [4, 4],
    ],
    material: "ice",
  });
  expect(live.ground.sheets).toEqual([]);
  expect(live.ground.materialSheets.map(({ width }) => width)).toEqual([9, 32]);
  expect([3.5, 4.5].map((x) => live.ground.cellAt(x, 3.5).material.name === "ice")).toEqual([true, false]);
  await live.edit({ tool: "material", name: "ice", tint: "#000000", game: true });
  await expect.poll(() => live.ground.cellAt(3.5, 3.5).material.swatch).toBe("#000000");
});

test("the scatter is the daemon's list, through thinning, erasing and sculpting", async () => {
  const { live, api } = await watch([{ level: 0, channels: ["scatter"] }]);
  const counts = new Set();
  for (const edit of [
    { tool: "scatter", region: "wood", family: ["tree"], multiplier: 2 },
    { tool: "scatter", at: [-30, 8], radius: 12, erase: true },
    { tool: "sculpt", at: [-60, -60], radius: 20, height: 18 },
  ]) {
    await live.edit(edit);
    expect(held(live)).toEqual(await listed(api));
    counts.add(held(live).length);
  }
  expect(counts.size).toBe(3);
});

test("from afar only trees and rocks stand, and a near window that moves adds the rest once", async () => {
  const afar = { level: 2, channels: ["scatter"] };
  const near = (x) => ({
    level: 0,
    rect: [
      [x, -64],
      [x + 64, 0],
    ],
    channels: ["scatter"],
  });
  const { live, api } = await watch([afar]);
  const large = await listed(api, { family: "tree,rock" });
  expect(held(live)).toEqual(large);
  for (const x of [-64, 0]) {
    live.followGround(() => [afar, near(x)]);
    const small = await listed(api, { family: "bush,tuft", rect: `${x},-64:${x + 63.9999},-0.0001` });
    expect(small.length).toBeGreaterThan(100);
    await expect.poll(() => held(live)).toEqual([...large, ...small].sort());
  }
});

test("props arrive where they stand, and ride the ground", async () => {
  const { live } = await watch([{ level: 0, channels: ["props"] }]);
  await live.edit({ tool: "place", props: [{ kind: "box", position: [3, 4] }] });
  await live.edit({ tool: "flatten", at: [3, 4], level: 7 });
  expect(live.ground.props).toMatchObject([{ name: "box", position: [3, 7, 4], grounded: true }]);
  await live.edit({ tool: "place", remove: ["box"] });
  expect(live.ground.props).toEqual([]);
});

test.each(["props", "prop-changes"])(
  "on the channel %s, a change to one prop leaves the others' objects alone",
  async (channel) => {
    const { live, api } = await watch([{ level: 0, channels: [channel] }]);
    const box = (name: string, x: number) => ({ name, kind: "box", position: [x, 0] });
    await live.edit({ tool: "place", props: [box("c", 0), box("a", 20), box("b", 40)] });
    for (const [edit, changed, removed] of [
      [{ tool: "place", props: [{ name: "a", yaw: 30 }] }, ["a"], []],
      [{ tool: "flatten", at: [40, 0], level: 9 }, ["b"], []],
      [{ tool: "place", remove: ["c"] }, [], ["c"]],
      [{ tool: "place", props: [box("c", 60)] }, ["c"], []],
    ]) {
      const before = live.ground.props;
      await live.edit(edit);
      const changes = propChanges(before, live.ground.props);
      expect([changes.changed.map(({ name }) => name), [...changes.removed]]).toEqual([changed, removed]);
      expect(live.ground.props).toEqual((await api.GET("/maps/{map}/props", meadow())).data.props);
    }
  },
);
