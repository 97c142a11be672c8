import type { GroundView } from "../protocol.ts";
import { type GroundGrid, toCells } from "./grid.ts";
import { type LevelRect, type SampleRect, Sheet, samplesOf } from "./samples.ts";

/** A rectangle of cells, north row first. */
export interface ForestRect extends LevelRect {
  /** Four bytes a cell: trees per hectare as a little-endian u16, the commonest kind's index, and a zero. */
  readonly forest: Uint8Array;
}

/** How thickly trees stand in one view. Sample `i` of level `n` is the map's cell `i × 2ⁿ`. */
export class ForestSheet extends Sheet implements ForestRect {
  readonly forest = new Uint8Array(this.width * this.height * 4);
  readonly #grid: GroundGrid;

  constructor(grid: GroundGrid, view: GroundView) {
    super(samplesOf(grid, view, "cells"));
    this.#grid = grid;
  }

  /** Trees per hectare at a spot, or undefined outside the sheet. */
  treesAt(x: number, z: number): number | undefined {
    const [across = 0, down = 0] = toCells(this.#grid, x, z).map((cells) =>
      Math.floor(cells / 2 ** this.level),
    );
    const [column, row] = [across - this.column, down - this.row];
    if (!(column >= 0 && row >= 0 && column < this.width && row < this.height)) return undefined;
    const at = 4 * (row * this.width + column);
    return (this.forest[at] ?? 0) + 256 * (this.forest[at + 1] ?? 0);
  }

  write(source: ForestRect): SampleRect | undefined {
    return this.copy(source, source.forest, this.forest);
  }
}
