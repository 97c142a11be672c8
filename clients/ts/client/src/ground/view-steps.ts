import type { GroundView } from "../protocol.ts";
import type { GroundGrid } from "./grid.ts";
import { shows } from "./samples.ts";
import { WHOLE_CELLS } from "./views.ts";

/** The first sight of a map is this many levels coarser than its overview. */
const GLIMPSE_LEVELS = 3;
/** Scatter is dear to place, so its windows spread by this many cells at a step. */
const SPREAD_CELLS = 128;

export const isSameView = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);

/**
 * The sets of views that lead from those held to those wanted, changing one at a time in the order given. Each is
 * quick to make, so the ground shows early, and a stroke on the same socket never waits long.
 */
export function stepsToward(grid: GroundGrid, held: GroundView[], wanted: GroundView[]): GroundView[][] {
  const steps: GroundView[][] = [];
  const now = () => steps.at(-1) ?? held;
  const alike = (views: GroundView[], view: GroundView) =>
    views.filter(({ level, channels }) => level === view.level && isSameView(channels, view.channels));
  const inPlaceOf = (view: GroundView) => alike(now(), view)[0];
  // Two windows of one level and the same channels could not be told apart as they move.
  const isAtOnce = grid.cells <= WHOLE_CELLS || wanted.some((view) => alike(wanted, view).length > 1);
  if (isAtOnce) return isSameView(held, wanted) ? [] : [wanted];
  const overview = wanted.find((view) => !view.rect && shows(view, "heights"));
  if (overview && held.length === 0) steps.push([{ ...overview, level: overview.level + GLIMPSE_LEVELS }]);
  for (const view of wanted) {
    while (!now().some((it) => isSameView(it, view))) {
      const next = shows(view, "scatter") ? spread(inPlaceOf(view), view, SPREAD_CELLS * grid.cell) : view;
      steps.push(wanted.flatMap((other) => (other === view ? next : (inPlaceOf(other) ?? []))));
    }
  }
  return isSameView(now(), wanted) ? steps : [...steps, wanted];
}

/** The part of a window that is within reach of what is held of it, or else of its middle. */
function spread(held: GroundView | undefined, view: GroundView, reach: number): GroundView {
  if (!view.rect) return view;
  const spanOf = (rect: number[][], axis: number) => {
    const ends = rect.map((corner) => corner[axis] ?? 0);
    return { low: Math.min(...ends), high: Math.max(...ends) };
  };
  const { rect } = view;
  const axes = [0, 1].map((axis) => ({ all: spanOf(rect, axis), had: spanOf(held?.rect ?? [], axis) }));
  const overlaps = axes.every(({ all, had }) => had.low < all.high && all.low < had.high);
  const spans = axes.map(({ all, had }) => {
    const middle = (all.low + all.high) / 2;
    const from = overlaps ? had : { low: middle, high: middle };
    // A little over, or rounding would leave a sliver for a step of its own.
    const [low, high] = [from.low - 1.01 * reach, from.high + 1.01 * reach];
    const isWhole = low <= all.low && high >= all.high;
    return { low: Math.max(from.low - reach, all.low), high: Math.min(from.high + reach, all.high), isWhole };
  });
  if (spans.every(({ isWhole }) => isWhole)) return view;
  return { ...view, rect: [spans.map(({ low }) => low), spans.map(({ high }) => high)] };
}
