import type { GroundChannel, GroundView, Spot } from "../protocol.ts";
import type { GroundGrid } from "./samples.ts";

/** The largest map that the daemon sends whole at level 0. */
const WHOLE_CELLS = 2048;
/** Cells along a side of a larger map's overview, and of its window. */
const VIEW_CELLS = 1024;
/** The window moves in steps, so that a moving camera seldom asks for another. */
const WINDOW_STEP_CELLS = 256;

/** The whole map as finely as the daemon allows and, where that is coarse, every point near `focus`. */
export function viewsAround(
  { size, cell, cells }: GroundGrid,
  focus?: Spot,
  channels: GroundChannel[] = ["heights", "materials"],
): GroundView[] {
  if (cells <= WHOLE_CELLS) return [{ level: 0, channels }];
  const overview = { level: Math.ceil(Math.log2(cells / VIEW_CELLS)), channels };
  if (!focus) return [overview];
  const corner = (offset: number) =>
    focus.map((metres) => {
      const wanted = (metres + size / 2) / cell - VIEW_CELLS / 2;
      const stepped = Math.round(wanted / WINDOW_STEP_CELLS) * WINDOW_STEP_CELLS;
      return (Math.min(Math.max(stepped, 0), cells - VIEW_CELLS) + offset) * cell - size / 2;
    });
  return [overview, { level: 0, rect: [corner(0), corner(VIEW_CELLS)], channels }];
}
