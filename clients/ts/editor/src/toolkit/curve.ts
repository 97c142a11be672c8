import type { Spot } from "@spawnite/client";
import { CatmullRomCurve3, Line3, Vector3 } from "three";

export const PIECES_PER_LEG = 16;

const vectorOf = ([x = 0, z = 0]: Spot) => new Vector3(x, 0, z);

export function distanceBetween(a: Spot, b: Spot): number {
  return vectorOf(a).distanceTo(vectorOf(b));
}

/** The line that a road or a river takes through its points: a centripetal spline, as the daemon's is. */
export function curveThrough(points: readonly Spot[]): Spot[] {
  if (points.length < 2) return [...points];
  const curve = new CatmullRomCurve3(points.map(vectorOf));
  return curve.getPoints((points.length - 1) * PIECES_PER_LEG).map(({ x, z }) => [x, z]);
}

/** Straight from point to point, in as many pieces as a curve, so that it lies on the ground. */
export function legsThrough(points: readonly Spot[]): Spot[] {
  const pieces = points.slice(1).flatMap(([toX, toZ], at) => {
    const [x, z] = points[at] ?? [toX, toZ];
    return Array.from({ length: PIECES_PER_LEG }, (_, step): Spot => {
      const share = step / PIECES_PER_LEG;
      return [x + (toX - x) * share, z + (toZ - z) * share];
    });
  });
  return [...pieces, ...points.slice(-1)];
}

/** The index of the point that begins the nearest leg of a curve, if that is within reach. */
export function legNear(pieces: readonly Spot[], spot: Spot, reach: number): number | undefined {
  const [curve, from] = [pieces.map(vectorOf), vectorOf(spot)];
  const distances = curve
    .slice(1)
    .map((end, at) =>
      new Line3(curve[at], end).closestPointToPoint(from, true, new Vector3()).distanceTo(from),
    );
  const piece = indexOfLeast(distances, reach);
  return piece === undefined ? undefined : Math.floor(piece / PIECES_PER_LEG);
}

/** The index of the nearest point, if that is within reach. */
export function pointNear(points: readonly Spot[], spot: Spot, reach: number): number | undefined {
  return indexOfLeast(
    points.map((point) => distanceBetween(point, spot)),
    reach,
  );
}

function indexOfLeast(values: number[], most: number): number | undefined {
  const least = Math.min(...values);
  return least <= most ? values.indexOf(least) : undefined;
}
