import { viewsAround, viewsFrom } from "@spawnite/client";
import { expect, test, vi } from "vitest";
import { follow, followGround, gameWith } from "../fixtures/live.ts";
import { seeded } from "../fixtures/seeded.ts";

const HILLS = { seed: 3, size: 100, hills: { amplitude: 6, wavelength: 30, detail: 0.3 } };

test("the ground equals the daemon's export, through an edit and a change of size", async () => {
  const game = await gameWith({ field: HILLS });
  const live = await followGround(game, "field");
  expect(live.ground.sheets[0].heights).toEqual(await game.heights("field"));

  game.write("field", { ...HILLS, size: 40, sea: 1 });
  await expect.poll(() => live.ground.grid.size).toBe(40);
  await live.edit({ tool: "sculpt", at: [5, 5], radius: 9, height: 4 });
  expect(live.ground.sheets[0].heights).toEqual(await game.heights("field"));
  expect(live.ground.sea).toBe(1);
});

test("a large map is coarse afar and exact in a window that follows the focus", async () => {
  const game = await gameWith({ vast: { size: 2501 } });
  await game.edit("vast", { tool: "sculpt", at: [-1000.5, 900.5], radius: 0.1, height: 3 });
  await game.edit("vast", { tool: "sculpt", at: [-701.5, 901.5], radius: 0.1, height: 5 });
  const live = await followGround(game, "vast");
  expect(live.ground.heightAt(-1000.5, 900.5)).toBe(0);

  live.followGround((grid) => viewsAround(grid, [-1000, 900]));
  await expect.poll(() => live.ground.heightAt(-1000.5, 900.5)).toBe(3);
  live.followGround((grid) => viewsAround(grid, [-400, 900]));
  await expect.poll(() => live.ground.heightAt(-1000.5, 900.5)).toBe(0);
  expect(live.ground.heightAt(-701.5, 901.5)).toBe(5);
});

test("a window that moves, however little, is whole", async () => {
  const game = await gameWith({ field: { ...HILLS, size: 300 } });
  const [live, all] = [await followGround(game, "field"), await game.heights("field")];
  for (const [column, row] of [
    [0, 0],
    [7, 0],
    [7, 64],
    [128, 130],
    [120, 120],
  ]) {
    const corner = (offset) => [column - 150 + offset, row - 150 + offset];
    live.followGround(() => [{ level: 2 }, { level: 0, rect: [corner(0), corner(64)] }]);
    await expect.poll(() => live.ground.sheets[0]).toMatchObject({ column, row, width: 65 });
    const { heights } = live.ground.sheets[0];
    expect(heights).toEqual(
      heights.map((_, at) => all[(row + Math.floor(at / 65)) * 301 + column + (at % 65)]),
    );
  }
});

test("a wide window stays exact as it wanders under edits, and is sent only its edges", async () => {
  const game = await gameWith({ field: { ...HILLS, size: 1024 } });
  const [live, random] = [await followGround(game, "field"), seeded(7)];
  const apply = vi.spyOn(live.ground, "apply");
  const corner = [200, 200];
  const move = () => {
    for (const axis of [0, 1]) corner[axis] += Math.round(random() * 80 - 40);
    const rect = [corner.map((at) => at - 512), corner.map((at) => at + 128)];
    live.followGround(() => [{ level: 3 }, { level: 0, rect }]);
  };
  move();
  for (let round = 0; round < 6; round++) {
    await live.groundSettled();
    apply.mockClear();
    move();
    const at = [corner[0] - 512 + random() * 20, random() * 200];
    const edited = live.edit({ tool: "sculpt", at, radius: 30, height: 2 });
    if (round % 2) move();
    await edited;
    await live.groundSettled();

    const [{ heights }, all] = [live.ground.sheets[0], await game.heights("field")];
    const exact = (height, at) =>
      height === all[(corner[1] + Math.floor(at / 641)) * 1025 + corner[0] + (at % 641)];
    expect([heights.length, heights.every(exact)]).toEqual([641 ** 2, true]);
    const sent = apply.mock.calls
      .flatMap(([{ rects }]) => rects)
      .reduce((sum, it) => sum + it.width * it.height, 0);
    expect(sent / (round % 2 ? 2 : 1)).toBeLessThan(0.6 * heights.length);
  }
});

