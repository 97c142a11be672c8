import { hash } from "./random.ts";

/** Where and how something stands. `yaw` is in degrees. */
export interface Placement {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly yaw: number;
  readonly scale: number;
}

/** The share by which a copy of each built-in kind may be taller or shorter. */
export const STRETCH = {
  treeRound: 0.1,
  treeTall: 0.1,
  bushRound: 0.15,
  rockBoulder: 0.25,
  rockFlat: 0.25,
  grassTuft: 0.2,
};

/** The half width, height and half depth of each built-in rock's main stone, which is its solid part. */
export const ROCK_SIZES = { rockBoulder: [1.15, 1.3, 0.95], rockFlat: [1.3, 0.4, 0.95] } as const;

/** Scatter's spots come in 32 bits and props' in 64. This is the same for both. */
export function millimetres(metres: number): number {
  return Math.round(Math.fround(metres) * 1000);
}

/** From 0 up to 1. It comes from the spot alone, so a prop looks like the scatter that it replaced. */
export function seedOf({ x, z }: Placement): number {
  return hash(millimetres(x), millimetres(z));
}

/** A copy's height, as a share of its model's. */
export function stretchOf(placement: Placement, most: number): number {
  return 1 + most * (((seedOf(placement) * 64) % 1) * 2 - 1);
}
