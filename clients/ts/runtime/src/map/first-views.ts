import {
  type GroundChannel,
  type GroundGrid,
  type GroundView,
  type Spot,
  toCells,
  toMetres,
} from "@spawnite/client";
import { PART_SAMPLES } from "./built/pyramid.ts";

/** Each view is two of a build's parts across. */
const SAMPLES = 2 * PART_SAMPLES;
/** Each costs about 200 kB in the mountains, so the levels between are left for later. */
const WINDOW_LEVELS = [5, 2, 0];

/**
 * The least that a first frame needs, coarsest first: full detail for at least 64 cells round a spot, trees and rocks
 * for 128, and ever coarser ground out to the map's edges.
 */
export function firstViews(grid: GroundGrid, spot: Spot): GroundView[] {
  const coarsest = Math.max(Math.ceil(Math.log2(grid.cells / SAMPLES)), 0);
  const channels: GroundChannel[] = ["heights", "materials"];
  const views: GroundView[] = [{ level: coarsest, channels }];
  for (const level of WINDOW_LEVELS) {
    if (level < coarsest) views.push({ level, channels, rect: partsRound(grid, spot, level) });
  }
  return [
    ...views,
    { level: 1, channels: ["scatter"], rect: partsRound(grid, spot, 1) },
    { level: 1, channels: ["props", "waters", "features"], rect: partsRound(grid, spot, 2) },
  ];
}

/** The four parts of a level that are nearest to a spot. */
function partsRound(grid: GroundGrid, spot: Spot, level: number): Spot[] {
  const side = PART_SAMPLES * 2 ** level;
  const start = (cell: number, cells: number) =>
    Math.max(Math.min(Math.round(cell / side) - 1, Math.ceil(cells / side) - 2), 0) * side;
  const [across, down] = toCells(grid, ...spot);
  const [column, row] = [start(across, grid.columns), start(down, grid.rows)];
  return [toMetres(grid, column, row), toMetres(grid, column + 2 * side, row + 2 * side)];
}
