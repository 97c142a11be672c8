import { gridOf } from "@spawnite/client";
import { Vector3 } from "three";
import { expect, test } from "vitest";
import { seeded } from "../../../tests/fixtures/seeded.ts";
import { MOST_PATCHES, PATCH_QUADS, selectPatches } from "./quadtree.ts";

test.each([
  [1, 1],
  [100, 100],
  [1000, 1000],
  [8192, 8192],
  [65_536, 600],
  [3000, 40],
  [17, 700],
])("patches cover %i by %i cells once, and neighbours differ by a level at most", (columns, rows) => {
  const random = seeded(columns);
  const [side, down] = [Math.ceil(columns / PATCH_QUADS), Math.ceil(rows / PATCH_QUADS)];
  for (let round = 0; round < 5; round++) {
    const steps = new Array(side * down).fill(0);
    let [patches, overlaps] = [0, 0];
    const draw = (column, row, step) => {
      patches++;
      if (column >= columns || row >= rows) overlaps++;
      const [west, north] = [column / PATCH_QUADS, row / PATCH_QUADS];
      for (let z = north; z < Math.min(north + step, down); z++) {
        for (let x = west; x < Math.min(west + step, side); x++) {
          if (steps[z * side + x]) overlaps++;
          steps[z * side + x] = step;
        }
      }
    };
    selectPatches(
      gridOf({ size: [columns, rows] }),
      new Vector3(random() * columns, random() * 50, random() * rows),
      {
        wanted: () => true,
        draw,
      },
    );

    const jumps = (step, other = step) => step > other * 2 || other > step * 2;
    const east = (at) => ((at + 1) % side ? steps[at + 1] : undefined);
    const faults = steps.filter(
      (step, at) => !step || jumps(step, east(at)) || jumps(step, steps[at + side]),
    );
    expect([overlaps, faults.length]).toEqual([0, 0]);
    expect(patches).toBeLessThan(MOST_PATCHES);
  }
});
