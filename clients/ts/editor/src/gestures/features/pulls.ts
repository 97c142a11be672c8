import { type FittedFeature, nearestStation, type Spot } from "@spawnite/client";
import {
  centreOf,
  heightOf,
  isLine,
  isRing,
  type Parameters,
  pointsOf,
  type Reshape,
  widthOf,
  widthsOf,
  withPointAt,
  withPoints,
} from "../../state/features.ts";
import { rounded, turned } from "../../state/numbers.ts";
import { pointNear } from "../../toolkit/curve.ts";
import type { Handle } from "./handles.ts";

/** How far a handle has been dragged. */
export interface Pull {
  to: Spot;
  /** Metres up the screen. */
  rise: number;
  /** How near an end must come to another road or river to snap to it, in metres. */
  reach: number;
}

const NARROWEST = 0.5;

/** What dragging a handle does to its feature. `all` are the map's features. */
export function reshapeBy(
  feature: FittedFeature,
  handle: Handle,
  pull: Pull,
  all: readonly FittedFeature[],
): Reshape {
  const { does, index, spot, outward = [0, 0] } = handle;
  const [east, south] = [pull.to[0] - spot[0], pull.to[1] - spot[1]];
  const out = east * outward[0] + south * outward[1];
  switch (does) {
    case "move":
      return { move: [rounded(east, 2), rounded(south, 2)] };
    case "point":
      return {
        set: withPointAt(feature, index ?? 0, snapped(feature, pointsOf(feature), index ?? 0, pull, all)),
      };
    case "insert": {
      const points = pointsOf(feature).toSpliced(index ?? 0, 0, spot);
      return {
        set: withPoints(feature, points.with(index ?? 0, snapped(feature, points, index ?? 0, pull, all))),
      };
    }
    case "width":
      return { set: widened(feature, index, 2 * out) };
    case "radius":
      return { set: { radius: sized((feature.radius ?? 0) + out) } };
    case "raise":
      return { set: { height: rounded(heightOf(feature) + pull.rise, 1) } };
    case "turn": {
      const [x, z] = centreOf(feature);
      const bearing = ([toX, toZ]: Spot) => (Math.atan2(z - toZ, toX - x) * 180) / Math.PI;
      return { set: { yaw: turned(feature.yaw ?? 0, Math.round(bearing(pull.to) - bearing(spot))) } };
    }
  }
}

const sized = (metres: number) => Math.max(rounded(metres, 1), NARROWEST);

function widened(feature: FittedFeature, index: number | undefined, by: number): Parameters {
  if (index === undefined && !feature.widths) return { width: sized(widthOf(feature) + by) };
  const widths = widthsOf(feature);
  const isPulled = (at: number) =>
    (index ?? at) === at || (isRing(feature) && index === 0 && at === widths.length - 1);
  return { widths: widths.map((width, at) => (isPulled(at) ? sized(width + by) : width)) };
}

/** An end goes onto the middle of another of its kind, or onto one of that one's points. A road's may close a ring. */
function snapped(
  feature: FittedFeature,
  points: Spot[],
  index: number,
  { to, reach }: Pull,
  all: readonly FittedFeature[],
): Spot {
  const free: Spot = [rounded(to[0], 2), rounded(to[1], 2)];
  if (!isLine(feature) || isRing(feature) || (index > 0 && index < points.length - 1)) return free;
  const others = all.filter(
    ({ tool, name, hidden }) => tool === feature.tool && name !== feature.name && !hidden,
  );
  const otherEnd =
    feature.tool === "road" && points.length > 3 ? points.slice(index === 0 ? -1 : 0).slice(0, 1) : [];
  const middles = others.flatMap((other) => {
    const near = nearestStation(other, ...to, reach);
    return near && near.distance <= Math.max(reach, near.halfWidth) ? { ...near, other } : [];
  });
  const [middle] = middles.sort((one, other) => one.distance - other.distance);
  const corners = [...otherEnd, ...(middle ? pointsOf(middle.other) : [])];
  return (
    corners[pointNear(corners, to, reach) ?? -1] ?? (middle ? [rounded(middle.x), rounded(middle.z)] : free)
  );
}
