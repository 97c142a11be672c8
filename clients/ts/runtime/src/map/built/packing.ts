// Reads the parts of format 3, once they are unzipped.
import type { LevelRect, ScatterTile, WaterPane } from "@spawnite/client";

const TILE_CELLS = 64;
const INSTANCE_BYTES = 24;

/** The samples of one part. It has a row and a column more of heights, which its neighbours share. */
export interface GroundPart {
  readonly heights: Float32Array;
  readonly texels: Uint8Array;
}

export function readGroundPart(bytes: Uint8Array, { width, height }: LevelRect): GroundPart {
  const [stride, points] = [width + 1, (width + 1) * (height + 1)];
  expectLength(bytes, 4 * (points + width * height));
  const [millimetres, heights] = [readPlanes(bytes, 0, points), new Float32Array(points)];
  for (let start = 0; start < points; start += stride) {
    for (let at = start, sum = 0; at < start + stride; at++) {
      sum += millimetres[at] ?? 0;
      const exact = start > 0 ? sum + (millimetres[at - stride] ?? 0) : sum;
      millimetres[at] = exact;
      heights[at] = exact / 1000;
    }
  }
  return { heights, texels: bytes.subarray(4 * points) };
}

export function readForestPart(bytes: Uint8Array, { width, height }: LevelRect): Uint8Array {
  expectLength(bytes, 4 * width * height);
  return bytes;
}

/** The tiles that have anything on them, as the daemon sends them. `cells` is the part's, and `side` its layer's. */
export function readScatterPart(bytes: Uint8Array, cells: LevelRect, side: number): ScatterTile[] {
  const [count, valueAt] = readTable(bytes, 9);
  const [across, tiles] = [side / TILE_CELLS, [] as ScatterTile[]];
  for (let first = 0, end = 0; first < count; first = end) {
    const tile = valueAt(first, 0);
    while (end < count && valueAt(end, 0) === tile) end++;
    const instances = new DataView(new ArrayBuffer((end - first) * INSTANCE_BYTES));
    for (let row = first, at = 0; row < end; row++, at += INSTANCE_BYTES) {
      for (let axis = 0; axis < 3; axis++)
        instances.setFloat32(at + 4 * axis, valueAt(row, 2 + axis) / 1000, true);
      instances.setFloat32(at + 12, valueAt(row, 5), true);
      instances.setFloat32(at + 16, valueAt(row, 6) / 1000, true);
      instances.setUint16(at + 20, valueAt(row, 1), true);
      instances.setInt8(at + 22, valueAt(row, 7));
      instances.setInt8(at + 23, valueAt(row, 8));
    }
    const [east, south] = [(tile % across) * TILE_CELLS, Math.floor(tile / across) * TILE_CELLS];
    tiles.push({
      level: cells.level,
      column: cells.column + east,
      row: cells.row + south,
      width: Math.min(TILE_CELLS, cells.width - east),
      height: Math.min(TILE_CELLS, cells.height - south),
      count: end - first,
      instances,
    });
  }
  return tiles;
}

export function readWatersPart(bytes: Uint8Array): WaterPane[] {
  const [count, valueAt] = readTable(bytes, 8);
  return Array.from({ length: count }, (_, pane) => {
    const value = (column: number) => valueAt(pane, column);
    const level = (corner: number) => Math.fround(value(4 + corner) / 1000);
    const levels = [level(0), level(1), level(2), level(3)] as const;
    return { column: value(0), row: value(1), width: value(2), height: value(3), levels };
  });
}

function readTable(bytes: Uint8Array, columns: number): [number, (row: number, column: number) => number] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const count = view.getUint32(0, true);
  expectLength(bytes, 4 + columns * (8 + 4 * count));
  const values = new Float64Array(columns * count);
  for (let column = 0; column < columns; column++) {
    const start = 4 + column * (8 + 4 * count);
    const steps = readPlanes(bytes, start + 8, count);
    for (let row = 0, value = view.getFloat64(start, true); row < count; row++) {
      value += steps[row] ?? 0;
      values[column * count + row] = value;
    }
  }
  return [count, (row, column) => values[column * count + row] ?? 0];
}

function readPlanes(bytes: Uint8Array, start: number, count: number): Int32Array {
  const values = new Int32Array(count);
  for (let index = 0, at = start; index < count; index++, at++) {
    const zigzag =
      (bytes[at] ?? 0) |
      ((bytes[at + count] ?? 0) << 8) |
      ((bytes[at + 2 * count] ?? 0) << 16) |
      ((bytes[at + 3 * count] ?? 0) << 24);
    values[index] = (zigzag >>> 1) ^ -(zigzag & 1);
  }
  return values;
}

function expectLength({ length }: Uint8Array, expected: number): void {
  if (length !== expected) throw new Error(`it holds ${length} bytes, and should hold ${expected}`);
}
