import { type GroundChange, WHOLE_CELLS } from "@spawnite/client";
import type { IUniform, Material, WebGLRenderer } from "three";
import { CellField } from "./cells/cell-field.ts";
import { PaintPops } from "./cells/paint-pops.ts";
import type { PartContext } from "./frame/part.ts";
import type { HeightField } from "./heights/height-field.ts";
import { MaterialTable } from "./materials/material-table.ts";
import type { Preview } from "./preview.ts";
import { define } from "./shaders/defines.ts";
import { Noise } from "./shaders/noise.ts";

/** The store as textures: all that the surface, the grass and the sea read in their shaders. */
export class Fields {
  /** The functions that read them, for either stage. */
  readonly glsl: string;
  readonly uniforms: Record<string, IUniform>;
  readonly cells: CellField;
  readonly #context: PartContext;
  readonly #preview: Preview;
  readonly #heights: HeightField;
  readonly #materials: MaterialTable;
  readonly #pops: PaintPops;
  readonly #noise = new Noise();
  /** It stays set, so that no shader is compiled again as windows come and go. */
  #hadWindows = false;

  constructor(context: PartContext, heights: HeightField, preview: Preview) {
    [this.#context, this.#heights, this.#preview] = [context, heights, preview];
    this.cells = new CellField(context.store, preview);
    this.#materials = new MaterialTable(context, preview);
    this.#pops = new PaintPops(context, preview);
    this.glsl = [heights.glsl, Noise.glsl, MaterialTable.glsl, CellField.glsl, PaintPops.glsl].join("\n");
    const owners = [context.frame, heights, this.#noise, this.#materials, this.cells, this.#pops];
    this.uniforms = Object.assign({}, ...owners.map(({ uniforms }) => uniforms));
  }

  /** The sea's height as it is drawn. */
  get sea(): number {
    return this.#preview.sea ?? this.#context.store.sea;
  }

  get hasLargeLayers(): boolean {
    return this.#materials.hasLargeLayers;
  }

  /** Spares a material that reads these the search through windows, on a map that comes whole. */
  defineSheets(material: Material): void {
    define(material, "ONE_SHEET", !this.#hadWindows);
  }

  follow(change: GroundChange): void {
    this.#heights.follow(this.#context.store, change);
    this.cells.follow(change);
    const { grid, sheets, materialSheets } = this.#context.store;
    const hasWindows = Math.max(sheets.length, materialSheets.length) > 1;
    this.#hadWindows ||= hasWindows || (grid?.cells ?? 0) > WHOLE_CELLS;
    this.#materials.follow();
    this.#pops.follow(change);
  }

  /** Uploads what has changed. Returns whether paint is still popping. */
  update(renderer: WebGLRenderer): boolean {
    this.#heights.uniforms.seaLevel.value = this.sea;
    this.#heights.upload(renderer);
    this.cells.update(renderer);
    this.#materials.update(renderer);
    return this.#pops.update(renderer);
  }

  dispose(): void {
    for (const field of [this.#heights, this.cells, this.#materials, this.#pops, this.#noise])
      field.dispose();
  }
}
