import type { Bounds } from "@spawnite/client";
import { rounded } from "../../state/numbers.ts";
import { ACCENT, SMOOTHING } from "../../toolkit/colours.ts";
import { type Mark, rectangle } from "../../toolkit/mark.ts";
import type { LabelledMark } from "./collaborator-marks.ts";

const GAINED = { is: "gained", sign: "+", outline: "#ffffff", fillOpacity: 0.45 } as const;
const CROPPED = { is: "cropped", sign: "−", outline: "#f01818", fillOpacity: 0.6 } as const;

/** The ground that a resize would add and the ground that it would crop, a strip for each side. */
export function resizeStrips(old: Bounds, next: Bounds): LabelledMark[] {
  return [...stripsBeyond(old, next, CROPPED), ...stripsBeyond(next, old, GAINED)];
}

/** The map's edge as it is, and over it the edge as it would be. */
export function resizeOutlines(old: Bounds, next: Bounds): Mark[] {
  return [
    { ...outlineOf(old), outline: SMOOTHING, outlinePixels: 1, fillOpacity: 0 },
    { ...outlineOf(next), outline: ACCENT, outlinePixels: 3, fillOpacity: 0 },
  ];
}

/** What `outer` has and `inner` lacks. The west and east strips take the corners. */
function stripsBeyond(outer: Bounds, inner: Bounds, look: typeof GAINED | typeof CROPPED): LabelledMark[] {
  const between = { west: Math.max(outer.west, inner.west), east: Math.min(outer.east, inner.east) };
  const strips = {
    West: { ...outer, east: Math.min(inner.west, outer.east) },
    East: { ...outer, west: Math.max(inner.east, outer.west) },
    North: { ...outer, ...between, south: Math.min(inner.north, outer.south) },
    South: { ...outer, ...between, north: Math.max(inner.south, outer.north) },
  };
  return Object.entries(strips).flatMap(([side, strip]) => {
    const [width, depth] = [rounded(strip.east - strip.west), rounded(strip.south - strip.north)];
    if (width <= 0 || depth <= 0) return [];
    const metres = side === "West" || side === "East" ? width : depth;
    const text = `${side} ${look.sign}${rounded(metres, 1).toLocaleString("en")} m`;
    const { is, outline, fillOpacity } = look;
    const label = { id: `${is} ${side}`, is, text };
    return { ...outlineOf(strip), outline, outlinePixels: 0, fillOpacity, label };
  });
}

function outlineOf({ west, north, east, south }: Bounds) {
  return rectangle([
    [west, north],
    [east, south],
  ]);
}
