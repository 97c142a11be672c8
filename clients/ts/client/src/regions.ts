import type { Spot } from "./protocol.ts";

/** A circle or a polygon. One that has both is a circle. */
export interface RegionShape {
  readonly center?: readonly number[] | null;
  readonly radius?: number | null;
  readonly polygon?: readonly (readonly number[])[] | null;
}

const CIRCLE_CORNERS = 64;

/** A polygon's corners, or points round a circle. The first is not repeated. */
export function regionOutline({ center, radius, polygon }: RegionShape): Spot[] {
  if (!center || typeof radius !== "number") return (polygon ?? []).map(([x = 0, z = 0]) => [x, z]);
  const [x = 0, z = 0] = center;
  return Array.from({ length: CIRCLE_CORNERS }, (_, corner) => {
    const angle = (corner / CIRCLE_CORNERS) * 2 * Math.PI;
    return [x + Math.cos(angle) * radius, z + Math.sin(angle) * radius];
  });
}

/** Whether a spot is inside a region or on its edge. Its fade does not count. */
export function regionContains({ center, radius, polygon }: RegionShape, x: number, z: number): boolean {
  if (center && typeof radius === "number")
    return Math.hypot(x - (center[0] ?? 0), z - (center[1] ?? 0)) <= radius;
  let isInside = false;
  for (const [index, [fromX = 0, fromZ = 0]] of (polygon ?? []).entries()) {
    const [toX = 0, toZ = 0] = polygon?.at(index - 1) ?? [];
    const aside = (toX - fromX) * (z - fromZ) - (toZ - fromZ) * (x - fromX);
    if (Math.abs(aside) < 1e-9 && (x - fromX) * (x - toX) + (z - fromZ) * (z - toZ) <= 0) return true;
    if (fromZ <= z !== toZ <= z && aside > 0 === toZ > fromZ) isInside = !isInside;
  }
  return isInside;
}
