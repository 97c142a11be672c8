import { PARAMETERS } from "../generated/parameters.ts";
import { cellScaled, scaleOf } from "./cell-scale.ts";
import type { ConditionSet } from "./conditions.ts";
import { clampTo, type Range } from "./numbers.ts";
import { createPersistedStore } from "./persisted.ts";
import {
  autoSetting,
  choiceSetting,
  defaultsOf,
  flagSetting,
  mapSettings,
  nameSetting,
  numberSetting,
  unstored,
  type ValuesOf,
} from "./setting.ts";

export type Mask = ConditionSet;

const { radius, strength, falloff, shape, level } = PARAMETERS.flatten;
const NO_CONDITIONS: Mask = {};

/** A stroke is redrawn at each move of the pointer, so it is kept far smaller than the API allows. */
const MOST_DRAGGED = 30;
const mostDragged = (cell: number) => MOST_DRAGGED * Math.max(scaleOf(cell), 1);
/** The API's limit. */
const mostRadius = (cell: number) => Math.max(1024, Math.floor(256 * cell));

/** The settings that tools share. There are three sizes, since a road is seldom as wide as a mountain. */
export const BRUSH_SETTINGS = {
  radius: cellScaled(numberSetting({ ...radius, default: 8, max: MOST_DRAGGED, step: 0.1 }), mostDragged),
  lineRadius: cellScaled(numberSetting({ default: 4, min: 0.5, max: MOST_DRAGGED, step: 0.1 }), mostDragged),
  patchRadius: cellScaled(numberSetting({ default: 16, min: 1, max: mostRadius(1), step: 0.5 }), mostRadius),
  // A held brush dabs again and again, so it starts at half of the API's strength.
  strength: numberSetting({ ...strength, default: 0.5, min: 0.1, step: 0.01 }),
  falloff: numberSetting({ ...falloff, step: 0.01 }),
  shape: choiceSetting(shape),
  masked: unstored(flagSetting()),
  /** Kept while the mask is off. */
  where: { default: NO_CONDITIONS },
  /** The height to level to. Automatic is the height where each stroke starts. */
  level: unstored(autoSetting({ ...level, step: 0.1 })),
  material: nameSetting(),
  /** The tool removes what it would otherwise add. */
  clear: unstored(flagSetting()),
};

export type Brush = ValuesOf<typeof BRUSH_SETTINGS>;
export type Size = "radius" | "lineRadius" | "patchRadius";

/** The next size up or down: about 15% on, and always at least a step. */
export function resized(range: Range, radius: number, direction: 1 | -1): number {
  const steps = Math.max(Math.round(Math.abs(radius * 1.15 ** direction - radius) / range.step), 1);
  return clampTo(range, radius + direction * steps * range.step);
}

export function createBrushStore() {
  const checks = mapSettings(BRUSH_SETTINGS, ({ check }) => check);
  return createPersistedStore("brush", defaultsOf(BRUSH_SETTINGS), checks);
}
