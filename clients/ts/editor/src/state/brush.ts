import { persist } from "zustand/middleware";
import { createStore } from "zustand/vanilla";

export type Tool = "sculpt" | "smooth" | "flatten";

export const RADIUS = { min: 0.1, max: 30, step: 0.1 };
export const STRENGTH = { min: 0.1, max: 1, step: 0.01 };
export const LEVEL = { min: -10_000, max: 10_000, step: 0.1 };
/** The outer share of the radius over which the brush eases out. */
export const FALLOFF = 0.5;

export interface Brush {
  /** Undefined while no tool is in hand. */
  tool: Tool | undefined;
  radius: number;
  strength: number;
  lower: boolean;
  /** Flatten's level. Undefined is auto: the height where each stroke starts. */
  level: number | undefined;
  /** Ctrl is held. */
  flipped: boolean;
  /** Shift is held. */
  smoothing: boolean;
}

/** What a stroke does, once the held keys are counted. */
export type Action = "raise" | "lower" | "smooth" | "flatten";

export function actionOf({ tool, lower, flipped, smoothing }: Brush): Action | undefined {
  if (tool && smoothing) return "smooth";
  if (tool === "sculpt") return lower === flipped ? "raise" : "lower";
  return tool;
}

/** To the millimetre, as the daemon keeps places and heights. */
export function rounded(metres: number): number {
  return Math.round(metres * 1000) / 1000 + 0;
}

export function within({ min, max }: { min: number; max: number }, value: number): number {
  return rounded(Math.min(Math.max(value, min), max));
}

/** The next size up or down: about 15% on, and always at least a step. */
export function resized(radius: number, direction: 1 | -1): number {
  const steps = Math.max(Math.round(Math.abs(radius * 1.15 ** direction - radius) / RADIUS.step), 1);
  return within(RADIUS, radius + direction * steps * RADIUS.step);
}

export type BrushStore = ReturnType<typeof createBrushStore>;

/** The brush, which the browser keeps between visits. */
export function createBrushStore() {
  const fresh = (): Brush => ({
    tool: "sculpt",
    radius: 8,
    strength: 0.4,
    lower: false,
    level: undefined,
    flipped: false,
    smoothing: false,
  });
  return createStore<Brush>()(
    persist(fresh, {
      name: "spawnite.brush",
      partialize: ({ radius, strength, lower }) => ({ radius, strength, lower }),
      merge: (stored, brush) => {
        const { radius, strength, lower }: Record<string, unknown> = { ...(stored as object) };
        return {
          ...brush,
          radius: typeof radius === "number" ? within(RADIUS, radius) : brush.radius,
          strength: typeof strength === "number" ? within(STRENGTH, strength) : brush.strength,
          lower: lower === true,
        };
      },
    }),
  );
}
