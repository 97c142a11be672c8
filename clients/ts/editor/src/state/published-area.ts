import { type Bounds, type GroundGrid, nearestWithin, type Spot } from "@spawnite/client";

/** From the middle of the rectangle first offered to its edges. */
const OFFERED_CELLS = 1024;

/** A map's `publish` key. With neither part, all of the map is built in full detail. */
export interface PublishedArea {
  rect: Bounds | undefined;
  regions: readonly string[];
}

/** The daemon has validated the key. */
export function publishedAreaOf(key: unknown): PublishedArea {
  const { rect, regions } = (key ?? {}) as { rect?: [Spot, Spot] | null; regions?: string[] | null };
  return { rect: rect ? between(...rect) : undefined, regions: regions ?? [] };
}

/** The merge patch that gives the key this area. */
export function publishPatch({ rect, regions }: PublishedArea) {
  const corners = rect && [
    [rect.west, rect.north],
    [rect.east, rect.south],
  ];
  if (!corners && regions.length === 0) return { publish: null };
  return { publish: { rect: corners ?? null, regions: regions.length > 0 ? regions : null } };
}

/** A rectangle of the map to start from. */
export function areaRound(grid: GroundGrid, spot: Spot): Bounds {
  const [x, z] = nearestWithin(grid, ...spot);
  const reach = Math.min(OFFERED_CELLS, grid.cells / 4) * grid.cell;
  const whole = (metres: number) => (reach < 10 ? metres : Math.round(metres));
  const corner = (by: number) => nearestWithin(grid, whole(x + by), whole(z + by));
  return between(corner(-reach), corner(reach));
}

function between([x, z]: Spot, [toX, toZ]: Spot): Bounds {
  return { west: Math.min(x, toX), north: Math.min(z, toZ), east: Math.max(x, toX), south: Math.max(z, toZ) };
}
