import type { GroundChange, GroundStore, Material } from "@spawnite/client";
import { DataTexture, SRGBColorSpace, type WebGLRenderer } from "three";
import { SheetPair } from "../sheets/sheet-pair.ts";

/** A cell names its material in one byte. */
const MOST_MATERIALS = 256;

/** A store's cells as textures, and the plain colour of each material that they name. */
export class SwatchField {
  readonly #cells = new SheetPair();
  readonly #colours = new Uint8Array(MOST_MATERIALS * 4);
  readonly #swatches = new DataTexture(this.#colours, MOST_MATERIALS, 1);
  readonly uniforms = {
    overviewCells: this.#cells.overview.texture,
    detailCells: this.#cells.detail.texture,
    cellOverview: this.#cells.overview.place,
    cellDetail: this.#cells.detail.place,
    swatches: { value: this.#swatches },
  };
  #materials: readonly Material[] | undefined;

  constructor() {
    this.#swatches.colorSpace = SRGBColorSpace;
  }

  follow({ materialSheets, materials }: GroundStore, change: GroundChange): void {
    this.#cells.follow(materialSheets, change);
    if (materials === this.#materials) return;
    this.#materials = materials;
    for (const [index, { swatch }] of materials.slice(0, MOST_MATERIALS).entries()) {
      const rgb = Number.parseInt(swatch.slice(1), 16);
      this.#colours.set([rgb >> 16, rgb >> 8, rgb, 255], index * 4);
    }
    this.#swatches.needsUpdate = true;
  }

  upload(renderer: WebGLRenderer): void {
    this.#cells.upload(renderer);
  }

  dispose(): void {
    this.#cells.dispose();
    this.#swatches.dispose();
  }
}
