import type { GroundView } from "../protocol.ts";
import type { GroundGrid } from "./grid.ts";
import { type LevelRect, type SampleRect, Sheet, samplesOf } from "./samples.ts";

/** A rectangle of cells, north row first. */
export interface ForestRect extends LevelRect {
  /** Four bytes a cell: trees per hectare as a little-endian u16, the commonest kind's index, and a zero. */
  readonly forest: Uint8Array;
}

/** How thickly trees stand in one view. Sample `i` of level `n` is the map's cell `i × 2ⁿ`. */
export class ForestSheet extends Sheet implements ForestRect {
  readonly forest = new Uint8Array(this.width * this.height * 4);

  constructor(grid: GroundGrid, view: GroundView) {
    super(samplesOf(grid, view, "cells"));
  }

  write(source: ForestRect): SampleRect | undefined {
    return this.copy(source, source.forest, this.forest);
  }
}
