import { type FittedFeature, nearestStation, pointIndices, type Schemas, type Spot } from "@spawnite/client";
import { rounded } from "./numbers.ts";
import type { Path, Region } from "./status.ts";

/** New values for a feature's parameters. Null puts a default back. */
export type Parameters = { [Name in keyof Schemas["Feature"]]?: Schemas["Feature"][Name] | null } & {
  plan?: true;
};

/** What a `feature` edit may do to its shape. */
export interface Reshape {
  set?: Parameters;
  move?: Spot;
}

/** A feature, or a region or a path in a feature's terms, so that all have the same handles. */
export type Shape = Omit<FittedFeature, "tool"> & { tool: FittedFeature["tool"] | "region" | "path" };

const NOTHING_FITTED = {
  hidden: false,
  centerline: [],
  centerlineWidths: [],
  speeds: [],
  bridges: [],
  falls: [],
  length: 0,
  steepestGrade: 0,
  cut: 0,
  fill: 0,
};

export function shapeOfRegion({
  name,
  center,
  radius,
  polygon,
  fade,
  material,
  group,
  properties,
}: Region): Shape {
  const text = polygon ? `a region with ${polygon.length} corners` : `a region of radius ${radius} m`;
  const shared = { name, fade, material, group, properties, text };
  return { ...NOTHING_FITTED, ...shared, tool: "region", at: center, radius, polygon };
}

export function shapeOfPath({ name, points, halfWidth, fade, surface, group, properties }: Path): Shape {
  const shared = { name, fade, group, properties, text: `a path ${rounded(2 * halfWidth)} m wide` };
  return {
    ...NOTHING_FITTED,
    ...shared,
    tool: "path",
    along: points,
    width: 2 * halfWidth,
    material: surface,
  };
}

/** What a line stands along itself. A row is of any model or kind, such as lamps. */
export const STANDS = ["route", "fence", "wall", "row"] as const;

export const LINE_RANGES = {
  spacing: { min: 0.5, max: 1000, step: 0.5 },
  offset: { min: -100, max: 1000, step: 0.1 },
  scale: { min: 0.01, max: 1000, step: 0.05 },
  yaw: { min: -360, max: 360, step: 1 },
  height: { min: -1000, max: 1000, step: 0.1 },
};

/** The order in which they lie on one another, from the top. */
const TOOLS = ["line", "road", "river", "path", "pad", "stamp"] as const;

/** The parameter that holds its points. A disc or a square has none. */
export function placeOf(feature: Shape) {
  return (["along", "polygon", "rect"] as const).find((place) => feature[place]);
}

export function pointsOf({ along, polygon, rect }: Shape): Spot[] {
  return (along ?? polygon ?? rect ?? []).map(([x = 0, z = 0]) => [x, z]);
}

/** Whether it is a line whose last point is its first. */
export function isRing({ along }: Shape): boolean {
  return (along?.length ?? 0) > 3 && String(along?.[0]) === String(along?.at(-1));
}

export function isRoadOrRiver(shape: Shape): shape is FittedFeature & { tool: "road" | "river" } {
  return shape.tool === "road" || shape.tool === "river";
}

export function hasWidth(shape: Shape): boolean {
  return shape.tool === "path" || isRoadOrRiver(shape);
}

/** Where the daemon has it run, which for a line beside a road is all that is known of it. */
export function centerlineOf({ centerline }: Shape): Spot[] {
  return centerline.map(([x = 0, , z = 0]) => [x, z]);
}

/** The north-west and south-east corners of the box round its points, or round its disc. */
export function cornersOf(feature: Shape): [Spot, Spot] {
  const { at, radius } = feature;
  const [spots, margin] = at
    ? [[at], radius ?? 0]
    : [feature.beside ? centerlineOf(feature) : pointsOf(feature), 0];
  const along = (axis: number) => spots.map((spot) => spot[axis] ?? 0);
  return [
    [Math.min(...along(0)) - margin, Math.min(...along(1)) - margin],
    [Math.max(...along(0)) + margin, Math.max(...along(1)) + margin],
  ];
}

export function centreOf(feature: Shape): Spot {
  const [[west, north], [east, south]] = cornersOf(feature);
  return [rounded((west + east) / 2), rounded((north + south) / 2)];
}

/** A road's width, or a river's at its mouth, however it was given. */
export function widthOf({ width, centerlineWidths }: Shape): number {
  return width ?? centerlineWidths.at(-1) ?? 0;
}

