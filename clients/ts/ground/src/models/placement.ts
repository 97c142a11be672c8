import { type StandingProp, scaleOf } from "@spawnite/client";
import { hash } from "./random.ts";

/** Where and how something stands. Angles are in degrees: it is rolled, then pitched, then turned by `yaw`. */
export interface Placement {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly yaw: number;
  readonly pitch?: number;
  readonly roll?: number;
  /** With `scales`, the largest of them. */
  readonly scale: number;
  /** Along its own x, y and z, where they differ. */
  readonly scales?: readonly [x: number, y: number, z: number];
}

export function placementOf(prop: StandingProp): Placement {
  const [{ yaw, pitch, roll }, [x = 0, y = 0, z = 0], scales] = [prop, prop.position, scaleOf(prop)];
  const uneven = typeof prop.scale === "number" ? undefined : scales;
  return { x, y, z, yaw, pitch, roll, scale: Math.max(...scales), scales: uneven };
}

const RADIANS = Math.PI / 180;

/** The 3 × 3 matrix that scales and turns a model, row by row. `stretch` makes it taller. */
export function matrixOf({ yaw, pitch = 0, roll = 0, scale, scales }: Placement, stretch = 1): number[] {
  const [x, high, z] = scales ?? [scale, scale, scale];
  const y = high * stretch;
  const [cy, sy] = [Math.cos(yaw * RADIANS), Math.sin(yaw * RADIANS)];
  const [cp, sp] = [Math.cos(pitch * RADIANS), Math.sin(pitch * RADIANS)];
  const [cr, sr] = [Math.cos(roll * RADIANS), Math.sin(roll * RADIANS)];
  return [
    [(cy * cr + sy * sp * sr) * x, (sy * sp * cr - cy * sr) * y, sy * cp * z],
    [cp * sr * x, cp * cr * y, -sp * z],
    [(cy * sp * sr - sy * cr) * x, (sy * sr + cy * sp * cr) * y, cy * cp * z],
  ].flat();
}

export function isSamePlacement(one: Placement, other: Placement): boolean {
  return (
    one.x === other.x &&
    one.y === other.y &&
    one.z === other.z &&
    one.yaw === other.yaw &&
    one.pitch === other.pitch &&
    one.roll === other.roll &&
    one.scale === other.scale &&
    one.scales?.join() === other.scales?.join()
  );
}

/** The share by which a copy of each built-in kind may be taller or shorter. */
export const STRETCH = {
  treeRound: 0.1,
  treeTall: 0.1,
  bushRound: 0.15,
  rockBoulder: 0.25,
  rockFlat: 0.25,
  grassTuft: 0.2,
  treePalm: 0.15,
  treeSnowy: 0.1,
  treeDead: 0.15,
  cactus: 0.2,
  bushDry: 0.15,
  reeds: 0.15,
  flowers: 0.2,
  log: 0,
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
