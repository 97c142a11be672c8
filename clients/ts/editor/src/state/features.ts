import { type FittedFeature, nearestStation, pointIndices, type Schemas, type Spot } from "@spawnite/client";
import { rounded } from "./numbers.ts";
import type { Entity } from "./workspace.ts";

/** New values for a feature's parameters. Null puts a default back. */
export type Parameters = { [Name in keyof Schemas["Feature"]]?: Schemas["Feature"][Name] | null } & {
  plan?: true;
};

/** What a `feature` edit may do to its shape. */
export interface Reshape {
  set?: Parameters;
  move?: Spot;
}

/** The order in which they lie on one another, from the top. */
const TOOLS = ["road", "river", "pad", "stamp"] as const;

export function selectedFeature(features: readonly FittedFeature[], selection: Entity | undefined) {
  return selection?.is === "feature" ? features.find(({ name }) => name === selection.name) : undefined;
}

/** The parameter that holds its points. A disc or a square has none. */
export function placeOf(feature: FittedFeature) {
  return (["along", "polygon", "rect"] as const).find((place) => feature[place]);
}

export function pointsOf({ along, polygon, rect }: FittedFeature): Spot[] {
  return (along ?? polygon ?? rect ?? []).map(([x = 0, z = 0]) => [x, z]);
}

/** Whether it is a line whose last point is its first. */
export function isRing({ along }: FittedFeature): boolean {
  return (along?.length ?? 0) > 3 && String(along?.[0]) === String(along?.at(-1));
}

export function isLine({ tool }: FittedFeature): boolean {
  return tool === "road" || tool === "river";
}

/** The north-west and south-east corners of the box round its points, or round its disc. */
export function cornersOf(feature: FittedFeature): [Spot, Spot] {
  const { at, radius } = feature;
  const [spots, margin] = at ? [[at], radius ?? 0] : [pointsOf(feature), 0];
  const along = (axis: number) => spots.map((spot) => spot[axis] ?? 0);
  return [
    [Math.min(...along(0)) - margin, Math.min(...along(1)) - margin],
    [Math.max(...along(0)) + margin, Math.max(...along(1)) + margin],
  ];
}

export function centreOf(feature: FittedFeature): Spot {
  const [[west, north], [east, south]] = cornersOf(feature);
  return [rounded((west + east) / 2), rounded((north + south) / 2)];
}

/** A road's width, or a river's at its mouth, however it was given. */
export function widthOf({ width, centerlineWidths }: FittedFeature): number {
  return width ?? centerlineWidths.at(-1) ?? 0;
}

/** A road's or a river's width at each of its points, however it was given. */
export function widthsOf(feature: FittedFeature): number[] {
  const { widths, centerlineWidths: fitted } = feature;
  // A new width is ahead of the centerline while it is dragged.
  const scale = widthOf(feature) / (fitted.at(-1) ?? 1);
  return pointIndices(feature).map((at, point) => widths?.[point] ?? rounded((fitted[at] ?? 0) * scale));
}

/** A stamp's height, given or automatic. */
export function heightOf({ height, fill }: FittedFeature): number {
  return height ?? fill;
}

/** A ring's ends are one point, and move together. */
export function withPointAt(feature: FittedFeature, index: number, spot: Spot): Parameters {
  const points = pointsOf(feature).with(index, spot);
  const isJoin = isRing(feature) && (index === 0 || index === points.length - 1);
  return withPoints(feature, isJoin ? points.with(0, spot).with(-1, spot) : points);
}

export function withPoints(feature: FittedFeature, points: Spot[]): Parameters {
  return { [placeOf(feature) ?? "along"]: points };
}

/** Its parameters after a change. What was worked out of them stays as it was. */
export function reshaped(
  feature: FittedFeature,
  { set, move: [east, south] = [0, 0] }: Reshape,
): FittedFeature {
  const changed = { ...feature, ...set } as FittedFeature;
  const moved = ([x = 0, z = 0]: number[]): Spot => [rounded(x + east), rounded(z + south)];
  const place = changed.at ? { at: moved(changed.at) } : withPoints(changed, pointsOf(changed).map(moved));
  return { ...changed, ...place } as FittedFeature;
}

/** The topmost that shows at a spot. A road or a river also counts within `margin` metres of its edge. */
export function featureAt(features: readonly FittedFeature[], spot: Spot, margin: number) {
  const there = features.filter((it) => !it.hidden && covers(it, spot, margin));
  return TOOLS.map((tool) => there.findLast((it) => it.tool === tool)).find(Boolean);
}

function covers(feature: FittedFeature, [x, z]: Spot, margin: number): boolean {
  if (isLine(feature)) return nearestStation(feature, x, z, margin) !== undefined;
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
