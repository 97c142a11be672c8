import { expect, test } from "vitest";
import { seeded } from "../../../tests/fixtures/seeded.ts";
import type { GroundView, Spot } from "../protocol.ts";
import { type GroundGrid, gridOf, nearestWithin } from "./grid.ts";
import { samplesOf, shows } from "./samples.ts";
import { stepsToward } from "./view-steps.ts";
import { viewsFrom } from "./views.ts";

/** As the daemon counts them: each view is rounded out by a sample, and then to tiles of 64. */
function tilesOf(grid: GroundGrid, views: GroundView[], channel: "heights" | "scatter"): number {
  const counts = views
    .filter((view) => shows(view, channel))
    .map((view) => {
      const level = channel === "scatter" ? 0 : view.level;
      const { column, row, width, height } = samplesOf(grid, { ...view, level }, "points");
      const across = (first: number, count: number) =>
        Math.floor((first + count + 1) / 64) - Math.floor(Math.max(first - 2, 0) / 64) + 1;
      return across(column, width) * across(row, height);
    });
  return counts.reduce((sum, count) => sum + count, 0);
}

const SIZES = [2049, 8192, 40_001, 65_535, 65_536];

test.each(SIZES)("on %i cells, every step from one eye to the next keeps to the daemon's limits", (cells) => {
  const random = seeded(cells);
  for (const cell of [0.05, 1, 8]) {
    const grid = gridOf({ size: cells * cell, cell });
    const spot = (): Spot => [(random() - 0.5) * 1.2 * grid.size, (random() - 0.5) * 1.2 * grid.size];
    let held: GroundView[] = [];
    for (let round = 0; round < 12; round++) {
      const wanted = viewsFrom(grid, spot(), spot(), { height: random() ** 6 * grid.size });
      // The eye often moves on before all has come.
      for (let left = round % 2 ? 3 : 60; left > 0; left--) {
        held = stepsToward(grid, held, wanted)[0] ?? held;
        expect(held.length).toBeLessThanOrEqual(16);
        expect(held[0].rect).toBeUndefined();
        expect(Math.max(tilesOf(grid, held, "heights"), tilesOf(grid, held, "scatter"))).toBeLessThanOrEqual(
          1600,
        );
      }
      if (round % 2 === 0) expect(held).toEqual(wanted);
    }
  }
});

test.each(SIZES)("on %i cells, an eye on the ground is well inside a window of every level", (cells) => {
  const [grid, random] = [gridOf({ size: cells }), seeded(cells)];
  const spot = (): Spot => [(random() - 0.5) * cells, (random() - 0.5) * cells];
  for (let round = 0; round < 20; round++) {
    const eye = spot();
    const [overview, ...windows] = viewsFrom(grid, eye, spot()).filter((view) => shows(view, "heights"));
    expect(windows.map(({ level }) => level)).toEqual([...Array(overview.level).keys()].reverse());
    for (const { level, rect } of windows) {
      const room = 120 * 2 ** level;
      const [west, north] = nearestWithin(grid, eye[0] - room, eye[1] - room);
      const [east, south] = nearestWithin(grid, eye[0] + room, eye[1] + room);
      const spare = [west - rect[0][0], north - rect[0][1], rect[1][0] - east, rect[1][1] - south];
      expect(Math.min(...spare)).toBeGreaterThanOrEqual(0);
    }
  }
});

test("a high eye asks for no detail that it could not see", () => {
  const levelsFrom = (height: number) =>
    viewsFrom(gridOf({ size: 65_536 }), [0, 0], [0, 0], { height }).map(({ level }) => level);
  expect([levelsFrom(3000), levelsFrom(60_000)]).toEqual([[6, 5, 4, 3, 2], [6]]);
});
