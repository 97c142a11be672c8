import type { Range } from "./numbers.ts";
import { aFlag, aName, aNumberIn, oneOf } from "./remembered.ts";

export const DIRECTIONS = ["both", "raise", "lower"] as const;
/** A game's own stamps are images, which take no seed. */
export const BUILT_IN_STAMPS = ["mountain", "crater", "mesa", "dune", "volcano"];
export const STAMP_MODES = ["add", "max", "min", "set"] as const;

/** Each tool's own parameters. */
export interface ToolSettings extends Record<Measure, number> {
  clay: boolean;
  direction: (typeof DIRECTIONS)[number];
  ridged: boolean;
  stamp: string;
  /** Undefined is auto: what suits the stamp at its size. */
  stampHeight: number | undefined;
  stampMode: (typeof STAMP_MODES)[number];
  mirror: boolean;
  /** A copy is lifted or sunk to the ground where it lands. */
  lift: boolean;
  /** Undefined is the daemon's own choice. */
  roadMaterial: string | undefined;
  riverMaterial: string | undefined;
  /** Undefined is auto: up to the brim. */
  lakeLevel: number | undefined;
}

export type Measure = keyof typeof MEASURES;

const TURN = { min: -180, max: 180, step: 1 };
export const STAMP_HEIGHT: Range = { min: -2000, max: 2000, step: 0.5 };

export const MEASURES = {
  talus: { min: 0, max: 89, step: 1 },
  passes: { min: 1, max: 10_000, step: 1 },
  seed: { min: 0, max: 999_999, step: 1 },
  amplitude: { min: 0.1, max: 1000, step: 0.1 },
  scale: { min: 1, max: 10_000, step: 1 },
  octaves: { min: 1, max: 12, step: 1 },
  step: { min: 0.1, max: 1000, step: 0.1 },
  sharpness: { min: 0, max: 1, step: 0.01 },
  stampYaw: TURN,
  copyYaw: TURN,
  maxGrade: { min: 1, max: 60, step: 1 },
  depth: { min: 0.1, max: 1000, step: 0.1 },
} satisfies Record<string, Range>;

export const FRESH_SETTINGS: ToolSettings = {
  clay: false,
  direction: "both",
  talus: 35,
  passes: 30,
  seed: 0,
  amplitude: 2,
  scale: 16,
  octaves: 4,
  ridged: false,
  step: 2,
  sharpness: 0.7,
  stamp: "mountain",
  stampHeight: undefined,
  stampYaw: 0,
  stampMode: "add",
  copyYaw: 0,
  mirror: false,
  lift: true,
  maxGrade: 12,
  roadMaterial: undefined,
  depth: 1,
  riverMaterial: undefined,
  lakeLevel: undefined,
};

/** A lake's level, like Flatten's, belongs to one place and is not kept. */
export const KEPT_SETTINGS = {
  ...Object.fromEntries(Object.entries(MEASURES).map(([name, range]) => [name, aNumberIn(range)])),
  clay: aFlag,
  direction: oneOf(DIRECTIONS),
  ridged: aFlag,
  stamp: aName,
  stampHeight: aNumberIn(STAMP_HEIGHT),
  stampMode: oneOf(STAMP_MODES),
  mirror: aFlag,
  lift: aFlag,
  roadMaterial: aName,
  riverMaterial: aName,
};

/** An angle in degrees, turned on and brought back within half a turn of 0. */
export function turned(yaw: number, by: number): number {
  return ((yaw + by + 540) % 360) - 180;
}
