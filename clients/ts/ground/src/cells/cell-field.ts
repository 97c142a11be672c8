import {
  type GroundChange,
  type GroundStore,
  HOLE,
  type MaterialSheet,
  type SampleRect,
  toCells,
} from "@spawnite/client";
import { Vector4, type WebGLRenderer } from "three";
import type { Preview } from "../preview.ts";
import { SheetStack } from "../sheets/sheet-stack.ts";
import glsl from "./cells.glsl?raw";

/** A store's cells as the control texture, with a fill being previewed over them. */
export class CellField {
  static readonly glsl = glsl;
  readonly #sheets = new SheetStack();
  readonly uniforms = {
    cellLayers: this.#sheets.texture,
    cellSheets: this.#sheets.places,
    cellSheetCount: this.#sheets.count,
    fillRect: { value: new Vector4() },
    fillMaterial: { value: -1 },
  };
  /** Whether a hole has been seen. Until then no shader discards, which would cost it early depth tests. */
  holed = false;
  readonly #store: GroundStore;
  readonly #preview: Preview;
  #seen: readonly MaterialSheet[] = [];
  #fill: Preview["fill"];

  constructor(store: GroundStore, preview: Preview) {
    [this.#store, this.#preview] = [store, preview];
  }

  follow(change: GroundChange): void {
    const sheets = this.#store.materialSheets;
    this.#sheets.follow(sheets, change);
    this.holed ||=
      sheets.some(
        (sheet) => !this.#seen.includes(sheet) && hasHole(sheet, { ...sheet, column: 0, row: 0 }),
      ) || change.written.some(({ sheet, rect }) => "texels" in sheet && hasHole(sheet, rect));
    this.#seen = sheets;
    this.#placeFill();
  }

  update(renderer: WebGLRenderer): void {
    this.#sheets.upload(renderer);
    if (this.#fill !== this.#preview.fill) this.#placeFill();
  }

  dispose(): void {
    this.#sheets.dispose();
  }

  #placeFill(): void {
    const { grid, materials } = this.#store;
    const fill = this.#preview.fill;
    this.#fill = fill;
    this.uniforms.fillMaterial.value = materials.findIndex(({ name }) => name === fill?.material);
    if (!fill || !grid) return;
    const [[x0, z0], [x1, z1]] = fill.rect;
    this.uniforms.fillRect.value.set(
      ...toCells(grid, Math.min(x0, x1), Math.min(z0, z1)),
      ...toCells(grid, Math.max(x0, x1), Math.max(z0, z1)),
    );
  }
}

function hasHole(
  { texels, width: stride }: MaterialSheet,
  { column, row, width, height }: SampleRect,
): boolean {
  for (let z = row; z < row + height; z++) {
    for (let x = column; x < column + width; x++) if (texels[(z * stride + x) * 4 + 3] === HOLE) return true;
  }
  return false;
}
