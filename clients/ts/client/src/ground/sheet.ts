import type { GroundView } from "../protocol.ts";
import { type GroundGrid, isWithin } from "./grid.ts";
import { type LevelRect, type SampleRect, Sheet, samplesOf } from "./samples.ts";

/** A rectangle of heights in metres, north row first. */
export interface HeightRect extends LevelRect {
  readonly heights: Float32Array;
}

/** The heights of one view. Sample `i` of level `n` is the map's point `min(i × 2ⁿ, cells)`. */
export class GroundSheet extends Sheet implements HeightRect {
  readonly heights = new Float32Array(this.width * this.height);
  readonly #grid: GroundGrid;
  readonly #view: GroundView;

  constructor(grid: GroundGrid, view: GroundView) {
    super(samplesOf(grid, view, "points"));
    this.#grid = grid;
    this.#view = view;
  }

  /** A sheet of the same heights, which later writes leave alone. */
  clone(): GroundSheet {
    const sheet = new GroundSheet(this.#grid, this.#view);
    sheet.heights.set(this.heights);
    return sheet;
  }

  write(source: HeightRect): SampleRect | undefined {
    return this.copy(source, source.heights, this.heights);
  }

  /** The bilinear height at a spot, or undefined outside the sheet. */
  heightAt(x: number, z: number): number | undefined {
    const grid = this.#grid;
    if (!isWithin(grid, x, z)) return undefined;
    const u = this.#sampleAt(x - grid.west, grid.columns) - this.column;
    const v = this.#sampleAt(z - grid.north, grid.rows) - this.row;
    if (!(u >= 0 && v >= 0 && u <= this.width - 1 && v <= this.height - 1)) return undefined;
    const [column, row] = [Math.floor(u), Math.floor(v)];
    const along = (at: number) => {
      const west = this.heights[at] ?? 0;
      return west + ((this.heights[at + 1] ?? west) - west) * (u - column);
    };
    const north = along(row * this.width + column);
    return north + (along((row + 1) * this.width + column) - north) * (v - row);
  }

  /** A fractional sample index. A coarse level's last step may be a short one. */
  #sampleAt(fromEdge: number, cells: number): number {
    const [point, stride] = [Math.min(Math.max(fromEdge, 0) / this.#grid.cell, cells), 2 ** this.level];
    const index = Math.floor(point / stride);
    const step = Math.min(stride, cells - index * stride);
    return step > 0 ? index + (point - index * stride) / step : index;
  }
}
