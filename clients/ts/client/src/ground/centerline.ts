import type { FittedFeature } from "../protocol.ts";
import type { Bounds } from "./grid.ts";

/** A cross-section of a road or a river, in metres. */
export interface Station {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly halfWidth: number;
  /** The unit vector along it, which for a river is downstream. */
  readonly east: number;
  readonly south: number;
}

/** The part of a centerline that is nearest to a spot. */
export interface NearestStation extends Station {
  /** Its place in `centerline`, with a fraction between two points. */
  readonly index: number;
  readonly distance: number;
}

/** The cross-section at a place in `centerline`, which may lie between two points. */
export function stationAt({ centerline, centerlineWidths }: FittedFeature, index: number): Station {
  const last = centerline.length - 1;
  const point = (at: number) =>
    [0, 1, 2].map((axis) => between((it) => centerline[it]?.[axis], Math.min(Math.max(at, 0), last)));
  const [x = 0, y = 0, z = 0] = point(index);
  const [[fromX = 0, , fromZ = 0], [toX = 0, , toZ = 0]] = [point(index - 1), point(index + 1)];
  const run = Math.hypot(toX - fromX, toZ - fromZ) || 1;
  const halfWidth = between((it) => centerlineWidths[it], index) / 2;
  return { x, y, z, halfWidth, east: (toX - fromX) / run, south: (toZ - fromZ) / run };
}

/** A river's speed at a place in `centerline`, in metres a second. */
export function speedAt({ speeds }: FittedFeature, index: number): number {
  return between((it) => speeds[it], index);
}

function between(valueAt: (index: number) => number | undefined, index: number): number {
  const from = valueAt(Math.floor(index)) ?? 0;
  return from + ((valueAt(Math.ceil(index)) ?? from) - from) * (index % 1);
}

/** Undefined unless the spot lies on it, or within `margin` metres of its edge. */
export function nearestStation(
  feature: FittedFeature,
  x: number,
  z: number,
  margin = 0,
): NearestStation | undefined {
  const { west, north, east, south } = centerlineBounds(feature);
  if (Math.max(west - x, x - east, north - z, z - south) > margin) return undefined;
  const { centerline } = feature;
  let [index, distance] = [0, Infinity];
  for (let at = 1; at < centerline.length; at++) {
    const [fromX = 0, , fromZ = 0] = centerline[at - 1] ?? [];
    const [toX = 0, , toZ = 0] = centerline[at] ?? [];
    const [runX, runZ] = [toX - fromX, toZ - fromZ];
    const along = ((x - fromX) * runX + (z - fromZ) * runZ) / (runX ** 2 + runZ ** 2) || 0;
    const share = Math.min(Math.max(along, 0), 1);
    const away = Math.hypot(fromX + runX * share - x, fromZ + runZ * share - z);
    if (away < distance) [index, distance] = [at - 1 + share, away];
  }
  const station = stationAt(feature, index);
  return distance <= station.halfWidth + margin ? { ...station, index, distance } : undefined;
}

/** The index in `centerline` of each point of `along`. */
export function pointIndices({ along, centerline }: FittedFeature): number[] {
  let from = 0;
  return (along ?? []).map(([x = 0, z = 0]) => {
    const isThere = (at: number) =>
      Math.hypot((centerline[at]?.[0] ?? 0) - x, (centerline[at]?.[2] ?? 0) - z) < 0.002;
    while (from < centerline.length - 1 && !isThere(from)) from++;
    return from;
  });
}

const knownBounds = new WeakMap<FittedFeature, Bounds>();

/** Round its centerline and its full width. With no centerline, it holds no spot. */
export function centerlineBounds(feature: FittedFeature): Bounds {
  const known = knownBounds.get(feature);
  if (known) return known;
  const box = { west: Infinity, north: Infinity, east: -Infinity, south: -Infinity };
  for (const [index, [x = 0, , z = 0]] of feature.centerline.entries()) {
    const half = (feature.centerlineWidths[index] ?? 0) / 2;
    [box.west, box.east] = [Math.min(box.west, x - half), Math.max(box.east, x + half)];
    [box.north, box.south] = [Math.min(box.north, z - half), Math.max(box.south, z + half)];
  }
  knownBounds.set(feature, box);
  return box;
}
