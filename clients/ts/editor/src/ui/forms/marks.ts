import type { Edit, GroundGrid, Schemas, Spot } from "@spawnite/client";
import { rounded } from "../../state/numbers.ts";

export type Mark = NonNullable<Extract<Edit, { tool: "generate" }>["sketch"]>[number];
export type MarkKind = Schemas["MarkKind"];

/** The ground that a picture shows. */
export type Area = Pick<GroundGrid, "west" | "north" | "width" | "depth">;

/** The daemon's limit, on a mark's points and on a sketch's marks. */
export const MOST = 64;

/** The mark that a drag draws: an area if it comes back round to its start, and otherwise a line. */
export function markOf(kind: MarkKind, drag: readonly Spot[], area: Area): Mark {
  const size = Math.max(area.width, area.depth);
  const apart = (a: Spot | undefined, b: Spot | undefined) =>
    a && b ? Math.hypot(a[0] - b[0], a[1] - b[1]) : Infinity;
  const kept: Spot[] = [];
  for (const spot of drag) if (apart(kept.at(-1), spot) > size / 20) kept.push(spot);
  const every = Math.ceil(kept.length / MOST);
  const decimals = size < 100 ? 2 : 0;
  const points = kept
    .filter((_, index) => index % every === 0)
    .map(([x, z]): Spot => [rounded(x, decimals), rounded(z, decimals)]);
  const isClosed = points.length > 5 && apart(points[0], points.at(-1)) < size / 8;
  return isClosed ? { kind, polygon: points } : { kind, along: points };
}