/** A road's or a river's width at each of its points, however it was given. */
export function widthsOf(feature: Shape): number[] {
  if (!isRoadOrRiver(feature)) return pointsOf(feature).map(() => widthOf(feature));
  const { widths, centerlineWidths: fitted } = feature;
  // A new width is ahead of the centerline while it is dragged.
  const scale = widthOf(feature) / (fitted.at(-1) ?? 1);
  return pointIndices(feature).map((at, point) => widths?.[point] ?? rounded((fitted[at] ?? 0) * scale));
}

/** A stamp's height, given or automatic. */
export function heightOf({ height, fill }: Shape): number {
  return height ?? fill;
}

/** A ring's ends are one point, and move together. */
export function withPointAt(feature: Shape, index: number, spot: Spot): Parameters {
  const points = pointsOf(feature).with(index, spot);
  const isJoin = isRing(feature) && (index === 0 || index === points.length - 1);
  return withPoints(feature, isJoin ? points.with(0, spot).with(-1, spot) : points);
}

export function withPoints(feature: Shape, points: Spot[]): Parameters {
  return { [placeOf(feature) ?? "along"]: points };
}

/** Its parameters after a change. What was worked out of them stays as it was. */
export function reshaped(feature: Shape, { set, move: [east, south] = [0, 0] }: Reshape): Shape {
  const changed = { ...feature, ...set } as Shape;
  const moved = ([x = 0, z = 0]: number[]): Spot => [rounded(x + east), rounded(z + south)];
  const place = changed.at ? { at: moved(changed.at) } : withPoints(changed, pointsOf(changed).map(moved));
  return { ...changed, ...place } as Shape;
}

/**
 * The topmost that shows at a spot. Anything narrow also counts within `margin` metres of its edge. A region counts
 * along its edge, and inside only where nothing else does and it is no wider than `widest`.
 */
export function shapeAt(shapes: readonly Shape[], spot: Spot, margin: number, widest: number) {
  const showing = shapes.filter((it) => !it.hidden);
  const there = showing.filter((it) => covers(it, spot, margin));
  const onEdge = showing.findLast((it) => it.tool === "region" && distanceToEdge(it, spot) <= margin);
  const [line, road, river, path, pad, stamp] = TOOLS.map((tool) => there.findLast((it) => it.tool === tool));
  const [region] = there
    .filter((it) => it.tool === "region" && spanOf(it) <= widest)
    .sort((one, other) => spanOf(one) - spanOf(other));
  return line ?? onEdge ?? road ?? river ?? path ?? pad ?? region ?? stamp;
}

function spanOf(shape: Shape): number {
  const [[west, north], [east, south]] = cornersOf(shape);
  return Math.max(east - west, south - north);
}

function distanceToEdge(region: Shape, [x, z]: Spot): number {
  const [corners, [atX = 0, atZ = 0]] = [pointsOf(region), region.at ?? []];
  if (corners.length > 0) return distanceToLine([...corners, ...corners.slice(0, 1)], x, z);
  return Math.abs(Math.hypot(x - atX, z - atZ) - (region.radius ?? 0));
}

function distanceToLine(points: readonly Spot[], x: number, z: number): number {
  return points.reduce((least, [toX, toZ], at) => {
    const [fromX, fromZ] = points[at - 1] ?? [toX, toZ];
    const [east, south] = [toX - fromX, toZ - fromZ];
    const along = ((x - fromX) * east + (z - fromZ) * south) / (east ** 2 + south ** 2) || 0;
    const share = Math.min(Math.max(along, 0), 1);
    return Math.min(least, Math.hypot(fromX + east * share - x, fromZ + south * share - z));
  }, Infinity);
}

function covers(feature: Shape, [x, z]: Spot, margin: number): boolean {
  if (isRoadOrRiver(feature)) return nearestStation(feature, x, z, margin) !== undefined;
  if (feature.tool === "line") return distanceToLine(centerlineOf(feature), x, z) <= margin;
  if (feature.tool === "path")
    return distanceToLine(pointsOf(feature), x, z) <= widthOf(feature) / 2 + margin;
  if (feature.polygon) return isInside(pointsOf(feature), x, z);
  const [[west, north], [east, south]] = cornersOf(feature);
  const isDisc = feature.at && feature.shape !== "square";
  if (isDisc) return Math.hypot(x - (west + east) / 2, z - (north + south) / 2) <= (east - west) / 2;
  return west <= x && x <= east && north <= z && z <= south;
}

function isInside(corners: Spot[], x: number, z: number): boolean {
  const crossed = corners.filter(([toX, toZ], at) => {
    const [fromX, fromZ] = corners.at(at - 1) ?? [toX, toZ];
    return fromZ > z !== toZ > z && x < fromX + ((toX - fromX) * (z - fromZ)) / (toZ - fromZ);
  });
  return crossed.length % 2 === 1;
}
