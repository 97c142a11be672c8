import { nearestStation, type Spot } from "@spawnite/client";
import { isRoadOrRiver, pointsOf, type Shape } from "../state/features.ts";
import { rounded } from "../state/numbers.ts";
import { pointNear } from "./curve.ts";

/** A point of a road, a river, a line or a path that is being put somewhere. */
export interface PlacedPoint extends Pick<Shape, "tool"> {
  /** Its shape's, once it has one. */
  name?: string;
  points: readonly Spot[];
  index: number;
  to: Spot;
  /** How near it must come to snap, in metres. */
  reach: number;
}

/**
 * Where an end snaps to, if anywhere. A road's or a river's goes onto the middle of another of its kind, or onto one
 * of that one's points. Any but a river's may close a ring.
 */
export function junctionFor(placed: PlacedPoint, all: readonly Shape[]): Spot | undefined {
  const { tool, name, points, index, to, reach } = placed;
  if (index > 0 && index < points.length - 1) return undefined;
  const otherEnd =
    tool !== "river" && points.length > 3 ? points.slice(index === 0 ? -1 : 0).slice(0, 1) : [];
  const middles = all.flatMap((other) => {
    const isOther = isRoadOrRiver(other) && other.tool === tool && other.name !== name && !other.hidden;
    const near = isOther ? nearestStation(other, ...to, reach) : undefined;
    return near && near.distance <= Math.max(reach, near.halfWidth) ? { ...near, other } : [];
  });
  const [middle] = middles.sort((one, other) => one.distance - other.distance);
  const corners = [...otherEnd, ...(middle ? pointsOf(middle.other) : [])];
  return corners[pointNear(corners, to, reach) ?? -1] ?? (middle && [rounded(middle.x), rounded(middle.z)]);
}
