import { Color } from "three";
import type { Action } from "../state/brush.ts";

export const ACCENT = new Color("#1673e6");

/** The brush cursor's fill says what a stroke will do. */
export const FILLS: Record<Action, Color> = {
  raise: ACCENT,
  lower: new Color("#ff4a1c"),
  smooth: new Color("#d4d6da"),
  flatten: ACCENT,
};
