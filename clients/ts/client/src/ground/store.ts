import { Emitter } from "../emitter.ts";
import type { GroundView } from "../protocol.ts";
import { type GroundGrid, GroundSheet, type HeightRect, type SampleRect } from "./sheet.ts";

export interface GroundChange {
  /** What was written to sheets that were already held. A new sheet is whole, and is not listed. */
  readonly written: readonly { readonly sheet: GroundSheet; readonly rect: SampleRect }[];
}

/** One run of the ground channel, from one `ground` frame to the next. */
export interface GroundRun {
  readonly grid: GroundGrid;
  readonly views: readonly GroundView[];
  readonly rects: readonly HeightRect[];
  readonly sea: number;
}

/** The ground as the daemon last sent it whole, with this client's open stroke laid over. */
export class GroundStore extends Emitter<{ change: GroundChange }> {
  /** Undefined until the first ground arrives. */
  grid: GroundGrid | undefined;
  /** One for each view, finest first. */
  sheets: readonly GroundSheet[] = [];
  /** The height of the sea in metres. */
  sea = 0;
  /** No height held lies outside these. They only widen while the sheets stay the same. */
  lowest = 0;
  highest = 0;
  #byView = new Map<string, GroundSheet>();

  /** The bilinear height at a spot, from the finest sheet there. Undefined where none is. */
  heightAt(x: number, z: number): number | undefined {
    for (const sheet of this.sheets) {
      const height = sheet.heightAt(x, z);
      if (height !== undefined) return height;
    }
    return undefined;
  }

  /** Takes in a run. A `LiveMap` does this for its own store. */
  apply({ grid, views, rects, sea }: GroundRun): void {
    const sameGrid = grid.size === this.grid?.size && grid.cells === this.grid.cells;
    if (!sameGrid) {
      this.grid = grid;
      this.#byView.clear();
    }
    const held = [...this.#byView.values()];
    this.#byView = new Map(
      views.map((view) => {
        const key = JSON.stringify(view);
        return [key, this.#byView.get(key) ?? new GroundSheet(grid, view)];
      }),
    );
    this.sheets = [...this.#byView.values()].sort((a, b) => a.level - b.level);
    this.sea = sea;

    const written = this.sheets.flatMap((sheet) => {
      const parts = rects.flatMap((source) => sheet.write(source) ?? []);
      return held.includes(sheet) ? parts.map((rect) => ({ sheet, rect })) : [];
    });
    const renewed = this.sheets.some((sheet) => !held.includes(sheet));
    if (renewed) [this.lowest, this.highest] = [Infinity, -Infinity];
    for (const { heights } of renewed ? this.sheets : rects) this.#widenTo(heights);
    this.emit("change", { written });
  }

  #widenTo(heights: Float32Array): void {
    let { lowest, highest } = this;
    for (const height of heights) {
      if (height < lowest) lowest = height;
      if (height > highest) highest = height;
    }
    [this.lowest, this.highest] = [lowest, highest];
  }
}
