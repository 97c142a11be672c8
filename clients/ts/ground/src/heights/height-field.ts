import type { GroundChange, GroundStore } from "@spawnite/client";
import { type IUniform, Vector2, type WebGLRenderer } from "three";
import { Scalar } from "../shaders/scalar.ts";
import { SheetStack } from "../sheets/sheet-stack.ts";
import glsl from "./heights.glsl?raw";

/** What a shader needs to follow the ground: `glsl` defines `float groundHeight(vec2 spot)`. */
export interface Drape {
  readonly glsl: string;
  readonly uniforms: Record<string, IUniform>;
}

/** A store's heights as textures. */
export class HeightField implements Drape {
  readonly glsl = glsl;
  readonly #sheets = new SheetStack();
  readonly uniforms = {
    heightLayers: this.#sheets.texture,
    heightSheets: this.#sheets.places,
    heightSheetCount: this.#sheets.count,
    groundCorner: { value: new Vector2() },
    groundCell: { value: 1 },
    groundCells: { value: new Vector2(1, 1) },
    seaLevel: new Scalar(),
  };

  follow(store: GroundStore, change: GroundChange): void {
    this.#sheets.follow(store.sheets, change);
    if (!store.grid) return;
    const { west, north, cell, columns, rows } = store.grid;
    this.uniforms.groundCorner.value.set(west, north);
    this.uniforms.groundCell.value = cell;
    this.uniforms.groundCells.value.set(columns, rows);
  }

  upload(renderer: WebGLRenderer): void {
    this.#sheets.upload(renderer);
  }

  dispose(): void {
    this.#sheets.dispose();
  }
}
