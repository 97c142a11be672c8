import { type GroundChange, type GroundStore, type ScatterKind, WHOLE_CELLS } from "@spawnite/client";
import { Vector4, type WebGLRenderer } from "three";
import type { Models } from "../models/models.ts";
import reach from "../shaders/tree-reach.glsl?raw";
import { SheetStack } from "../sheets/sheet-stack.ts";
import { crownOf } from "./crown.ts";
import stages from "./forest.glsl?raw";

/** Kinds past these are all drawn as a plain green tree. */
const MOST_CROWNS = 48;

/** A store's forest as a texture, with the look of each kind of tree. */
export class ForestField {
  static readonly glsl = [`#define MOST_CROWNS ${MOST_CROWNS}`, reach, stages].join("\n");
  readonly #sheets = new SheetStack();
  readonly uniforms = {
    forestLayers: this.#sheets.texture,
    forestSheets: this.#sheets.places,
    forestSheetCount: this.#sheets.count,
    crowns: { value: new Float32Array(4 * MOST_CROWNS) },
  };
  readonly #store: GroundStore;
  readonly #models: Models;
  /** What the crowns were measured from. */
  #kinds: readonly ScatterKind[] | undefined;
  #arrivals = 0;

  constructor(store: GroundStore, models: Models) {
    [this.#store, this.#models] = [store, models];
  }

  /** On a large map it is from the start, so that no shader is compiled again when the forest comes. */
  get isShown(): boolean {
    return this.#sheets.count.value > 0 || (this.#store.grid?.cells ?? 0) > WHOLE_CELLS;
  }

  follow(change: GroundChange): void {
    this.#sheets.follow(this.#store.forestSheets, change);
    this.#measureCrowns();
  }

  update(renderer: WebGLRenderer): void {
    this.#sheets.upload(renderer);
    this.#measureCrowns();
  }

  dispose(): void {
    this.#sheets.dispose();
  }

  #measureCrowns(): void {
    const { kinds } = this.#store.scatter;
    if (this.#sheets.count.value === 0 || (kinds === this.#kinds && this.#models.arrivals === this.#arrivals))
      return;
    for (let index = 0; index < MOST_CROWNS; index++) {
      const kind = index < MOST_CROWNS - 1 && kinds[index]?.family === "tree" ? kinds[index] : undefined;
      const model = kind && this.#models.of(kind.model ? { model: kind.model } : { kind: kind.name });
      const { colour, squareMetres } = crownOf(model);
      new Vector4(colour.r, colour.g, colour.b, squareMetres).toArray(this.uniforms.crowns.value, 4 * index);
    }
    [this.#kinds, this.#arrivals] = [kinds, this.#models.arrivals];
  }
}
