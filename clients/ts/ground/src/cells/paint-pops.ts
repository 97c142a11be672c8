import {
  type GroundChange,
  type GroundGrid,
  type MaterialSheet,
  type SampleRect,
  type Spot,
  toCells,
} from "@spawnite/client";
import { DataTexture, FloatType, RGFormat, type WebGLRenderer } from "three";
import type { PartContext } from "../frame/part.ts";
import type { Preview } from "../preview.ts";
import { PatchedTexture } from "../sheets/patched-texture.ts";
import glsl from "./paint-pops.glsl?raw";

/** The texture repeats across the map, so cells under half of this from the pointer can pop together. */
const SIDE = 256;
const SECONDS_PER_METRE = 0.028;
/** The longer of the ground's pop and its blades'. */
const POP_SECONDS = 0.4;

/** When each freshly painted cell pops. paint-pops.glsl says what a texel holds. */
export class PaintPops {
  static readonly glsl = glsl;
  readonly #texels = new Float32Array(SIDE * SIDE * 2).fill(-1);
  /** The stroke that last wrote each texel, since a cell pops once in each. */
  readonly #strokes = new Uint32Array(SIDE * SIDE);
  readonly #texture = new PatchedTexture(
    () => new DataTexture(this.#texels, SIDE, SIDE, RGFormat, FloatType),
  );
  readonly uniforms = { paintPops: { value: this.#texture.texture }, popping: { value: false } };
  readonly #context: PartContext;
  readonly #preview: Preview;
  #lastEnd = 0;

  constructor(context: PartContext, preview: Preview) {
    [this.#context, this.#preview] = [context, preview];
  }

  follow({ written }: GroundChange): void {
    const { frame, store } = this.#context;
    const pointer = this.#preview.paintingAt;
    if (!pointer || !store.grid || frame.reducedMotion) return;
    for (const { sheet, rect, before } of written) {
      if ("texels" in sheet && sheet.level === 0 && before)
        this.#popChanged(store.grid, pointer, sheet, rect, before);
    }
  }

  /** Returns whether any cell is still to settle. */
  update(renderer: WebGLRenderer): boolean {
    const { frame } = this.#context;
    this.#texture.upload(renderer);
    this.uniforms.popping.value = !frame.reducedMotion && frame.uniforms.wallTime.value < this.#lastEnd;
    return this.uniforms.popping.value;
  }

  dispose(): void {
    this.#texture.dispose();
  }

  #popChanged(
    grid: GroundGrid,
    [x, z]: Spot,
    sheet: MaterialSheet,
    rect: SampleRect,
    before: Uint8Array,
  ): void {
    const now = this.#context.frame.now();
    const [pointerColumn, pointerRow] = toCells(grid, x, z);
    // Wide cells count as a metre, or the ripple would take many seconds to cross the brush.
    const secondsPerCell = Math.min(grid.cell, 1) * SECONDS_PER_METRE;
    const [west, north] = [sheet.column + rect.column, sheet.row + rect.row];
    let popped = false;
    for (let cell = 0; cell < rect.width * rect.height; cell++) {
      const [column, row] = [west + (cell % rect.width), north + Math.floor(cell / rect.width)];
      const away = Math.hypot(column + 0.5 - pointerColumn, row + 0.5 - pointerRow);
      const after = ((row - sheet.row) * sheet.width + column - sheet.column) * 4;
      const same = (byte: number) => before[cell * 4 + byte] === sheet.texels[after + byte];
      if (away >= SIDE / 2 || (same(0) && same(1) && same(2))) continue;
      const start = now + away * secondsPerCell;
      popped = this.#pop(column, row, start, before[cell * 4 + 3] ?? 0) || popped;
    }
    if (!popped) return;
    for (const [column, width] of wrapped(west, rect.width)) {
      for (const [row, height] of wrapped(north, rect.height))
        this.#texture.markWritten({ column, row, width, height });
    }
  }

  #pop(column: number, row: number, start: number, oldCover: number): boolean {
    const at = (row % SIDE) * SIDE + (column % SIDE);
    const repeat = Math.floor(row / SIDE) * SIDE + Math.floor(column / SIDE);
    const sameCell = (this.#texels[at * 2 + 1] ?? -1) >> 8 === repeat;
    if (sameCell && this.#strokes[at] === this.#preview.strokes) return false;
    this.#strokes[at] = this.#preview.strokes;
    this.#texels.set([start, repeat * 256 + oldCover], at * 2);
    this.#lastEnd = Math.max(this.#lastEnd, start + POP_SECONDS);
    return true;
  }
}

/** A run of cells as one or two runs of texels. */
function wrapped(first: number, count: number): [first: number, count: number][] {
  const start = first % SIDE;
  const rest = Math.min(count, SIDE) - (SIDE - start);
  if (rest <= 0) return [[start, Math.min(count, SIDE)]];
  return [
    [start, SIDE - start],
    [0, rest],
  ];
}
