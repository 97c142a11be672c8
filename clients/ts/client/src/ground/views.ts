import type { GroundChannel, GroundView, Spot } from "../protocol.ts";
import { type GroundGrid, toCells, toMetres } from "./grid.ts";

/** The longest side of a map that the daemon sends whole at level 0. */
const WHOLE_CELLS = 2048;
/** Cells along the longer side of a larger map's overview, and across its window. */
const VIEW_CELLS = 1024;
/** The window moves in steps, so that a moving camera seldom asks for another. */
const WINDOW_STEP_CELLS = 256;
/** Across the window of bushes and tufts: twice their longest reach, and room for the window's steps. */
const NEAR_SCATTER_METRES = 156;
/** These two keep the scatter's windows within the daemon's limit on tiles. */
const NEAR_SCATTER_MOST_CELLS = 1024;
const FAR_SCATTER_CELLS = 2048;

/** The whole map as finely as the daemon allows and, where that is coarse, every point near `focus`. */
export function viewsAround(
  grid: GroundGrid,
  focus?: Spot,
  channels: GroundChannel[] = ["heights", "materials"],
): GroundView[] {
  if (grid.cells <= WHOLE_CELLS) return [{ level: 0, channels }];
  const overview = { level: Math.ceil(Math.log2(grid.cells / VIEW_CELLS)), channels };
  if (!focus) return [overview];
  return [overview, { level: 0, rect: windowAt(grid, focus, VIEW_CELLS, WINDOW_STEP_CELLS), channels }];
}

/** All that the renderer draws for a camera at `eye`: the ground in full round `focus`, and all that is on it. */
export function viewsFrom(grid: GroundGrid, eye: Spot, focus: Spot = eye): GroundView[] {
  const nearCells = Math.min(Math.ceil(NEAR_SCATTER_METRES / grid.cell), NEAR_SCATTER_MOST_CELLS);
  const far = grid.cells > WHOLE_CELLS && {
    rect: windowAt(grid, focus, FAR_SCATTER_CELLS, WINDOW_STEP_CELLS),
  };
  return [
    ...viewsAround(grid, focus),
    { level: 1, channels: ["scatter", "props", "waters", "features"], ...far },
    { level: 0, channels: ["scatter"], rect: windowAt(grid, eye, nearCells, Math.ceil(nearCells / 6)) },
  ];
}

/** A square of `side` cells round a spot, kept on the map, that moves `step` cells at a time. */
function windowAt(grid: GroundGrid, spot: Spot, side: number, step: number): Spot[] {
  const start = (middle: number, cells: number) =>
    Math.max(Math.min(Math.round((middle - side / 2) / step) * step, cells - side), 0);
  const [across, down] = toCells(grid, ...spot);
  const [column, row] = [start(across, grid.columns), start(down, grid.rows)];
  return [toMetres(grid, column, row), toMetres(grid, column + side, row + side)];
}
