import type { Schemas, Spot } from "../protocol.ts";

/** A rectangle's edges, in metres. */
export interface Bounds {
  readonly west: number;
  readonly north: number;
  readonly east: number;
  readonly south: number;
}

/** Where a map's points and cells lie. */
export interface GroundGrid extends Bounds {
  /** Metres from west to east, and from north to south. */
  readonly width: number;
  readonly depth: number;
  readonly center: Spot;
  /** Metres between points at level 0. */
  readonly cell: number;
  /** Cells at level 0, from west to east and from north to south. */
  readonly columns: number;
  readonly rows: number;
  /** Metres and cells along the longer side. */
  readonly size: number;
  readonly cells: number;
}

/** As a map's file, its description and the list of maps give them. */
export interface GridSpec {
  readonly size: Schemas["Size"];
  readonly cell?: number | null;
  readonly center?: readonly number[] | null;
}

export function gridOf(spec: GridSpec): GroundGrid {
  const [width = 0, depth = width] = [spec.size].flat();
  const [x = 0, z = 0] = spec.center ?? [];
  const cell = spec.cell ?? 1;
  const [columns, rows] = [Math.round(width / cell), Math.round(depth / cell)];
  return {
    west: x - width / 2,
    north: z - depth / 2,
    east: x + width / 2,
    south: z + depth / 2,
    width,
    depth,
    center: [x, z],
    cell,
    columns,
    rows,
    size: Math.max(width, depth),
    cells: Math.max(columns, rows),
  };
}

export function isSameGrid(one: GroundGrid, other: GroundGrid | undefined): boolean {
  return (["west", "north", "cell", "columns", "rows"] as const).every((key) => one[key] === other?.[key]);
}

/** Edges are sums of decimals, so a spot on one may miss it by this many metres. */
const EDGE_SLACK = 1e-6;

export function isWithin({ west, north, east, south }: Bounds, x: number, z: number): boolean {
  return Math.max(west - x, x - east, north - z, z - south) <= EDGE_SLACK;
}

/** The spot itself, or the nearest one on the edge. */
export function nearestWithin({ west, north, east, south }: Bounds, x: number, z: number): Spot {
  return [Math.min(Math.max(x, west), east), Math.min(Math.max(z, north), south)];
}

/** A spot in cells from the north-west corner, with their fractions. */
export function toCells(
  { west, north, cell }: GroundGrid,
  x: number,
  z: number,
): [column: number, row: number] {
  return [(x - west) / cell, (z - north) / cell];
}

export function toMetres({ west, north, cell }: GroundGrid, column: number, row: number): Spot {
  return [west + column * cell, north + row * cell];
}
