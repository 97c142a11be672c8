import type { GroundView } from "../protocol.ts";
import { type GroundGrid, isWithin } from "./grid.ts";
import { type LevelRect, overlap, type SampleRect, Sheet, samplesOf } from "./samples.ts";

/** The cover byte of a cell that is cut out of the ground. */
export const HOLE = 255;

/** A rectangle of cells, north row first. */
export interface MaterialRect extends LevelRect {
  /** Four bytes a cell: its material's and its overlay's index, then its blend and cover in hundredths. */
  readonly texels: Uint8Array;
}

/** The materials of one view. Sample `i` of level `n` is the map's cell `i × 2ⁿ`. */
export class MaterialSheet extends Sheet implements MaterialRect {
  readonly texels = new Uint8Array(this.width * this.height * 4);
  readonly #grid: GroundGrid;

  constructor(grid: GroundGrid, view: GroundView) {
    super(samplesOf(grid, view, "cells"));
    this.#grid = grid;
  }

  write(source: MaterialRect): SampleRect | undefined {
    return this.copy(source, source.texels, this.texels);
  }

  /** A copy of what it covers of a rectangle. */
  read(rect: LevelRect): Uint8Array | undefined {
    const part = rect.level === this.level ? overlap(rect, this) : undefined;
    if (!part) return undefined;
    const texels = new Uint8Array(part.width * part.height * 4);
    new Sheet({ ...part, level: this.level }).copy(this, this.texels, texels);
    return texels;
  }

  /** The four bytes of the cell that holds a spot, or undefined outside the sheet. */
  texelAt(x: number, z: number): Uint8Array | undefined {
    const grid = this.#grid;
    if (!isWithin(grid, x, z)) return undefined;
    const column = this.#sampleAt(x - grid.west, grid.columns) - this.column;
    const row = this.#sampleAt(z - grid.north, grid.rows) - this.row;
    if (!(column >= 0 && row >= 0 && column < this.width && row < this.height)) return undefined;
    const start = (row * this.width + column) * 4;
    return this.texels.subarray(start, start + 4);
  }

  #sampleAt(fromEdge: number, cells: number): number {
    return Math.floor(Math.min(Math.max(fromEdge, 0) / this.#grid.cell, cells - 1) / 2 ** this.level);
  }
}
