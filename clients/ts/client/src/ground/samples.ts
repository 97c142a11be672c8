import type { GroundChannel, GroundView } from "../protocol.ts";
import type { GroundGrid } from "./grid.ts";

/** A rectangle of one level's samples. Row 0 is north and column 0 west. */
export interface SampleRect {
  readonly column: number;
  readonly row: number;
  readonly width: number;
  readonly height: number;
}

export interface LevelRect extends SampleRect {
  readonly level: number;
}

/** Keeps a corner that lies on a sample from rounding out to the next. */
const SNAP = 1e-6;

export function shows({ channels }: GroundView, channel: GroundChannel): boolean {
  if (channel === "props" && channels?.includes("prop-changes")) return true;
  return channels?.includes(channel) ?? channel === "heights";
}

/** The points or the cells of a view's level that cover it. */
export function samplesOf(grid: GroundGrid, { level, rect }: GroundView, of: "points" | "cells"): LevelRect {
  const fewer = of === "cells" ? 1 : 0;
  const span = (axis: number, edge: number, cells: number): [first: number, count: number] => {
    const last = Math.ceil(cells / 2 ** level) - fewer;
    if (!rect) return [0, last + 1];
    const ends = rect.map((corner) => ((corner[axis] ?? 0) - edge) / grid.cell / 2 ** level);
    const first = Math.min(Math.max(Math.floor(Math.min(...ends) + SNAP), 0), last);
    return [first, Math.max(Math.min(Math.ceil(Math.max(...ends) - SNAP) - fewer, last), first) - first + 1];
  };
  const [[column, width], [row, height]] = [span(0, grid.west, grid.columns), span(1, grid.north, grid.rows)];
  return { level, column, row, width, height };
}

export function overlap(one: SampleRect, other: SampleRect): SampleRect | undefined {
  const [column, row] = [Math.max(one.column, other.column), Math.max(one.row, other.row)];
  const width = Math.min(one.column + one.width, other.column + other.width) - column;
  const height = Math.min(one.row + one.height, other.row + other.height) - row;
  return width > 0 && height > 0 ? { column, row, width, height } : undefined;
}

/** The samples that one view holds of one channel. */
export class Sheet implements LevelRect {
  readonly level: number;
  readonly column: number;
  readonly row: number;
  readonly width: number;
  readonly height: number;

  constructor({ level, column, row, width, height }: LevelRect) {
    [this.level, this.column, this.row, this.width, this.height] = [level, column, row, width, height];
  }

  /** Copies in what it covers of `source`, and gives that part, counted from its own corner. */
  copy<T extends Float32Array | Uint8Array>(source: LevelRect, from: T, to: T) {
    const part = source.level === this.level ? overlap(source, this) : undefined;
    if (!part) return undefined;
    const each = to.length / (this.width * this.height);
    for (let row = part.row; row < part.row + part.height; row++) {
      const start = (rect: SampleRect) => ((row - rect.row) * rect.width + part.column - rect.column) * each;
      to.set(from.subarray(start(source), start(source) + part.width * each), start(this));
    }
    return { ...part, column: part.column - this.column, row: part.row - this.row };
  }
}
