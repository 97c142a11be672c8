import { expect, test } from "vitest";
import { groundOf } from "../../../tests/fixtures/ground.ts";
import { readGround } from "./binary-frame.ts";
import { gridOf } from "./grid.ts";
import { shows } from "./samples.ts";
import { GroundSheet } from "./sheet.ts";
import { viewsAround, viewsFrom } from "./views.ts";

test.each([0, 1, 2, 3])("an even slope is exact at level %i, out to a short last step", (level) => {
  const ground = groundOf(10, (x, z) => x + 2 * z, level);
  for (const x of [-5, -0.3, 3.5, 4.9, 5]) expect(ground.heightAt(x, -x)).toBeCloseTo(-x);
  expect(ground.heightAt(5, 5)).toBe(15);
  expect(ground.heightAt(5.01, 0)).toBeUndefined();
});

test("a change lists the rectangle written, and widens the bounds", () => {
  const ground = groundOf(10, () => 0);
  const changes = [];
  ground.on("change", ({ written }) => changes.push(written));
  const rect = { column: 5, row: 6, width: 2, height: 1 };
  const rects = [{ ...rect, level: 0, heights: Float32Array.of(3, -2) }];
  ground.apply({ grid: ground.grid, views: [{ level: 0 }], rects, sea: 0 });
  expect(changes).toEqual([[{ sheet: ground.sheets[0], rect }]]);
  expect([ground.heightAt(0, 1), ground.lowest, ground.highest]).toEqual([3, -2, 3]);
});

test("a frame of an unknown channel is ignored", () => {
  expect(readGround(Uint8Array.of(9, 0, 0, 0, 0, 0, 0, 0, 5, 0, 5, 0).buffer)).toBeUndefined();
});

test.each([1, 2048, 2049, 4097, 8192])("the views of %i cells stay within the daemon's limit", (cells) => {
  const grid = gridOf({ size: cells * 0.3, cell: 0.3 });
  for (const focus of [0, 100, -1e6, 1e6]) {
    const sheets = viewsAround(grid, [focus, focus]).map((view) => new GroundSheet(grid, view));
    expect(sheets.reduce((sum, { heights }) => sum + heights.length, 0)).toBeLessThanOrEqual(2049 ** 2);
    expect(sheets.at(-1).level).toBe(0);
  }
});

test.each([0.05, 1, 8])("with cells of %d m, the scatter's views keep to the daemon's limit", (cell) => {
  for (const cells of [1, 2048, 2049, 8192]) {
    const views = viewsFrom(gridOf({ size: cells * cell, cell }), [3, -3]).filter((view) =>
      shows(view, "scatter"),
    );
    // A window may straddle a tile more at each end.
    const across = ({ rect }) =>
      Math.min(rect ? (rect[1][0] - rect[0][0]) / cell / 64 + 2 : Infinity, Math.ceil(cells / 64));
    expect(views.reduce((sum, view) => sum + across(view) ** 2, 0)).toBeLessThanOrEqual(1600);
  }
});
