import type { Spot } from "@spawnite/client";
import { rounded } from "./numbers.ts";
import type { Stores } from "./stores.ts";

/** What places, angles and scales are rounded to. */
export interface Steps {
  metres: number;
  degrees: number;
  times: number;
}

const FREE: Steps = { metres: 0.01, degrees: 1, times: 0.01 };

export function gridSteps({ settings }: Stores): Steps {
  const { snapMetres, snapDegrees } = settings.getState();
  return { metres: snapMetres, degrees: snapDegrees, times: 0.1 };
}

/** Ctrl, held, does the opposite of the Snap button. */
export function isSnapping({ settings, modifiers }: Stores): boolean {
  return settings.getState().snap !== modifiers.getState().ctrl;
}

export function stepsOf(stores: Stores): Steps {
  return isSnapping(stores) ? gridSteps(stores) : FREE;
}

export const toStep = (value: number, step: number) => rounded(Math.round(value / step) * step);

/** The nearest crossing of the grid, while snapping is on. */
export function onGrid(stores: Stores, spot: Spot, snaps = isSnapping(stores)): Spot {
  const { metres } = gridSteps(stores);
  return snaps ? [toStep(spot[0], metres), toStep(spot[1], metres)] : spot;
}