test("a large map comes gradually from a glimpse, and ends as it would have come at once", async () => {
  const game = await gameWith({
    land: { ...HILLS, size: [4100, 130], sea: -9, scatter: { treeRound: 0.2 } },
  });
  const [live, fresh] = [await follow(game, "land"), await follow(game, "land")];
  const [finest, progress] = [[], []];
  live.ground.on("change", () => finest.push(live.ground.sheets[0].level));
  live.on("ground-progress", (share) => progress.push(share));
  const from = (x: number) => (grid) => viewsFrom(grid, [x, 0]);
  live.followGround(from(-900), { gradually: true });
  await live.groundSettled();
  expect([...new Set(finest)]).toEqual([6, 3, 2, 1, 0]);
  expect(progress).toEqual(progress.toSorted((one, other) => one - other));
  expect([progress[0], progress.at(-1), progress.length > 5]).toEqual([0, 1, true]);

  for (const x of [-770, -500, 300, 430]) {
    live.followGround(from(x), { gradually: true });
    await live.edit({ tool: "sculpt", at: [x + 520, 0], radius: 30, height: 2 });
    if (x !== 300) await live.groundSettled();
  }
  fresh.followGround(from(430));
  await fresh.groundSettled();
  const held = ({ sheets, materialSheets, scatter }) => ({
    samples: [...sheets, ...materialSheets].map((it) =>
      Buffer.from((it.heights ?? it.texels).buffer).toString("base64"),
    ),
    trees: [...scatter.instances()].map(({ x, y, z }) => `${x} ${y} ${z}`).sort(),
  });
  expect(held(live.ground).trees.length).toBeGreaterThan(0);
  expect(held(live.ground)).toEqual(held(fresh.ground));
});

test("a map that grows too large to send whole is followed at a coarser level", async () => {
  const game = await gameWith({ field: { size: 64 } });
  const live = await followGround(game, "field");
  game.write("field", { size: 4096 });
  await expect.poll(() => live.ground.sheets.map(({ level, width }) => [level, width])).toEqual([[2, 1025]]);
});

test("a lake's panes follow its level, and go when it is drained, even while nobody watches them", async () => {
  const game = await gameWith({ field: { size: 200, sea: -9 } });
  await game.edit("field", {
    tool: "flatten",
    rect: [
      [-50, -5],
      [50, 5],
    ],
    level: -2,
  });
  const live = await followGround(game, "field");
  const watch = async (channels) => {
    live.followGround(() => [{ level: 0, channels }]);
    await live.groundSettled();
  };
  await watch(["waters"]);
  await live.edit({ tool: "lake", at: [0, 0], level: -0.5, name: "canal" });
  const cells = live.ground.waters.reduce((sum, { width, height }) => sum + width * height, 0);
  expect([cells, live.ground.waters.length]).toEqual([102 * 12, 3]);
  expect(live.ground.waters.flatMap(({ levels }) => levels)).toEqual(Array(12).fill(-0.5));

  await watch(["heights"]);
  await live.edit({ tool: "lake", name: "canal", clear: true });
  await watch(["waters"]);
  expect(live.ground.waters).toEqual([]);
});

test("previews give way to the latest, commit nothing, and end with the next edit", async () => {
  const game = await gameWith({ field: { size: 32 } });
  const live = await followGround(game, "field");
  const hill = (height) => ({ tool: "sculpt", at: [0, 0], height });
  const answers = await Promise.all([1, 2, 3].map((height) => live.preview(hill(height))));
  expect(answers.map((answer) => answer?.changed.points)).toEqual([69, undefined, 69]);
  expect([live.ground.heightAt(0, 0), live.revision]).toEqual([3, 0]);
  await expect(live.preview({ tool: "lake", at: [0, 0] })).rejects.toThrow("hollow");
  expect(live.ground.heightAt(0, 0)).toBe(0);

  await Promise.all([live.preview(hill(1)), live.preview(hill(2)), live.edit(hill(5))]);
  await live.groundSettled();
  expect(live.ground.heightAt(0, 0)).toBe(5);
});
