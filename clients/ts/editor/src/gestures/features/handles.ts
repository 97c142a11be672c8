import type { Spot } from "@spawnite/client";
import {
  centerlineOf,
  centreOf,
  cornersOf,
  hasWidth,
  isRing,
  isRoadOrRiver,
  pointsOf,
  type Shape,
  widthsOf,
} from "../../state/features.ts";
import { curveThrough, distanceBetween, legsThrough, PIECES_PER_LEG } from "../../toolkit/curve.ts";

/** Something of the selected feature that can be dragged. */
export interface Handle {
  does: "point" | "insert" | "width" | "move" | "radius" | "turn" | "raise";
  /** The point that it moves or widens, or the place of the one that it adds. */
  index?: number;
  spot: Spot;
  /** The unit vector along which it widens the feature. */
  outward?: Spot;
}

/** In pixels: how far a handle stands off the edge or the end that it belongs to, and the shortest leg with room to add a point. */
const [STAND_OFF, SHORTEST_LEG] = [24, 44];

export const isSameHandle = (one: Handle | undefined, other: Handle | undefined) =>
  one?.does === other?.does && one?.index === other?.index;

const offset = ([x, z]: Spot, [east, south]: Spot, metres: number): Spot => [
  x + east * metres,
  z + south * metres,
];

function heading(from: Spot, to: Spot): Spot {
  const run = distanceBetween(from, to) || 1;
  return [(to[0] - from[0]) / run, (to[1] - from[1]) / run];
}

/** The line to draw for it: the middle of one that runs along, or else its edge. */
export function outlineOf(feature: Shape): Spot[] {
  if (feature.beside) return centerlineOf(feature);
  if (feature.along)
    return (isRoadOrRiver(feature) || feature.smooth ? curveThrough : legsThrough)(pointsOf(feature));
  const [[west, north], [east, south]] = cornersOf(feature);
  if (feature.at && feature.shape !== "square") {
    const [centre, steps] = [centreOf(feature), 4 * PIECES_PER_LEG];
    return Array.from({ length: steps + 1 }, (_, step) =>
      offset(centre, turnedEast((step / steps) * 360), (east - west) / 2),
    );
  }
  const box: Spot[] = [
    [west, north],
    [east, north],
    [east, south],
    [west, south],
  ];
  const corners = feature.polygon ? pointsOf(feature) : box;
  return legsThrough([...corners, ...corners.slice(0, 1)]);
}

/** East, turned anticlockwise from above by some degrees. */
function turnedEast(degrees: number): Spot {
  return [Math.cos((degrees * Math.PI) / 180), -Math.sin((degrees * Math.PI) / 180)];
}

/** In the order that the keyboard visits them. `pixel` gives the metres that one pixel spans at a spot. */
export function handlesOf(
  feature: Shape,
  picked: number | undefined,
  pixel: (spot: Spot) => number,
): Handle[] {
  if (feature.beside) return [];
  const [points, outline] = [pointsOf(feature), outlineOf(feature)];
  /** A spot of the outline, counted in legs, and its heading there. */
  const along = (legs: number) => {
    const at = Math.round(legs * PIECES_PER_LEG);
    const spot = outline[at] ?? centreOf(feature);
    return { spot, ahead: heading(outline[at - 1] ?? spot, outline[at + 1] ?? spot) };
  };
  const widths = hasWidth(feature) ? widthsOf(feature) : [];
  const beside = (legs: number, side: 1 | -1) => {
    const { spot, ahead } = along(legs);
    const outward: Spot = [-ahead[1] * side, ahead[0] * side];
    return {
      spot: offset(spot, outward, (widths[Math.round(legs)] ?? 0) / 2 + STAND_OFF * pixel(spot)),
      outward,
    };
  };
  const beyond = (legs: number, index: number, way: 1 | -1): Handle[] => {
    const { spot, ahead } = along(legs);
    const isOpen = feature.along && !isRing(feature);
    return isOpen
      ? [{ does: "insert", index, spot: offset(spot, ahead, way * STAND_OFF * pixel(spot)) }]
      : [];
  };

  const ofPoints = points.flatMap((spot, index): Handle[] => {
    const next = points[index + 1] ?? (feature.polygon && points[0]);
    if (!next && isRing(feature)) return [];
    const hasRoom = next && !feature.rect && distanceBetween(spot, next) > SHORTEST_LEG * pixel(spot);
    return [
      { does: "point", index, spot },
      ...(isRoadOrRiver(feature) && index === picked
        ? [{ does: "width", index, ...beside(index, 1) } as const]
        : []),
      ...(hasRoom ? [{ does: "insert", index: index + 1, spot: along(index + 0.5).spot } as const] : []),
    ];
  });
  const ofOutline = [...beyond(0, 0, -1), ...ofPoints, ...beyond(points.length - 1, points.length, 1)];
  if (!feature.along) return [...areaHandles(feature), ...ofOutline];
  const middle = Math.floor((points.length - 1) / 2) + 0.5;
  return [
    { does: "move", spot: beside(middle, -1).spot },
    ...(hasWidth(feature) ? [{ does: "width", ...beside(middle, 1) } as const] : []),
    ...ofOutline,
  ];
}

function areaHandles(feature: Shape): Handle[] {
  const [centre, [[west, north], [east, south]]] = [centreOf(feature), cornersOf(feature)];
  const [yaw, reach] = [feature.yaw ?? 0, Math.min(east - west, south - north) / 2];
  const outward = turnedEast(yaw);
  const handles: Handle[] = [{ does: "move", spot: centre }];
  if (feature.at) handles.push({ does: "radius", spot: offset(centre, outward, reach), outward });
  if (feature.tool !== "stamp") return handles;
  // At the south, where it is clear of the handle that raises, which stands over the middle.
  return [
    ...handles,
    { does: "turn", spot: offset(centre, turnedEast(yaw - 90), reach) },
    { does: "raise", spot: centre },
  ];
}
