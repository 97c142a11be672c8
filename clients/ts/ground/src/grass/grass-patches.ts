import { type GroundGrid, type GroundStore, HOLE, type SampleRect, toCells } from "@spawnite/client";
import { Box3 } from "three";
import type { Frame } from "../frame/frame.ts";
import { keptShare, MOST_BLADES, PATCH_METRES } from "./blades.ts";

/** Room round a patch for tall and leaning blades, and for the paint pop. */
const SLACK_METRES = 1;

export interface GrassPatch {
  /** Counted in patches from the origin. */
  readonly column: number;
  readonly row: number;
  readonly blades: number;
}

/** The patches in view and in reach, each with the blades that its nearest point and thickest cell keep. */
export function grassPatches(
  store: GroundStore,
  { eye, frustum, level }: Frame,
  leastCover = 0,
): GrassPatch[] {
  const { grid } = store;
  if (!grid || level.bladeShare === 0 || eye.y - level.bladeReach > store.highest) return [];
  const tallest = Math.max(0, ...store.materials.map(({ cover }) => cover?.height ?? 0));
  const span = (middle: number, first: number, last: number) =>
    [Math.max(middle - level.bladeReach, first), Math.min(middle + level.bladeReach, last)].map((metres) =>
      Math.floor(metres / PATCH_METRES),
    );
  const [[west = 0, east = 0], [north = 0, south = 0]] = [
    span(eye.x, grid.west, grid.east),
    span(eye.z, grid.north, grid.south),
  ];
  const [patches, box] = [[] as GrassPatch[], new Box3()];
  for (let row = north; row <= south; row++) {
    for (let column = west; column <= east; column++) {
      const [x, z] = [column * PATCH_METRES, row * PATCH_METRES];
      const [low, high] = rangeOver(grid, store.sheets, x, z, (sheet, at) => sheet.heights[at] ?? 0);
      box.min.set(x, low, z);
      box.max.set(x + PATCH_METRES, high, z + PATCH_METRES);
      const kept = keptShare(box.distanceToPoint(eye), level.bladeReach) * level.bladeShare;
      if (!(kept > 0 && frustum.intersectsBox(box.expandByScalar(SLACK_METRES + tallest)))) continue;
      const [, thickest] = rangeOver(grid, store.materialSheets, x, z, ({ texels }, at) =>
        texels[at * 4 + 3] === HOLE ? 0 : (texels[at * 4 + 3] ?? 0) / 100,
      );
      const blades = Math.ceil((MOST_BLADES * kept * Math.max(thickest, leastCover)) / 2);
      if (blades > 0) patches.push({ column, row, blades });
    }
  }
  return patches;
}

/** The least and the most of the samples that bear on a patch, in each sheet that may be drawn there. */
function rangeOver<Sheet extends SampleRect & { level: number }>(
  grid: GroundGrid,
  sheets: readonly Sheet[],
  x: number,
  z: number,
  valueAt: (sheet: Sheet, index: number) => number,
): [number, number] {
  let [least, most] = [Infinity, -Infinity];
  const [[left, top], [right, bottom]] = [
    toCells(grid, x, z),
    toCells(grid, x + PATCH_METRES, z + PATCH_METRES),
  ];
  for (const sheet of sheets) {
    const sampleAt = (cells: number) => Math.floor(cells / 2 ** sheet.level);
    const [west, north] = [
      Math.max(sampleAt(left) - 1 - sheet.column, 0),
      Math.max(sampleAt(top) - 1 - sheet.row, 0),
    ];
    const east = Math.min(sampleAt(right) + 1 - sheet.column, sheet.width - 1);
    const south = Math.min(sampleAt(bottom) + 1 - sheet.row, sheet.height - 1);
    for (let row = north; row <= south; row++) {
      for (let column = west; column <= east; column++) {
        const value = valueAt(sheet, row * sheet.width + column);
        least = Math.min(least, value);
        most = Math.max(most, value);
      }
    }
    // A coarse sheet's samples lie far apart, and would make a tall box of a level patch.
    const margin = Math.max(sheet.width, sheet.height) / 8;
    if (Math.min(west, north, sheet.width - east, sheet.height - south) > margin) break;
  }
  return [least, most];
}
