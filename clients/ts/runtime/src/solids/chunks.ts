import {
  type Bounds,
  type GroundGrid,
  type GroundStore,
  HOLE,
  nearestWithin,
  type SampleRect,
  toCells,
  toMetres,
} from "@spawnite/client";

export const CHUNK_CELLS = 32;

/** A rectangle of the map's cells. */
export type Cells = SampleRect;

/** The ground of a rectangle of cells. */
export interface Surface extends Cells {
  /** The north-west corner, in metres. */
  readonly west: number;
  readonly north: number;
  readonly cell: number;
  /** For each point, north row first. */
  readonly heights: Float32Array;
  /** 1 for each cell that is cut out. Left out where none is. */
  readonly holes?: Uint8Array;
}

export interface Triangles {
  /** x, y and z of each corner. */
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
}

export const keyOf = ({ column, row }: Cells) => `${column},${row}`;

/** The chunks that hold any of these cells. */
export function* chunksOver(
  { columns, rows }: GroundGrid,
  { column, row, width, height }: Cells,
): Generator<Cells> {
  const first = (index: number) => Math.max(Math.floor(index / CHUNK_CELLS), 0) * CHUNK_CELLS;
  const side = (start: number, cells: number) => Math.min(CHUNK_CELLS, cells - start);
  for (let north = first(row); north < Math.min(row + height, rows); north += CHUNK_CELLS) {
    for (let west = first(column); west < Math.min(column + width, columns); west += CHUNK_CELLS) {
      yield { column: west, row: north, width: side(west, columns), height: side(north, rows) };
    }
  }
}

/** The cells that hold any of an area. They may reach off the map. */
export function cellsOver(grid: GroundGrid, { west, north, east, south }: Bounds): Cells {
  const [[left, top], [right, bottom]] = [toCells(grid, west, north), toCells(grid, east, south)];
  const [column, row] = [Math.floor(left), Math.floor(top)];
  return { column, row, width: Math.floor(right) - column + 1, height: Math.floor(bottom) - row + 1 };
}

export function cellsAround(grid: GroundGrid, x: number, z: number, radius: number): Cells {
  return cellsOver(grid, { west: x - radius, north: z - radius, east: x + radius, south: z + radius });
}

export function grown({ column, row, width, height }: Cells, by: number): Cells {
  return { column: column - by, row: row - by, width: width + 2 * by, height: height + 2 * by };
}

export function overlaps(one: Cells, other: Cells): boolean {
  return (
    one.column < other.column + other.width &&
    other.column < one.column + one.width &&
    one.row < other.row + other.height &&
    other.row < one.row + one.height
  );
}

/** Of two that overlap. */
export function intersection(one: Cells, other: Cells): Cells {
  const [column, row] = [Math.max(one.column, other.column), Math.max(one.row, other.row)];
  const width = Math.min(one.column + one.width, other.column + other.width) - column;
  return { column, row, width, height: Math.min(one.row + one.height, other.row + other.height) - row };
}

export function holds(outer: SampleRect, inner: SampleRect): boolean {
  return (
    outer.column <= inner.column &&
    outer.row <= inner.row &&
    outer.column + outer.width >= inner.column + inner.width &&
    outer.row + outer.height >= inner.row + inner.height
  );
}

/** A copy of the finest ground that a store holds there, or undefined if it lacks any of it. */
export function surfaceOf(store: GroundStore, cells: Cells): Surface | undefined {
  const { grid } = store;
  if (!grid) return undefined;
  const { column, row, width, height } = cells;
  const points = { column, row, width: width + 1, height: height + 1 };
  const full = store.sheets.find((sheet) => sheet.level === 0 && holds(sheet, points));
  const heights = new Float32Array(points.width * points.height);
  if (full) {
    for (let down = 0; down <= height; down++) {
      const start = (row + down - full.row) * full.width + column - full.column;
      heights.set(full.heights.subarray(start, start + points.width), down * points.width);
    }
  } else {
    for (let at = 0; at < heights.length; at++) {
      const spot = toMetres(grid, column + (at % points.width), row + Math.floor(at / points.width));
      const coarse = store.heightAt(...nearestWithin(grid, ...spot));
      if (coarse === undefined) return undefined;
      heights[at] = coarse;
    }
  }
  const [west, north] = toMetres(grid, column, row);
  return { ...cells, west, north, cell: grid.cell, heights, holes: holesOf(store, cells) };
}

function holesOf(store: GroundStore, cells: Cells): Uint8Array | undefined {
  const sheet = store.materialSheets.find((it) => it.level === 0 && holds(it, cells));
  if (!sheet) return undefined;
  let holes: Uint8Array | undefined;
  for (let down = 0; down < cells.height; down++) {
    const start = (cells.row + down - sheet.row) * sheet.width + cells.column - sheet.column;
    for (let across = 0; across < cells.width; across++) {
      if (sheet.texels[(start + across) * 4 + 3] !== HOLE) continue;
      holes ??= new Uint8Array(cells.width * cells.height);
      holes[down * cells.width + across] = 1;
    }
  }
  return holes;
}

export function sameSurface(one: Surface | undefined, other: Surface | undefined): boolean {
  const same = (a: Float32Array | Uint8Array | undefined, b: typeof a) =>
    a?.length === b?.length && (!a || a.every((value: number, at: number) => value === b?.[at]));
  return (
    one?.west === other?.west &&
    one?.cell === other?.cell &&
    same(one?.heights, other?.heights) &&
    same(one?.holes, other?.holes)
  );
}

/** The triangles that the renderer draws: facing up, with each cell cut from south-west to north-east. */
export function trianglesOf({ west, north, cell, width, height, heights, holes }: Surface): Triangles {
  const stride = width + 1;
  const positions = new Float32Array(heights.length * 3);
  for (let at = 0; at < heights.length; at++) {
    positions[at * 3] = west + (at % stride) * cell;
    positions[at * 3 + 1] = heights[at] ?? 0;
    positions[at * 3 + 2] = north + Math.floor(at / stride) * cell;
  }
  const indices: number[] = [];
  for (let index = 0; index < width * height; index++) {
    const at = index + Math.floor(index / width);
    if (!holes?.[index]) indices.push(at, at + stride, at + 1, at + 1, at + stride, at + stride + 1);
  }
  return { positions, indices: Uint32Array.from(indices) };
}
