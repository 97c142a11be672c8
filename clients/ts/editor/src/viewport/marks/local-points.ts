import { Vector3 } from "three";

/**
 * Points as offsets from an origin near the first, where their mesh is to stand. Far from the world's own origin,
 * 32-bit positions would shake as the camera moves.
 */
export function localPoints(points: readonly number[]): { origin: Vector3; offsets: number[] } {
  const origin = new Vector3(Math.round(points[0] ?? 0), 0, Math.round(points[2] ?? 0));
  return { origin, offsets: points.map((value, at) => value - origin.getComponent(at % 3)) };
}
