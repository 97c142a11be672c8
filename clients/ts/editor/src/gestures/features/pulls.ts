import type { Spot } from "@spawnite/client";
import {
  centreOf,
  heightOf,
  isRing,
  type Parameters,
  pointsOf,
  type Reshape,
  type Shape,
  widthOf,
  widthsOf,
  withPointAt,
  withPoints,
} from "../../state/features.ts";
import { rounded, turned } from "../../state/numbers.ts";
import { type Steps, toStep } from "../../state/snap.ts";
import { junctionFor } from "../../toolkit/junctions.ts";
import type { Handle } from "./handles.ts";

/** How far a handle has been dragged. */
export interface Pull {
  to: Spot;
  /** Metres up the screen. */
  rise: number;
  /** How near an end must come to another road or river to snap to it, in metres. */
  reach: number;
  steps: Steps;
}

const NARROWEST = 0.5;

/** What dragging a handle does to its feature. `all` are the map's features. */
export function reshapeBy(feature: Shape, handle: Handle, pull: Pull, all: readonly Shape[]): Reshape {
  const { does, index, spot, outward = [0, 0] } = handle;
  const [east, south] = [pull.to[0] - spot[0], pull.to[1] - spot[1]];
  const out = east * outward[0] + south * outward[1];
  switch (does) {
    case "move":
      return { move: [toStep(east, pull.steps.metres), toStep(south, pull.steps.metres)] };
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
      return {
        set: { yaw: turned(feature.yaw ?? 0, toStep(bearing(pull.to) - bearing(spot), pull.steps.degrees)) },
      };
    }
  }
}

const sized = (metres: number) => Math.max(rounded(metres, 1), NARROWEST);

function widened(feature: Shape, index: number | undefined, by: number): Parameters {
  if (index === undefined && !feature.widths) return { width: sized(widthOf(feature) + by) };
  const widths = widthsOf(feature);
  const isPulled = (at: number) =>
    (index ?? at) === at || (isRing(feature) && index === 0 && at === widths.length - 1);
  return { widths: widths.map((width, at) => (isPulled(at) ? sized(width + by) : width)) };
}

function snapped(feature: Shape, points: Spot[], index: number, pull: Pull, all: readonly Shape[]): Spot {
  const [{ tool, name, along }, { to, reach, steps }] = [feature, pull];
  const junction =
    along && !isRing(feature) ? junctionFor({ tool, name, points, index, to, reach }, all) : undefined;
  return junction ?? [toStep(to[0], steps.metres), toStep(to[1], steps.metres)];
}
