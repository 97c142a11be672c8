import type { GroundView } from "../protocol.ts";

export interface GroundGrid {
  /** Metres along a side. */
  readonly size: number;
  /** Metres between points at level 0. */
  readonly cell: number;
  /** Cells along a side at level 0. */
  readonly cells: number;
}

/** A rectangle of one level's samples. Row 0 is north and column 0 west. */
export interface SampleRect {
  readonly column: number;
  readonly row: number;
  readonly width: number;
  readonly height: number;
}

/** A rectangle of heights in metres, north row first. */
export interface HeightRect extends SampleRect {
  readonly level: number;
  readonly heights: Float32Array;
}

/** Keeps a corner that lies on a sample from rounding out to the next. */
const SNAP = 1e-6;

/** The heights of one view. Sample `i` of level `n` is the map's point `min(i × 2ⁿ, cells)`. */
export class GroundSheet implements HeightRect {
  readonly level: number;
  readonly column: number;
  readonly row: number;
  readonly width: number;
  readonly height: number;
  readonly heights: Float32Array;
  readonly #grid: GroundGrid;

  constructor(grid: GroundGrid, { level, rect }: GroundView) {
    const last = Math.ceil(grid.cells / 2 ** level);
    const span = (axis: number): [first: number, count: number] => {
      if (!rect) return [0, last + 1];
      const ends = rect.map((corner) => ((corner[axis] ?? 0) + grid.size / 2) / grid.cell / 2 ** level);
      const first = Math.min(Math.max(Math.floor(Math.min(...ends) + SNAP), 0), last);
      return [first, Math.max(Math.min(Math.ceil(Math.max(...ends) - SNAP), last), first) - first + 1];
    };
    this.#grid = grid;
    this.level = level;
    [this.column, this.width] = span(0);
    [this.row, this.height] = span(1);
    this.heights = new Float32Array(this.width * this.height);
  }

  /** Copies in what it covers of `source`, and gives that part, counted from its own corner. */
  write(source: HeightRect): SampleRect | undefined {
    const [west, north] = [Math.max(source.column, this.column), Math.max(source.row, this.row)];
    const width = Math.min(source.column + source.width, this.column + this.width) - west;
    const height = Math.min(source.row + source.height, this.row + this.height) - north;
    if (source.level !== this.level || width <= 0 || height <= 0) return undefined;
    for (let row = north; row < north + height; row++) {
      const from = (row - source.row) * source.width + west - source.column;
      const to = (row - this.row) * this.width + west - this.column;
      this.heights.set(source.heights.subarray(from, from + width), to);
    }
    return { column: west - this.column, row: north - this.row, width, height };
  }

  /** The bilinear height at a spot, or undefined outside the sheet. */
  heightAt(x: number, z: number): number | undefined {
    const [u, v] = [this.#sampleAt(x) - this.column, this.#sampleAt(z) - this.row];
    if (!(u >= 0 && v >= 0 && u <= this.width - 1 && v <= this.height - 1)) return undefined;
    const [column, row] = [Math.floor(u), Math.floor(v)];
    const along = (at: number) => {
      const west = this.heights[at] ?? 0;
      return west + ((this.heights[at + 1] ?? west) - west) * (u - column);
    };
    const north = along(row * this.width + column);
    return north + (along((row + 1) * this.width + column) - north) * (v - row);
  }

  /** A fractional sample index, or NaN off the map. A coarse level's last step may be a short one. */
  #sampleAt(metres: number): number {
    const { size, cell, cells } = this.#grid;
    if (Math.abs(metres) > size / 2) return Number.NaN;
    const [point, stride] = [Math.min((metres + size / 2) / cell, cells), 2 ** this.level];
    const index = Math.floor(point / stride);
    const step = Math.min(stride, cells - index * stride);
    return step > 0 ? index + (point - index * stride) / step : index;
  }
}
