import type { GroundChannel, GroundView, Spot } from "../protocol.ts";
import { type GroundGrid, toCells, toMetres } from "./grid.ts";

/** The longest side of a map that the daemon sends whole at level 0. */
export const WHOLE_CELLS = 2048;
/** Cells along the longer side of a larger map's overview, and across its window. */
const VIEW_CELLS = 1024;
/** The window moves in steps, so that a moving camera seldom asks for another. */
const WINDOW_STEP_CELLS = 256;
/** Across the window of bushes and tufts: twice their longest reach, and room for the window's steps. */
const NEAR_SCATTER_METRES = 156;
/** Keeps the scatter's windows within the daemon's limit on tiles. */
const NEAR_SCATTER_MOST_CELLS = 1024;
/** Across each nested window. With more, a map of 65,536 cells would pass the daemon's limit on tiles. */
const WINDOW_SAMPLES = 768;
const STEP_SAMPLES = 128;
/** The daemon rounds a view out to whole tiles from a sample beyond it, so a window stops this short of theirs. */
const INSET_SAMPLES = 3;
/** A level is left out for an eye this many of its samples over the ground, where each is about a pixel. */
const SEEN_FROM_SAMPLES = 1024;

export interface ViewOptions {
  /** Metres from the eye down to the ground. Detail that is too fine to see from there is left out. */
  height?: number;
  /** Across each level's window: a multiple of 128, up to the default of 768. */
  samples?: number;
}

/** The whole map as finely as the daemon allows and, where that is coarse, every point near `focus`. */
export function viewsAround(
  grid: GroundGrid,
  focus?: Spot,
  channels: GroundChannel[] = ["heights", "materials"],
): GroundView[] {
  if (grid.cells <= WHOLE_CELLS) return [{ level: 0, channels }];
  const overview = { level: overviewLevel(grid), channels };
  if (!focus) return [overview];
  return [overview, { level: 0, rect: windowAt(grid, focus, VIEW_CELLS, WINDOW_STEP_CELLS), channels }];
}

/**
 * All that the renderer draws for a camera at `eye` that looks toward `focus`, coarsest first. A large map comes as an
 * overview, and a window round the eye at each finer level. What they hold does not depend on the map's size.
 */
export function viewsFrom(
  grid: GroundGrid,
  eye: Spot,
  focus: Spot = eye,
  { height = 0, samples = WINDOW_SAMPLES }: ViewOptions = {},
): GroundView[] {
  const nearCells = Math.min(Math.ceil(NEAR_SCATTER_METRES / grid.cell), NEAR_SCATTER_MOST_CELLS);
  const near: GroundView = {
    level: 0,
    channels: ["scatter"],
    rect: windowAt(grid, eye, nearCells, Math.ceil(nearCells / 6)),
  };
  if (grid.cells <= WHOLE_CELLS)
    return [...viewsAround(grid), { level: 1, channels: ["scatter", "props", "waters", "features"] }, near];

  const coarsest = overviewLevel(grid);
  const views: GroundView[] = [
    { level: coarsest, channels: ["heights", "materials", "forest", "props", "waters", "features"] },
  ];
  for (let level = coarsest - 1; level >= 0; level--) {
    const stride = 2 ** level;
    if (height > SEEN_FROM_SAMPLES * stride * grid.cell) break;
    const side = level === 0 ? Math.ceil((samples * 4) / 3 / STEP_SAMPLES) * STEP_SAMPLES : samples * stride;
    // A window leads toward the focus, since what is behind the eye or right beneath a high one is not in view.
    const middle = toward(eye, focus, (side * grid.cell) / 4 + 1.25 * Math.max(height, 0));
    const rect = windowAt(
      grid,
      middle,
      side,
      STEP_SAMPLES * stride,
      level === 0 ? 0 : INSET_SAMPLES * stride,
    );
    views.push({ level, channels: groundAt(level), rect });
  }
  const farCells = (samples * 8) / 3;
  if (height > 0.75 * farCells * grid.cell) return views;
  return [
    ...views,
    near,
    { level: 1, channels: ["scatter"], rect: windowAt(grid, eye, farCells, STEP_SAMPLES) },
  ];
}

function overviewLevel({ cells }: GroundGrid): number {
  return Math.ceil(Math.log2(cells / VIEW_CELLS));
}

/** Far woods are dear to estimate and change slowly, so every other level has them. Nearer, trees stand as instances. */
function groundAt(level: number): GroundChannel[] {
  return level > 0 && level % 2 === 0 ? ["heights", "materials", "forest"] : ["heights", "materials"];
}

function toward([x, z]: Spot, [toX, toZ]: Spot, mostMetres: number): Spot {
  const share = Math.min(mostMetres / Math.hypot(toX - x, toZ - z), 1);
  return [x + (toX - x) * share, z + (toZ - z) * share];
}

/** A square of `side` cells round a spot, kept on the map, that moves `step` cells at a time. */
function windowAt(grid: GroundGrid, spot: Spot, side: number, step: number, inset = 0): Spot[] {
  const span = (middle: number, cells: number) => {
    const start = Math.max(Math.min(Math.round((middle - side / 2) / step) * step, cells - side), 0);
    return [
      start > 0 ? start + inset : 0,
      start + side < cells ? start + side - inset : start + side,
    ] as const;
  };
  const [across, down] = toCells(grid, ...spot);
  const [[west, east], [north, south]] = [span(across, grid.columns), span(down, grid.rows)];
  return [toMetres(grid, west, north), toMetres(grid, east, south)];
}
