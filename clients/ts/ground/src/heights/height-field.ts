import type { GroundChange, GroundSheet, GroundStore } from "@spawnite/client";
import { type IUniform, type Texture, Vector2, type WebGLRenderer } from "three";
import glsl from "./heights.glsl?raw";
import { SheetTexture } from "./sheet-texture.ts";

/** What a shader needs to follow the ground: `glsl` defines `float groundHeight(vec2 spot)`. */
export interface Drape {
  readonly glsl: string;
  readonly uniforms: Record<string, IUniform>;
}

const noSheet = () => ({ corner: new Vector2(), samples: new Vector2(), stride: 1 });

/** A store's heights as textures: its coarsest sheet, which covers the map, and its finest. */
export class HeightField implements Drape {
  readonly glsl = glsl;
  readonly uniforms = {
    overviewHeights: { value: null as Texture | null },
    detailHeights: { value: null as Texture | null },
    overview: { value: noSheet() },
    detail: { value: noSheet() },
    groundSize: { value: 1 },
    groundCells: { value: 1 },
    seaLevel: { value: 0 },
  };
  readonly #textures = new Map<GroundSheet, SheetTexture>();

  follow(store: GroundStore, { written }: GroundChange): void {
    const overview = store.sheets.at(-1);
    const detail = store.sheets.length > 1 ? store.sheets[0] : undefined;
    for (const [sheet, texture] of this.#textures) {
      if (sheet === overview || sheet === detail) continue;
      texture.dispose();
      this.#textures.delete(sheet);
    }
    for (const { sheet, rect } of written) this.#textures.get(sheet)?.markWritten(rect);
    this.#bind("overview", overview);
    this.#bind("detail", detail);
    this.uniforms.groundSize.value = store.grid?.size ?? 1;
    this.uniforms.groundCells.value = store.grid?.cells ?? 1;
    this.uniforms.seaLevel.value = store.sea;
  }

  upload(renderer: WebGLRenderer): void {
    for (const texture of this.#textures.values()) texture.upload(renderer);
  }

  dispose(): void {
    for (const texture of this.#textures.values()) texture.dispose();
    this.#textures.clear();
  }

  #bind(role: "overview" | "detail", sheet: GroundSheet | undefined): void {
    const { value } = this.uniforms[role];
    value.corner.set(sheet?.column ?? 0, sheet?.row ?? 0);
    value.samples.set(sheet?.width ?? 0, sheet?.height ?? 0);
    value.stride = 2 ** (sheet?.level ?? 0);
    if (sheet && !this.#textures.has(sheet)) this.#textures.set(sheet, new SheetTexture(sheet));
    this.uniforms[`${role}Heights`].value = (sheet && this.#textures.get(sheet)?.texture) ?? null;
  }
}
